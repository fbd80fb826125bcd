"""Each generated unit has one name of its own, the id that programs know, and its type among locations."""

import re

import pytest

from battlemap.controller.systems import rule_system
from battlemap.files.examples import generated
from battlemap.files.library import keep, library
from battlemap.rules.armies.fielding import apart_from
from battlemap.rules.armies.lines.line import read_line
from battlemap.rules.armies.muster import muster
from battlemap.rules.armies.wish import FieldKind, Wish
from battlemap.rules.core.gm.unit_names import UnitNamer
from tests.rules.war.support import army, war
from tests.support import Game


def mustered(text):
    return muster(read_line(text, library), library)


def assert_good(names):
    assert len({name.lower() for name in names}) == len(names)
    assert [name for name in names if len(name) > 18 or re.search(r"\d", name)] == []


def war_of(first, second):
    armies = army("a0", "crown", "ford", first), army("a1", "horde", "camp", second)
    return rule_system("war").set_up(war(*armies), library)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("12 trolls", "Trolls"),
        ("a troll", "Troll"),
        ("x120 Gnoll", "Gnolls"),
        ("100 man-at-arms", "Men-at-arms"),
        ("200 heavy infantry", "Heavy Infantry"),
        ("40 goblins on worgs", "Goblins on Worgs"),
        ("40 goblins riding dire wolves", "Goblin Riders"),
        ("200 hobgoblin crossbowmen", "Crossbowmen"),
        ("an ancient silver dragon", "Silver Dragon"),
        ("a young red dragon named Scorrath", "Scorrath"),
        ("Iron Guard (200 dwarves)", "Iron Guard"),
        ("200 dwarves w/ axes", "Dwarves with Axes"),
        ("200 dwarves w/axes", "Dwarves with Axes"),
        ("Orcs w/ axes\t200", "Orcs with Axes"),
        ("200 hvy. inf.", "Heavy Infantry"),
        ("50 Lt Cav", "Light Cavalry"),
        ("200 inf w/ axes", "Infantry with Axes"),
        ("100 xbows", "Crossbows"),
        ("20 mtd. knights", "Mounted Knights"),
        ("a mage on a roc", "Mage on a Roc"),
        ("10 orcs atop worgs", "Orcs atop Worgs"),
        ("a troll named grug the bad", "Grug the Bad"),
        ("a troll named McGrug", "McGrug"),
        ("100 Deep Gnome (Svirfneblin)", "Deep Gnome"),
    ],
)
def test_a_lone_unit_is_named_in_the_gm_s_words(text, name):
    assert [(each.name, each.short_name) for each in mustered(text).units] == [(name, "")]


def test_an_id_says_who_they_are_and_not_what_they_carry():
    force = mustered("200 dwarves w/ axes, 200 spearmen with ladders")
    assert [each.id for each in force.units] == ["dwarves", "spearmen"]


def test_a_creature_of_the_gm_s_own_is_not_taken_for_an_abbreviation():
    keep("creatures", [{"name": "Lt Harker", "cr": "5"}])
    assert [each.name for each in mustered("1 Lt Harker").units] == ["Lt Harker"]


def test_names_say_what_the_troops_are_and_ids_stay_plain():
    force = mustered("800 zombies, 500 orc archers, 160 goblins on worgs, 2 mangonels")
    assert [(each.id, each.name.split()[-1]) for each in force.members] == [
        *((f"zombies-{n}", "Zombies") for n in (1, 2, 3)),
        *((f"orc-archers-{n}", "Archers") for n in (1, 2)),
        *((f"goblins-{n}", "Riders") for n in (1, 2)),
        ("catapult", "Mangonel"),
        ("catapult-2", "Mangonel"),
    ]
    assert force == mustered("800 zombies, 500 orc archers, 160 goblins on worgs, 2 mangonels")
    assert mustered("800 orc archers").units[0].name != mustered("800 elf archers").units[0].name


@pytest.mark.parametrize("troops", ["60000 trolls", "60000 minotaurs"])
def test_two_armies_of_600_units_share_no_name(troops):
    first = mustered(troops)
    second = apart_from(first, {each.id: each.name for each in first.members})
    assert len(first.units) == 600
    assert_good([each.name for each in first.members + second.members])


@pytest.mark.parametrize("mode", ["grid", "locations"])
def test_both_sides_of_a_battle_may_type_the_same(mode):
    line = "900 orcs, 200 archers, 12 trolls, 2 catapults, ram"
    scenario = generated(mode, Wish(FieldKind.PLAIN, 1, (line, line)), library)
    pieces = scenario["units"] + scenario.get("machines", [])
    assert_good([each["name"] for each in pieces])
    assert not any("short_name" in each for each in pieces)


def test_a_handful_marches_with_an_army_as_a_unit_of_its_own():
    wish = Wish(FieldKind.PLAIN, 1, ("200 goblins led by a bugbear, a pair of wolves", "400 spearmen"))
    state = rule_system("grid").set_up(generated("grid", wish, library), library)
    assert 0 < state.units["bugbear"].br < state.units["goblins"].br
    assert state.units["wolves"].card.groups[0].count == 2


def test_no_two_units_of_a_war_share_a_name():
    state = war_of("600 spearmen, 200 archers, ram", "600 spearmen, 200 archers, ram")
    assert_good([each.name for host in state.armies.values() for each in host.members])


def test_a_part_that_is_split_off_gets_a_name_of_its_own():
    unit = {"id": "a", "name": "Vale Orcs", "side": "red", "at": [10, 10]}
    game = Game(
        start=None, sides=[{"id": "red"}], units=[unit | {"creatures": [{"name": "Orc", "count": 200}]}]
    )
    game.do("a split")
    game.do("a split")
    names = [each.short_name for each in game.state.units.values()]
    assert_good(names)
    assert [name.split()[-1] for name in names] == ["Orcs"] * 3


def test_a_copy_of_a_named_unit_gets_a_name_of_its_own():
    unit = {"id": "a", "name": mustered("800 orcs").units[0].name, "side": "red", "br": 10, "at": [10, 10]}
    game = Game(start=None, sides=[{"id": "red"}], units=[unit])
    game.do("deploy", units=[unit | {"at": [20, 20]}])
    assert_good([each.name for each in game.state.units.values()])


def test_among_locations_each_dragon_is_one():
    units = generated("locations", Wish(armies=("2 dragons",)), library)["units"]
    assert [each["name"].split()[-1] for each in units] == ["Dragon", "Dragon"]


def test_numbers_come_only_when_the_names_run_out():
    namer = UnitNamer()
    assert len({namer.another("Orcs") for _ in range(4000)}) == 4000


def test_a_war_knows_every_unit_type_and_keeps_it():
    keep("unit_types", [{"name": "Pavise line", "move": 7, "morale": 7, "range": 1}])
    for key, kind in library("unit_types").items():
        line = "an adult red dragon" if key == "dragon" else f"60 {kind['name']}"
        assert {troop.locations.type for troop in war_of(line, line).armies["a0"].units} == {key}
    assert mustered("200 orc infantry").units[0].locations.type == "infantry"


def test_among_locations_squads_count_heads_and_units_count_units():
    scenario = generated(
        "locations", Wish(armies=("2 squads of 10 archers", "3 units of orcs, ladders")), library
    )
    assert [(each["type"], each.get("count")) for each in scenario["units"]] == [
        ("archers", 20),
        *[("heavy-infantry", None)] * 3,
    ]
