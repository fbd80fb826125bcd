"""An army in a line, drawn up on a generated field."""

import json
import random
from collections import Counter
from itertools import combinations

import networkx as nx
import pytest

from battlemap.cli import main
from battlemap.controller.systems import rule_system
from battlemap.files.examples import generated
from battlemap.files.library import library
from battlemap.rules.armies.formation import Front, posts_for
from battlemap.rules.armies.lines.line import read_line
from battlemap.rules.armies.muster import muster
from battlemap.rules.armies.wish import FieldKind, Wish
from battlemap.rules.core.errors import BadInput
from battlemap.rules.grid.gm.regrouping import heads_of
from battlemap.rules.grid.model.geometry import Facing, ahead_of, squares_apart
from tests.support import Game

STORY = ("3000 men-at-arms, 1000 elf archers", "10000 orcs, 12 trolls, ram")


def battle(kind, *armies, seed=1, mode="grid", **more):
    return rule_system(mode).set_up(
        generated(mode, Wish(FieldKind(kind), seed, armies, **more), library), library
    )


def mustered(text):
    return muster(read_line(text, library), library)


@pytest.mark.parametrize(
    "text",
    [
        "10000 orcs, 1500 archers, ram",
        "Isengard: 10,000 Orcs,1,500 ARCHERS and a ram.",
        "10k orc; 1.5k archers; 1 battering ram",
        "Isengard:\r\n- 10 000 orcs\r\n\r\n- 1,5k archers\r\n- ram\r\n",
        "orcs x10000 + archers (1500) & one ram",
        "10.000 × orcs, 1500 archers, and the ram",
    ],
)
def test_a_line_is_read_as_people_type_it(text):
    found = mustered(text)
    heads = Counter()
    for each in found.units:
        heads[each.heads[0].creature.name] += each.count()
    assert heads == {"Orc": 10_000, "Archer": 1500}
    assert [each.id for each in found.machines if each.guard] == ["ram"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("200 orks", 'no creature, troop or machine "orks". Did you mean Orc'),
        ("200 elf archrs", "Did you mean Archer"),
        ("200 goblins on worggs", '"worggs". Did you mean Worg'),
        ("1000000000 orcs", "at most 200,000 creatures"),
        ("9" * 3000 + " orcs", "at most 200,000 creatures"),
        ("100000 trolls", "at most 600 units"),
        ("orc, " * 900, "at most 4,000 characters"),
        ("0 orcs", "1 or more"),
        ("-5 orcs", "a whole number"),
        ("2.5 orcs", "a whole number"),
        ("200", "say what they are"),
        ("3 goblins", "It takes 10"),
        ("2 catapults", "need troops"),
        ("10 orcs, 5 catapults", "crews for 5 machines"),
        ("200 orcs, 4 palisades", "part of the field"),
    ],
)
def test_nothing_is_guessed_or_dropped(text, cause):
    with pytest.raises(BadInput, match=cause):
        mustered(text)


@pytest.mark.parametrize(
    ("name", "types", "creatures"),
    [
        ("scouts", ["skirmisher"], ["Scout"]),
        ("orcs", [], ["Orc"]),
        ("skeletons", [], ["Skeleton"]),
        ("goblins", [], ["Goblin"]),
        ("skeleton archers", ["skirmisher"], ["Skeleton archer"]),
        ("goblins with shortbows", ["skirmisher"], ["Goblin archer"]),
        ("elves", ["skirmisher"], ["Elf"]),
        ("elves with swords", ["infantry"], ["Elf"]),
        ("archers with spears", ["skirmisher"], ["Archer"]),
        ("dwarven pikemen", ["spear"], ["Dwarf pikeman"]),
        ("hobgoblin archers", ["skirmisher"], ["Hobgoblin archer"]),
        ("goblins on worgs", ["cavalry"], ["Goblin", "Worg"]),
        ("skeleton horse archers", ["cavalry", "skirmisher"], ["Skeleton horse archer", "Warhorse Skeleton"]),
        ("knights on horseback", ["cavalry"], ["Knight", "Riding Horse"]),
    ],
)
def test_troops_have_their_types(name, types, creatures):
    (troop,) = mustered(f"50 {name}").units
    assert (list(troop.grid.types or ()), [each.creature.name for each in troop.heads]) == (
        types,
        creatures,
    )


def test_each_entry_is_the_fewest_equal_units_and_a_machine_takes_space():
    assert [each.count() for each in mustered("800 orcs").units] == [400, 400]
    assert [each.count() for each in mustered("800 orcs, ram").units] == [267, 267, 266]
    assert [each.count() for each in mustered("161 goblins on worgs").units] == [54, 54, 53]


def test_a_machine_s_crew_is_foot_in_a_location_battle():
    assert [each.locations.type for each in mustered("160 orcs, ballista").units] == ["heavy-infantry"]


def test_foot_is_in_front_shooters_behind_horse_on_the_wings_and_engines_at_the_back():
    state = battle("plain", "2000 spearmen, 800 archers, 160 light cavalry, catapult", "400 orcs")
    ours = [unit for unit in state.units.values() if unit.side == "blue"]
    (crew,) = [unit for unit in ours if unit.machine]
    foot, bows, horse = (
        [u for u in ours if kind in u.card.types and u is not crew]
        for kind in ("spear", "skirmisher", "cavalry")
    )
    assert min(u.at[0] for u in foot) > max(u.at[0] for u in bows) > crew.at[0]
    assert (
        min(u.at[1] for u in horse)
        < min(u.at[1] for u in foot)
        <= max(u.at[1] for u in foot)
        < max(u.at[1] for u in horse)
    )
    assert {u.facing for u in ours} == {Facing.EAST}
    assert {u.brigade.name for u in ours} == {"Centre", "Left wing", "Right wing", "Reserve"}


@pytest.mark.parametrize("kind", ["fort", "town"])
def test_the_first_army_holds_walls_that_face_outward(kind):
    state = battle(kind, *STORY)
    walls = [each for each in state.machines.values() if each.wall]
    ours = [unit for unit in state.units.values() if unit.side == "blue"]
    assert {wall.side for wall in walls} == {"blue"} and sum(wall.gate for wall in walls) == 1
    assert all(ahead_of(wall.at, wall.facing, unit.at) < 0 for wall in walls for unit in ours)
    bows = [unit for unit in ours if "skirmisher" in unit.card.types]
    assert all(any(squares_apart(unit.at, wall.at) == 2 for wall in walls) for unit in bows)


@pytest.mark.parametrize("seed", range(40))
def test_every_head_is_kept_nobody_overlaps_and_the_armies_can_meet(seed):
    rng, kind = random.Random(seed), list(FieldKind)[seed % len(FieldKind)]
    names = [
        "orcs",
        "militia",
        "elf archers",
        "goblins on worgs",
        "heavy cavalry",
        "ogres",
        "harpies",
        "pikemen",
    ]
    armies = [
        {name: rng.choice([60, 400, 777, 2500]) for name in rng.sample(names, rng.randint(1, 4))}
        for _ in "ab"
    ]
    machines = [rng.choice(["", ", ram", ", 2 catapults"]) for _ in armies]
    lines = [
        ", ".join(f"{n} {name}" for name, n in army.items()) + more
        for army, more in zip(armies, machines, strict=True)
    ]
    state = battle(kind, *lines, seed=seed)
    units, field = list(state.units.values()), state.field
    for side, army in zip(state.sides, armies, strict=True):
        assert sum(heads_of(u.card) for u in units if u.side == side) == sum(army.values())
    assert all(squares_apart(a.at, b.at) >= 5 for a, b in combinations(units, 2))
    ground = nx.grid_2d_graph(range(2, field.width - 2), range(2, field.height - 2))
    ground.add_edges_from(
        [((x, y), (x + 1, y + n)) for x, y in ground for n in (-1, 1) if (x + 1, y + n) in ground]
    )
    ground.remove_nodes_from([at for at in list(ground) if field.bars(at)])
    assert {unit.at for unit in units} <= nx.node_connected_component(ground, units[0].at)


@pytest.mark.parametrize(
    ("kind", "works", "outside"),
    [
        ("town", {"walls", "gate"}, {"outskirts", "siege-camp"}),
        ("fort", {"ramparts", "gatehouse"}, {"ditch", "causeway", "siege-lines"}),
    ],
)
def test_among_locations_the_first_army_mans_the_walls_and_the_besiegers_start_outside(kind, works, outside):
    units = battle(kind, "2 infantry", "9 infantry", mode="locations").units.values()
    assert {unit.at for unit in units if unit.side == "party"} == works
    assert {unit.at for unit in units if unit.side == "enemy"} == outside


def test_a_seed_gives_its_own_field_and_always_the_same():
    one, again, other = (battle("river", *STORY, seed=seed).field for seed in (3, 3, 4))
    assert one == again != other


def test_an_army_that_does_not_fit_says_so():
    state = Game(start=None, map={"width": 20, "height": 20}, sides=[{"id": "red"}]).state
    with pytest.raises(BadInput, match=r"room for only \d+ of the 25 units"):
        posts_for(state, "red", mustered("10000 orcs"), Front((10, 10), Facing.NORTH, 3))


@pytest.mark.parametrize("kind", FieldKind)
def test_the_line_serves_location_battles_by_unit_type(kind):
    state = battle(
        kind, "Town: 3 militia, 900 dwarves", "2000 goblins on worgs, 12 trolls, catapult", mode="locations"
    )
    kinds = Counter((unit.side, unit.type) for unit in state.units.values())
    assert kinds == {
        ("party", "militia"): 3,
        ("party", "heavy-infantry"): 3,
        ("enemy", "cavalry"): 5,
        ("enemy", "ogre-warband"): 1,
        ("enemy", "siege-battery"): 1,
    }
    assert sum(unit.count or 0 for unit in state.units.values()) == 2912
    assert not {u.at for u in state.units.values() if u.side == "party"} & {
        u.at for u in state.units.values() if u.side == "enemy"
    }


@pytest.mark.parametrize("name", ["a.toml", "a.json", "a.battle"])
def test_the_command_writes_what_the_others_open(tmp_path, capsys, name):
    out = str(tmp_path / name)
    assert (
        main(
            [
                "new",
                out,
                "--field",
                "Fort",
                "--army",
                "Rohan: 1500 spearmen",
                "--army",
                "Isengard: 10000 orcs, ram",
            ]
        )
        == 0
    )
    capsys.readouterr()
    assert main(["check", out, "--json"]) == 0
    assert Counter(unit["side"] for unit in json.loads(capsys.readouterr().out)["units"].values()) == {
        "rohan": 4,
        "isengard": 27,
    }


def test_the_command_writes_nothing_for_a_misspelt_creature_and_never_replaces_a_battle(tmp_path, capsys):
    assert main(["new", str(tmp_path / "a.toml"), "--army", "200 orks"]) == 2
    assert "Orc" in capsys.readouterr().err and not (tmp_path / "a.toml").exists()
    (kept := tmp_path / "a.battle").write_text("mine")
    assert main(["new", str(kept)]) == 2 and kept.read_text() == "mine"
