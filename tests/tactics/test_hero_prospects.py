"""The deeds on a hero's card: that the best is among them, and that each says what it does."""

from battlemap.files.library import shipped
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.grid.definitions.spellbook import read_spell
from battlemap.rules.grid.definitions.vocabulary import EffectKind
from battlemap.rules.grid.magic import aiming
from battlemap.rules.grid.model.table import GridTable
from battlemap.tactics.grid.heroes.outcomes import outcome_of
from battlemap.tactics.grid.heroes.prospects import Prospect, prospects, short_list
from tests.support import Game, duel, unit

DRAGON = {"creatures": [{"name": "Adult White Dragon", "count": 1}]}


def card(game):
    table = GridTable(game.state, quiet=True)
    found = [each for each in prospects(table, table.hero("ash")) if isinstance(each, Prospect)]
    return {each.title: each for each in short_list(found, 4)}


def hero(calling, **keys):
    return {"id": "ash", "unit": "a", "class": calling, "level": 9} | keys


def test_a_spell_is_offered_on_its_best_mark_though_poorer_ones_are_nearer():
    near = [unit(f"n{y}", "red", 25, y, br=1) for y in (10, 20, 30)]
    ash = hero("druid", spells=["ice storm"])
    game = Game(
        unit("a", "blue", 5, 20, initiative=5), *near, unit("far", "red", 28, 25, br=30), heroes=[ash]
    )
    assert "Sally" in card(game)["Ice storm on far"].detail


def test_an_enemy_that_the_hero_touches_can_always_be_fought_and_called_out():
    spells = ["fireball", "ice storm", "cone of cold", "lightning bolt"]
    own, dragon = unit("a", "blue", 20, 20, initiative=9), unit("b", "red", 20, 25, **DRAGON)
    game = Game(own, dragon, unit("c", "red", 28, 18, br=30), heroes=[hero("wizard", spells=spells)])
    at_hand = {each.order.do: each.order.target for each in card(game).values() if each.at_hand}
    assert at_hand == {"fight": "b", "challenge": "b"}


def test_arcane_recovery_tells_of_slots_whether_or_not_the_wizard_is_hurt():
    for hp in (20, 56):
        ash = hero("wizard", spells=[], slots_left=[4, 3, 3, 3, 0], hp=56, current_hp=hp)
        line = card(duel({"initiative": 5}, heroes=[ash]))["Arcane Recovery"]
        assert (line.result, line.detail) == ("1 slot back", "Of 5th level")


def test_every_built_in_spell_and_feature_claims_only_what_it_does():
    heroes = [hero("wizard", slots_left=[0], current_hp=5), {"id": "bo", "unit": "a", "hp": 30}]
    heroes.append({"id": "cy", "unit": "a", "hp": 30})
    game = duel({"initiative": 5, "current_br": 7}, {"at": [20, 26]}, heroes=heroes)
    game.do("wound", units=["bo"], amount=30)
    game.do("edit-hero", hero="cy", status="dead")
    table, said = GridTable(game.state, quiet=True), {}
    words = {EffectKind.SLOTS: "slot", EffectKind.TEMPORARY_HP: "temporary hp", EffectKind.REVIVE: "to life"}
    for spell in map(read_spell, shipped("spells").values()):
        kinds = {each.do for each in spell.effects}
        marks = [((), key) for key in ((None, "a", "bo", "cy") if spell.aids else (None, "b"))]
        for at, target in [*marks, (((20, 25),), None), (((23, 20),), None)]:
            try:
                casting = aiming.aim(table, table.hero("ash"), spell, spell.level, at, target)
            except (Refusal, BadInput):
                continue
            outcome = outcome_of(table, table.hero("ash"), casting)
            line = f"{outcome.result} {outcome.more}"
            said.setdefault(spell.name, line)
            assert "heals" not in line or EffectKind.HEAL in kinds, spell.name
            assert outcome.more or outcome.result not in ("a boon", "a bane"), spell.name
            if target != "a" and not at:
                assert all(words[kind] in line for kind in kinds & {*words}), spell.name
    assert "back to life" in said["Revivify"]
    assert len(said) > 90
