"""A character comes through a battle of either kind, and through a scenario, whole."""

from dataclasses import fields, replace

import pytest

from battlemap.rules.core.characters import Character, Cost, Fate, Role
from battlemap.rules.core.characters.stat_block import StatBlock
from battlemap.rules.grid.heroes import riding
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.scenario import enrolling
from battlemap.rules.grid.views.cache import view_after
from battlemap.rules.grid.views.gm import view_of
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.spotlight import party
from tests.rules.grid.support import led
from tests.rules.locations.support import Battle, ally, foe
from tests.support import duel, saved_and_read

OTHER = {
    "harm": (Cost(3, "Ogre", "−1 Str"),),
    "slots": (1,),
    "full_slots": (2,),
    "hp": 3,
    "full_hp": 9,
    "ac": 18,
    "creature": StatBlock(name="Ogre", cr="2"),
}
OTHER |= {
    "spells": ("fireball",),
    "features": ("rage",),
    "spent": ("rage",),
    "abilities": ("rally",),
    "fate": Fate.WELL,
    "role": Role.HERO,
}
ASH = {"id": "ash", "unit": "a", "player": "Bo", "charisma": 3, "hp": 40}


def odd_character():
    """Return a character with no field at its default, whatever fields there are."""
    blank = Character(id="", name="")
    plain = (each.name for each in fields(blank) if each.name not in OTHER)
    odd = {name: "odd" if isinstance(was := getattr(blank, name), str) else was + 1 for name in plain}
    return replace(blank, **odd | OTHER)


@pytest.mark.parametrize("fate", Fate)
@pytest.mark.parametrize("role", Role)
def test_every_field_comes_through_both_modes(role, fate):
    person = replace(odd_character(), role=role, fate=fate)
    grid = GridTable(duel(start=None).state)
    enrolling.bring_in(grid, person, unit="a")
    among_locations = LocationTable(Battle(ally("a"), foe("b")).state)
    party.bring_in(among_locations, grid.commit().characters["odd"].character, unit="a")
    assert among_locations.commit().party["odd"].character == person


def test_a_scenario_keeps_slots_wounds_harm_and_fate():
    scarred = {"slots": [2], "slots_left": [1], "current_hp": 9, "harm": ["a lost eye"]}
    game = duel(led("rally", name="Hale", pc=True, harm="a limp"), heroes=[ASH | scarred])
    game.do("edit-hero", hero="ash", status="captured")
    before, after = (
        {key: each.character for key, each in battle.characters.items()}
        for battle in (game.state, saved_and_read(game))
    )
    assert after == before
    assert (after["ash"].fate, [each.harm_text for each in after.values()]) == (
        "captured",
        ["a limp", "a lost eye"],
    )


def test_the_gm_clears_harm_and_frees_a_captive():
    game = duel(heroes=[ASH | {"harm": ["a lost eye", "−1 Str"], "status": "captured"}])
    game.do("edit-hero", hero="ash", harm=["−1 Str"], status="fighting")
    assert [game.report["heroes"]["ash"][key] for key in ("status", "harm")] == ["fighting", ["−1 Str"]]


@pytest.mark.parametrize(("keys", "leader"), [({}, "ash"), ({"leads": False}, "Hale")])
def test_a_hero_who_leaves_a_unit_and_rejoins_it_leads_it_again(keys, leader):
    game = duel(led(name="Hale", charisma=1) | {"initiative": 5}, heroes=[ASH | {"leads": True}])
    game.do("leave", hero="ash")
    game.end()
    assert game["a"]["initiative"] == 6
    game.do("join", hero="ash", unit="a", **keys)
    assert game.controller.view.units["a"].commander.name == leader


def test_a_scenario_keeps_the_unit_that_a_hero_has_stepped_away_from():
    game = duel(led(name="Hale"), heroes=[ASH | {"leads": True}])
    game.do("leave", hero="ash")
    table = GridTable(saved_and_read(game))
    assert table.leader_of(table["a"]).name == "Hale"
    riding.mount(table, "ash", "a")
    assert table.leader_of(table["a"]).name == "ash"


def test_a_killed_commander_is_remembered_and_a_removed_units_is_not():
    game = duel(led(name="Hale"), led(name="Grum"))
    game.do("kill-commander", unit="a")
    game.do("remove", units="b")
    assert [(each.name, each.fate) for each in game.state.characters.values()] == [("Hale", "dead")]


def test_the_view_follows_a_change_to_a_leader_alone():
    game = duel({"initiative": 9}, {"at": [50, 30]}, heroes=[ASH | {"unit": "b", "leads": True}])
    before = game.state
    game.do("edit-hero", hero="ash", charisma=-2)
    assert game.state.units["b"] is before.units["b"]
    assert view_after(game.state, (before, view_of(before))).units["b"].initiative == -2


def test_a_pcs_marker_is_a_character():
    game = duel(markers=[{"id": "mira", "unit": "a"}, {"id": "fog", "kind": "area", "at": [9, 9]}])
    assert ([*game.state.characters], set(game.report["markers"])) == (["mira"], {"mira", "fog"})
    game.do("remove", units="a")
    assert game.report["markers"]["mira"] == {"name": "mira", "at": [20, 20], "unit": None}


def test_born_leader_applies_once_however_often_the_battle_is_saved_as_a_scenario():
    game = duel(led("born leader") | {"abilities": "spikes"})
    laid = game.state.conditions
    again = duel(
        **game.controller.system.written(game.state) | {"house_rules": {"initiative_ties": "listed"}}
    )
    assert (again["a"]["morale"], again.state.conditions) == ("eager", laid)
    assert laid
