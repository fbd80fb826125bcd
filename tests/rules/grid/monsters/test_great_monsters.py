"""One creature of 100 hit points or more: its hit points, and how it fights."""

import pytest

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.table import nobody
from battlemap.rules.core.views import Audience
from battlemap.rules.grid.effects.harm import fight_casualties
from battlemap.rules.grid.magic.preview import outlook_of, outlooks
from battlemap.rules.grid.magic.wording import outlook_text
from battlemap.rules.grid.magic_orders import Cast
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.play.deeds import aim_spell
from battlemap.rules.grid.views.players import public_view
from tests.rules.grid.monsters.test_traits import facing, of
from tests.rules.grid.support import told
from tests.support import duel, saved_and_read

DRAGON = of(Young_Red_Dragon=1) | {"name": "Scorrath"}


def test_only_one_creature_of_100_hit_points_has_them_counted():
    counted = [facing(keys)["b"]["hp"] for keys in (DRAGON, of(Young_Red_Dragon=2), of(Troll=1), {})]
    assert counted == [178, None, None, None]


def test_every_hit_point_counts_although_the_br_is_rounded():
    game = facing(DRAGON)
    log = game.do("wound", units="b", amount=26)
    assert game.figures("b", "br hp") == (9, 152)
    assert any("Takes 26, and has 152 of 178 hit points left" in line for line in log)
    game.do("wound", units="b", amount=1)
    assert game.figures("b", "br hp") == (8, 151)
    game.do("casualties", units="b", amount=1)
    assert game["b"]["hp"] == 134
    assert saved_and_read(game).units["b"].hp == (134, 178)


def test_healing_mends_a_wound_that_cost_no_br_and_gives_no_more_than_its_own():
    game = facing(DRAGON)
    game.do("wound", units="b", amount=5)
    assert game.figures("b", "br hp") == (10, 173)
    assert any("Regains 5, and has 178 of 178" in line for line in game.do("heal", units="b", amount=1))
    game.do("wound", units="b", amount=10)
    game.do("heal", units="b", amount=1)
    assert game.figures("b", "br hp") == (10, 178)


@pytest.mark.parametrize(("hp", "br"), [(178, 10), (100, 6), (1, 1), (0, 0)])
def test_the_gm_can_type_its_hit_points(hp, br):
    game = facing(DRAGON | {"current_br": 8})
    game.do("b edit", hp=hp)
    assert game.figures("b", "hp br") == (hp, br)


def test_hit_points_are_refused_for_a_company_and_above_its_own():
    for name, why in (("a", "not a great monster"), ("b", "178 at most")):
        with pytest.raises(BadInput, match=why):
            facing(DRAGON).do(f"{name} edit", hp=179)


@pytest.mark.parametrize(("damage", "words"), [(26, "leaving 152 of 178"), (178, "slain")])
def test_a_preview_gives_the_hit_points_that_it_would_lose(damage, words):
    game = facing(DRAGON)
    dragon = game.state.units["b"]
    outlook = outlook_of(dragon, fight_casualties(dragon, game.state.house_rules, damage))
    game.do("wound", units="b", amount=damage)
    assert outlook_text(outlook, dragon) == (f"−{178 - game['b']['hp']} hit points", words)


@pytest.mark.parametrize(("traits", "dice", "br"), [(True, (15, 2), 8), (False, (15, 2, 1, 20), 7)])
def test_it_has_no_rear(traits, dice, br):
    game = facing(DRAGON | {"facing": "south"}, rules={"traits": traits})
    game.do("a attack", *dice, target="b")
    assert (game["b"]["br"], "flanked" in game["b"]["conditions"]) == (br, not traits)


@pytest.mark.parametrize(
    ("rules", "dice", "br"),
    [({}, (), 10), ({"failed_attack": "contest"}, (), 10), ({"traits": False}, (3,), 7)],
)
def test_its_natural_1_is_only_a_miss(rules, dice, br):
    game = facing(DRAGON, rules=rules)
    game.end()
    log = game.do("b attack", 1, *dice, target="a")
    assert (game["a"]["br"], game["b"]["br"]) == (10, br)
    assert any("only a miss" in line for line in log) == (br == 10)


@pytest.mark.parametrize(("figures", "hp"), [(True, (178, 178)), (False, None)])
def test_its_hit_points_are_withheld_with_the_enemys_other_figures(figures, hp):
    shown = public_view(facing(DRAGON).state, Audience(("blue",), enemy_figures=figures)).units["b"]
    assert (shown.hp, bool(shown.from_creatures), shown.has_flanks) == (hp, figures, False)
    assert figures or shown.unit.hp is None


def before_a_hero(**rules):
    hero = {"id": "ash", "unit": "a", "class": "wizard", "level": 11, "spell_dc": 19}
    hero |= {"spells": ["Web", "Hypnotic pattern", "Hold monster"], "features": ["Stunning Strike"]}
    return duel({"initiative": 9}, DRAGON, heroes=[hero], house_rules=rules)


def kinds_on_it(game):
    return {each.kind for each in game.state.conditions if each.on == "b"}


@pytest.mark.parametrize(
    ("spell", "slot", "traits", "stalls"),
    [
        ("web", 2, True, False),
        ("web", 4, True, False),
        ("web", 5, True, True),
        ("web", 2, False, True),
        ("hold monster", 5, True, True),
    ],
)
def test_it_loses_its_action_only_to_a_spell_of_the_fifth_level(spell, slot, traits, stalls):
    game, aim = before_a_hero(traits=traits), {"hero": "ash", "spell": spell, "slot": slot, "target": "b"}
    table = GridTable(game.state, nobody)
    seen = next(each for each in outlooks(table, aim_spell(table, Cast(**aim))) if each.piece == "b")
    verdict, chance = outlook_text(seen, table["b"])
    assert verdict == ("Loses its action" if stalls else "Takes hold") and "% likely to fail" in chance
    log = game.do("cast", **aim)
    assert kinds_on_it(game) == ({"hindered", "stalled"} if stalls else {"hindered"})
    assert bool(told(log, "only to a spell of 5th level")) != stalls and told(log, "% likely to be caught")


def test_a_stunning_strike_only_hinders_it():
    game = before_a_hero()
    log = game.do("fight", 1, 1, 1, 1, hero="ash", target="b", damage=8, use="stunning strike")
    assert kinds_on_it(game) == {"hindered"} and told(log, "only to a spell of 5th level")
