"""Each kind of spell, and monsters' powers."""

import pytest

from battlemap.files.library import shipped
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.questions import Roll
from battlemap.rules.core.views import Audience
from battlemap.rules.grid.definitions.spellbook import read_spell
from battlemap.rules.grid.magic.wording import plain_words
from tests.rules.grid.support import ARCHERS, UNSEEN, aim, machine, to_round, told, wall
from tests.support import Game, unit

SPELLS = {key: entry for key, entry in shipped("spells").items() if "feature" not in entry}
ORCS = {"creatures": [{"name": "Orc", "count": 200}]}


def field(b=None, *others, a=None, spells=None, **keys):
    """A mage with every spell rides with `a`, 80 ft from the orcs `b`."""
    mage = {
        "id": "mage",
        "unit": "a",
        "spell_dc": 15,
        "slots": [3] * 9,
        "spells": spells or list(SPELLS),
        "hp": 30,
    }
    first = unit("a", "blue", 20, 20, facing="south", initiative=9) | (a or {})
    return Game(first, unit("b", "red", 20, 28, **ORCS) | (b or {}), *others, heroes=[mage], **keys)


def cast(game, spell, *dice, **keys):
    return game.do("cast", *dice, hero="mage", spell=spell, **keys)


def dragon(name="Adult Red Dragon", count=1, b=None, *others):
    beast = unit("a", "blue", 20, 20, initiative=9, creatures=[{"name": name, "count": count}])
    return Game(
        beast, unit("b", "red", 20, 25, creatures=[{"name": "Orc", "count": 400}]) | (b or {}), *others
    )


@pytest.mark.parametrize("key", SPELLS)
def test_every_spell_reads_is_worded_and_can_be_cast(key):
    spell = read_spell(SPELLS[key])
    assert plain_words(spell).endswith(".") and read_spell(spell.written()) == spell
    if key in ("counterspell", "dispel-magic"):
        return
    game = field({"at": [20, 25]}, a={"current_br": 8}, spells=[key])
    game.do("add-hero", hero={"id": "knight", "unit": "a", "hp": 9})
    if spell.revives:
        game.do("edit-hero", hero="knight", status="dead")
    if spell.targeted:
        whom = "knight" if spell.revives or spell.on_a_hero else "a" if spell.aids else "b"
        where = {} if spell.on_its_user else {"target": whom}
    else:
        where = {"at": [20, 16 if spell.raises_a_wall else 17 if spell.on_a_square else 23]}
    order = game.controller.read({"do": "cast", "hero": "mage", "spell": key} | where)
    roll = game.controller.roll
    game.controller.give(
        order, lambda asked: roll(asked) if isinstance(asked, Roll) else next(iter(asked.options))
    )
    assert game.state.heroes["mage"].slots[spell.level - 1] == 2


def test_each_type_of_damage_is_resisted_apart():
    game = field({"creatures": [{"name": "Dretch", "count": 200}]})
    # 4 bludgeoning and 12 cold are 4 + 6 of a dretch's 18 hit points, or 2 + 3 with its save of 30%.
    cast(game, "ice storm", 2, 2, 3, 3, 3, 3, at=[20, 28])
    dretches = game.state.units["b"]
    # It catches 52 of them, and ten make a point of BR.
    assert 20 - dretches.br + dretches.carried == pytest.approx(52 * (0.7 * 10 + 0.3 * 5) / 18 / 10)


def test_a_creature_loses_no_more_hit_points_than_it_has():
    game = field({"creatures": [{"name": "Dretch", "count": 200}]})
    # 16 bludgeoning and 24 cold are 16 + 12 to a dretch, or 8 + 6 of its 18 with a save of 30%.
    cast(game, "ice storm", 8, 8, 6, 6, 6, 6, at=[20, 28])
    assert game["b"]["br"] == 15


def test_a_wound_spell_counts_the_save_by_its_chance():
    game = field({"creatures": [{"name": "Ogre", "count": 20}], "at": [20, 25], "br": 200})
    cast(game, "disintegrate", *[6] * 10, target="b")
    assert (game["b"]["br"], float(game.state.units["b"].carried)) == (187, pytest.approx(750 / 59 - 13))


def test_machines_take_only_what_breaks_them():
    walls = [wall(at=[20, 24], hp=99), wall("timber", at=[20, 26], hp=99, flammable=True)]
    game = field({"at": [50, 30]}, machines=walls)
    game.do("blast", at=[20, 25], size=30, damage=9, type="fire")
    game.do("blast", at=[20, 25], size=30, damage=20, type="thunder")
    game.do("blast", at=[20, 25], size=30, damage=40, type="cold")
    assert machine(game, "wall", "hp") + machine(game, "timber", "hp") == (79, 70)


def test_a_lasting_area_hurts_on_casting_and_on_entering_and_ends_with_its_time():
    game = field(None, unit("c", "red", 30, 26, **ORCS))
    cast(game, "wall of fire", *[8] * 5, at=[20, 26])
    assert (game["b"]["br"], game.report["lasting"]) == (33, ["Wall of fire"])
    game.end(2)
    assert told(game.do("c move", *[8] * 5, to=[25, 26], via=[[23, 26]]), "c went into Wall of fire")
    game.do("c move", to=[25, 27], force=True)
    assert told(game.do("c end"), "Wall of fire ran its course")
    assert (game.report["lasting"], game.controller.view.heroes["mage"].concentration) == ([], "")


def test_spike_growth_is_difficult_ground_and_a_new_concentration_ends_it():
    game = field({"at": [50, 30]}, rules={"deeds": 2})
    cast(game, "spike growth", 1, 1, at=[20, 26])
    game.do("a move", 1, 1, via=[[20, 25]], to=[20, 26])
    assert game["a"]["movement_left"] == 300 - 6 * 20 - 2 * 20
    assert told(cast(game, "fog cloud", at=[20, 30]), "Spike growth was broken")
    assert game.report["lasting"] == ["Fog cloud"]


def test_fog_spoils_shots_until_it_is_dispelled():
    game = field(a=ARCHERS)
    cast(game, "fog cloud", at=[20, 28])
    assert aim(game) == "+2 against DR 18"
    game.do("dispel", at=[20, 28])
    assert aim(game) == "+2 against DR 18, advantage"


def test_spirit_guardians_go_with_their_caster_and_spare_friends():
    game = field({"at": [20, 36], "initiative": 5}, unit("c", "blue", 25, 20))
    cast(game, "spirit guardians", 8, 8, 8)
    game.do("a move", to=[20, 26])
    game.end()
    game.do("b move", 8, 8, 8, to=[20, 31])
    assert (game["a"]["br"], game["c"]["br"], game["b"]["br"] < 40) == (10, 10, True)


@pytest.mark.parametrize(("spell", "acts"), [("entangle", True), ("hypnotic pattern", False)])
def test_a_hindrance_lasts_through_the_units_next_turn(spell, acts):
    game = field({"at": [20, 25]})
    cast(game, spell, at=[20, 25])
    game.end()
    assert aim(game, "b attack", "a", force=True).endswith("disadvantage")
    game.do("b guard") if acts else game.refuses("lost this turn's action to Hypnotic pattern", "b guard")
    assert told(game.do("b end"), "shook off")
    assert "hindered" not in game["b"]["conditions"]


def test_a_fear_calls_for_a_retreat_check_and_spares_friends():
    game = field({"at": [20, 25]})
    cast(game, "fear", 3, at=[20, 25])
    assert (game["b"]["status"], "hindered" in game["b"]["conditions"]) == ("routing", False)
    game = field({"at": [20, 25], "side": "blue"}, unit("c", "red", 50, 30))
    assert not told(cast(game, "fear", at=[20, 25]), " b")


def test_spells_that_change_the_ground():
    game = field({"at": [50, 30]}, machines=[wall(at=[20, 38], hp=400)], rules={"deeds": 3})
    cast(game, "plant growth", at=[10, 20], force=True)
    assert [game.state.field[x, 20].kind for x in (5, 6, 14, 15)].count("difficult") >= 2
    cast(game, "wall of stone", at=[20, 25])
    assert machine(game, "wall-of-stone", "hp side facing") == (180, "blue", "south")
    cast(game, "earthquake", at=[20, 35])
    assert machine(game, "wall", "hp") + machine(game, "wall-of-stone", "hp") == (0, 0)


def test_healing_is_a_wound_in_reverse_and_never_of_fatal_losses():
    game = field(a=ORCS | {"current_br": 30, "br": 40})
    # Six creatures regain 24 and the modifier of 5, which is 11.6 orcs, but 29 points are worth 3.6 BR.
    cast(game, "mass cure wounds", 8, 8, 8, target="a")
    assert game["a"]["br"] == 34
    game = field(a=ORCS | {"current_br": 30, "br": 40, "fatal": 9})
    cast(game, "mass cure wounds", 8, 8, 8, target="a")
    assert game["a"]["br"] == 31


def test_a_blessing_lasts_until_its_casters_next_turn_or_fall():
    game = field({"at": [20, 25]})
    cast(game, "bless", target="a")
    assert aim(game) == "+4 against DR 18"
    game.do("wound", units="mage", amount=30)
    assert aim(game) == "+2 against DR 18"
    game.controller.undo()
    to_round(game, 2)
    assert aim(game) == "+2 against DR 18"


def test_a_hidden_unit_burns_in_secret_and_casting_gives_one_away():
    game = field({"hidden": True}, a={"hidden": True}, rules={"spotting_range": 0})
    game.controller.set_audience(Audience(("blue",)))
    cast(game, "fireball", *UNSEEN, *[6] * 8, at=[20, 28])
    assert (game["b"]["br"], game["b"]["conditions"], game["a"]["conditions"]) == (
        30,
        ["hidden"],
        ["ambushing"],
    )
    chronicle = game.controller.chronicle(players=True)
    assert [entry.title for entry in chronicle.told(chronicle.last)] == [
        "a sprang an ambush",
        "mage cast Fireball",
    ]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (
            {"do": "cast", "hero": "mage", "spell": "firebal", "at": [20, 28]},
            'no spell "firebal".*"fireball"',
        ),
        ({"do": "cast", "hero": "mage", "spell": "fireball"}, "takes one square"),
        ({"do": "cast", "hero": "mage", "spell": "blight", "at": [20, 28]}, "falls on one unit"),
        ({"do": "blast", "at": [9, 9], "size": 9000, "damage": 1, "type": "fire"}, "at most 500"),
        (
            {"do": "blast", "at": [9, 9], "size": 9, "damage": 1, "type": "fire", "shape": "cone"},
            "from: a cone",
        ),
        (
            {"do": "blast", "at": [9, 9], "size": 9, "damage": 1, "type": "fire", "save": "wisdom"},
            "dc: is missing",
        ),
        ({"do": "wound", "units": "b", "amount": 9, "group": "ogre"}, "ogre"),
        ({"do": "define-spell", "spell": {"name": "X", "kind": "hinder", "size": 9}}, "save: is missing"),
    ],
)
def test_bad_magic_changes_nothing(keys, message):
    game = field()
    before = game.state
    with pytest.raises(BadInput, match=message):
        game.controller.give(game.controller.read(keys))
    assert game.state is before


def test_a_breath_is_the_action_counts_thrice_for_each_breather_and_recharges():
    game = dragon("Young Red Dragon", 2)
    game.do("a power", *[6] * 16, power="fire breath", at=[20, 25])
    assert (game["b"]["br"], game["a"]["powers"]) == (58, {"fire-breath": "recharges on 5–6"})
    game.refuses("already took an action", "a attack", target="b")
    game.end()
    game.do("b end", 4)
    game.refuses("recharges on 5", "a power", power="fire breath", at=[20, 25])
    game.end()
    game.do("b end", 5)
    assert game["a"]["powers"] == {"fire-breath": "ready"}
    step = game.controller.position
    told_to = [game.controller.chronicle(players=each).told(step) for each in (False, True)]
    assert [any("recharged" in line.title for line in lines) for lines in told_to] == [True, False]


def test_a_dragons_two_breaths_are_spent_together():
    game = dragon("Young Gold Dragon")
    game.do("a power", power="weakening breath", at=[20, 25])
    assert set(game["a"]["powers"].values()) == {"recharges on 5–6"}


def test_a_presence_tests_each_enemy_once_a_battle():
    game = dragon()
    assert told(game.do("a power", 15, power="frightful presence"), "Frightful Presence shook b")
    game.end(2)
    assert not told(game.do("a power", power="frightful presence"), " b")


def test_every_breath_in_the_bestiary_can_be_read():
    powers = [read_spell(each) for creature in shipped("creatures").values() for each in creature["powers"]]
    assert sum("Breath" in each.name for each in powers) == 72
    assert all(
        each.effects[0].dc and each.effects[0].save and (each.recharge or each.once) for each in powers
    )
