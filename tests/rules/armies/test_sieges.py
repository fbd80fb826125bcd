"""A generated siege, and room on any field for the armies to come to blows."""

from collections import Counter

import pytest

import battlemap
from battlemap.files.examples import generated
from battlemap.files.library import library
from battlemap.files.opening import next_state
from battlemap.rules.armies.wish import FieldKind, Wish
from battlemap.rules.grid.model.geometry import squares_apart
from tests.rules.armies.test_armies import battle

GARRISON = "1600 spearmen, 400 archers"


def of(state, side):
    return [unit for unit in state.units.values() if unit.side == side]


def front_wall(state):
    return [each for each in state.machines.values() if each.wall and each.facing == "east"]


def crew_of(state, look):
    return next(state.units[each.guard] for each in state.machines.values() if each.look == look)


def played(*armies, rounds):
    with battlemap.new_battle(generated("grid", Wish(FieldKind.FORT, 1, armies), library), seed=1) as game:
        game.start()
        game.autopilot(rounds=rounds)
        return list(game.steps())


@pytest.mark.parametrize("kind", ["fort", "town"])
def test_the_wall_is_manned_from_end_to_end_with_cover_and_the_gate_has_oil(kind):
    state = battle(kind, "3000 spearmen, 800 archers, ballista", "5000 orcs")
    for wall in front_wall(state):
        assert [each.id for each in wall.abilities] == ["cover", "hot-oil"][: 1 + wall.gate]
        assert squares_apart(state.units[wall.guard].at, wall.at) == 2
        assert not wall.gate or "spear" in state.units[wall.guard].card.types
    assert wall.at[0] - crew_of(state, "ballista").at[0] < 10


def test_the_ram_faces_the_gate_and_a_tower_or_ladders_each_other_section():
    state = battle(
        "fort", GARRISON, "5000 orcs, 400 archers, 80 cavalry, 12 trolls, ram, siege tower, catapult"
    )
    ram, tower = crew_of(state, "ram"), crew_of(state, "tower")
    for wall in front_wall(state):
        first = min((u for u in of(state, "red") if u.at[1] == wall.at[1]), key=lambda unit: unit.at)
        assert first is ram if wall.gate else first is tower or first.card.ladders
    bearers = [unit for unit in state.units.values() if unit.card.ladders]
    assert {(u.card.groups[0].creature.name, u.machine) for u in bearers} == {("Orc", None)}
    assert 5 < len(bearers) < sum(u.card.groups[0].creature.name == "Orc" for u in of(state, "red")) - 3
    assert crew_of(state, "catapult").at[0] - 2 - wall.at[0] <= 600 // 20


def test_monsters_alone_climb_and_riders_alone_hew_the_gate_down():
    assert all(unit.card.ladders for unit in of(battle("fort", GARRISON, "30 trolls"), "red"))
    steps = played(GARRISON, "600 heavy cavalry", rounds=7)
    assert "WallFell" in {type(event).__name__ for step in steps for event in step.events}


def test_nobody_is_lent_anything_in_the_open():
    units = battle("plain", GARRISON, "2000 orcs, 80 cavalry").units.values()
    assert not any(unit.card.ladders or unit.card.siege_damage for unit in units)


def test_the_autopilot_goes_up_its_ladders_brings_the_ram_to_the_gate_and_pours_oil():
    steps = played("2000 men-at-arms", "4000 hobgoblins, ram", rounds=4)
    orders = [(step.order["do"], step.order.get("target") or step.order.get("ability")) for step in steps]
    assert ("fire", "gate") in orders and ("use", "hot-oil") in orders
    assert Counter(do for do, _ in orders)["charge"] >= 4


@pytest.mark.parametrize("kind", ["plain", "marsh", "fort"])
def test_slow_armies_start_within_two_moves_of_the_enemy(kind):
    state = battle(kind, "800 dwarves", "2000 zombies")
    gap = min(squares_apart(a.at, b.at) for a in of(state, "blue") for b in of(state, "red")) - 5
    assert 10 < gap <= 20


@pytest.mark.parametrize("kind", ["river", "pass"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_most_of_the_front_rank_can_cross_abreast(kind, seed):
    state = battle(kind, "6000 spearmen", "8000 orcs", seed=seed)
    field, east = state.field, min(unit.at[0] for unit in of(state, "red"))
    west, abreast, last = max(unit.at[0] for unit in of(state, "blue")), 0, -5
    for y in range(2, field.height - 2):
        if y >= last + 5 and not any(field.bars((x, y)) for x in range(west, east)):
            abreast, last = abreast + 1, y
    assert abreast >= 7


def test_artillery_stands_on_a_section_that_would_be_left_empty():
    state = battle("town", "400 guards, 250 crossbowmen, 120 dwarves, 2 ballistas", "3000 hobgoblins")
    for wall in front_wall(state):
        assert any(squares_apart(unit.at, wall.at) == 2 for unit in of(state, "blue"))


@pytest.mark.parametrize(
    ("line", "lent"),
    [("2000 orcs", True), ("600 heavy cavalry", True), ("2000 orcs with ladders", False)],
)
def test_what_a_siege_lent_stays_behind_but_an_armys_own_ladders_go_on(line, lent):
    def equipped(game):
        return [u.id for u in of(game._controller.state, "red") if u.card.ladders or u.card.siege_damage]

    with battlemap.new_battle(generated("grid", Wish(FieldKind.FORT, 1, (GARRISON, line)), library)) as game:
        first, *others = equipped(game)
        game._controller.give(game._controller.read({"do": "edit", "unit": first, "siege_damage": "2d6"}))
        with game.next_battle() as following:
            assert equipped(following) == ([first] if lent else [first, *others])


@pytest.mark.parametrize("kind", [FieldKind.PLAIN, FieldKind.FORT])
@pytest.mark.parametrize("side", ["blue", "red"])
@pytest.mark.parametrize("secret", ["hidden", "reserve"])
def test_the_unseen_leave_no_gap_in_the_ranks_of_the_next_battle(kind, side, secret):
    line = "1600 spearmen, 800 archers, 200 cavalry"
    scenario = generated("grid", Wish(FieldKind.PLAIN, 1, (line, line)), library)
    unseen = next(each for each in scenario["units"] if each["side"] == side)
    unseen[secret] = True
    with battlemap.new_battle(scenario) as game:
        state = next_state(game._controller, "grid", "Next", ["blue", "red"], Wish(kind, 1, ("", "")))
    rearward = {unit.id: unit.at[0] * (1 if side == "red" else -1) for unit in of(state, side)}
    assert rearward.pop(unseen["id"]) > max(rearward.values())


@pytest.mark.parametrize(
    ("line", "crew"),
    [
        ("450 pikemen, 300 peasants, 60 dwarves, 2 ballistas", "peasants"),
        ("1600 pikemen, 300 peasants, 2 ballistas", "pikemen"),
        ("450 pikemen, 300 peasants, 2 rams", "pikemen"),
        ("450 pikemen, 4 peasants, 2 ballistas", "pikemen"),
    ],
)
def test_artillery_does_not_take_the_whole_line_if_poorer_foot_can_serve_it(line, crew):
    machines = battle("plain", line, "900 orcs").machines.values()
    assert [each.guard.partition("-")[0] for each in machines] == [crew, crew]
