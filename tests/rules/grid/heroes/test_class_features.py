"""Class features: who has them, what each kind does, and how their uses are counted and kept."""

import pytest

from battlemap.files.library import shipped
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.views import Audience
from battlemap.rules.grid.definitions.spellbook import read_spell
from battlemap.rules.grid.magic.feature_wording import feature_text
from battlemap.rules.grid.scenario.writing import written_hero
from tests.rules.grid.support import check_needs, to_round, told
from tests.support import duel, saved_and_read

STOUT = {"br": 24}


def with_a(calling, level, b=None, *others, spells=(), **keys):
    """`ash` rides with `a`, which touches `b`."""
    hero = {"id": "ash", "unit": "a", "class": calling, "level": level, "hp": 60, "ac": 0} | keys
    return duel({"initiative": 5}, STOUT | (b or {}), *others, heroes=[hero], spells=list(spells))


def use(game, feature, *faces, **keys):
    return game.do("cast", *faces, hero="ash", spell=feature, **keys)


def fight(game, damage, *faces, **keys):
    return game.do("fight", *faces, hero="ash", target="b", damage=damage, **keys)


def ash(game):
    return game.state.heroes["ash"]


def left(game):
    return game.report["heroes"]["ash"]["features"]


@pytest.mark.parametrize("calling", shipped("classes"))
def test_every_class_has_a_feature_by_the_third_level_and_each_is_one_sentence(calling):
    assert ash(with_a(calling, 3)).features
    game = with_a(calling, 20)
    for key in ash(game).features:
        text = feature_text(game.state.spells[key], ash(game))
        assert text.endswith(".") and ". " not in text


def test_rage_halves_blows_and_adds_a_casualty_for_a_round_and_takes_no_deed():
    game = with_a("barbarian", 3)
    assert told(use(game, "rage"), "ash used Rage") and left(game) == {"rage": 2}
    with pytest.raises(Refusal, match="already used this turn"):
        use(game, "rage")
    fight(game, 8, 3, 3, 3, 3, 3)
    assert (game.state.units["b"].br, ash(game).hp) == (22, 53)
    to_round(game, 2)
    fight(game, 8, 3, 3, 3, 3, 3)
    assert (game.state.units["b"].br, ash(game).hp) == (21, 38)


def test_action_surge_gives_one_more_deed_once():
    game = with_a("fighter", 2, {"at": [20, 34]}, range=600)
    fight(game, 8)
    with pytest.raises(Refusal, match="no deed left"):
        fight(game, 8)
    use(game, "action surge")
    fight(game, 8)
    to_round(game, 2)
    fight(game, 8)
    with pytest.raises(Refusal, match="no deed left"):
        fight(game, 8)
    with pytest.raises(Refusal, match="no uses left"):
        use(game, "action surge")


def test_second_wind_grows_with_the_level_and_is_refused_to_the_unhurt():
    with pytest.raises(Refusal, match="unhurt"):
        use(with_a("fighter", 7), "second wind")
    use(game := with_a("fighter", 7, current_hp=10), "second wind", 4)
    assert ash(game).hp == 21


def test_turning_holds_only_the_undead_and_shares_its_uses():
    game = with_a("cleric", 3, {"creatures": [{"name": "Skeleton", "count": 200}]})
    use(game, "turn undead")
    assert {each.kind for each in game.state.conditions if each.on == "b"} == {"hindered", "stalled"}
    assert left(game) == {"turn-undead": 0, "preserve-life": 0}
    use(living := with_a("cleric", 3), "turn undead")
    assert not living.state.conditions


def test_temporary_hit_points_are_lost_first():
    use(game := with_a("druid", 4), "wild shape")
    fight(game, 0, 5, 5, 5, 5, 5)
    assert (ash(game).temp_hp, ash(game).hp) == (0, 54)


def test_features_that_go_with_a_fight_are_checked_before_any_die():
    game = with_a("monk", 5, spent={"Ki": 4})
    with pytest.raises(Refusal, match="no uses left"):
        fight(game, 8, use=["flurry of blows", "stunning strike"])
    with pytest.raises(Refusal, match="goes with a fight"):
        use(game, "stunning strike", target="b")
    fight(game, 8, 1, 1, 1, 1, 1, 1, use="stunning strike")
    assert [each.kind for each in game.state.conditions] == ["stalled"]
    assert set(left(game).values()) == {0}


def test_a_rogue_wears_a_commander_down_and_their_fall_shakes_the_unit():
    game = with_a("rogue", 3, {"at": [20, 27]})
    assert told(fight(game, 1, 8, 6, 6, use="strike the commander"), "7 of 30 hit points left")
    to_round(game, 2)
    fight(game, 1, 2, 1, 1, 1, 1, use="strike the commander")
    assert game.state.units["b"].commander is None and game.state.units["b"].routing


def test_an_aura_holds_only_while_its_hero_stands_with_the_unit():
    game, plain = with_a("paladin", 6), check_needs(with_a("paladin", 5), "a")
    assert check_needs(game, "a") == plain - 4
    game.do("wound", units="ash", amount=99)
    assert check_needs(game, "a") == plain


def test_inspiration_grows_with_the_die():
    use(game := with_a("bard", 10), "bardic inspiration", target="a")
    assert [each.adjustment.amount for each in game.state.conditions] == [5]
    assert left(game) == {"bardic-inspiration": 4, "cutting-words": 4}


def test_sculpted_spells_spare_friends():
    use(game := with_a("wizard", 5), "sculpt spells")
    before = game.state.units["a"].br
    use(game, "fireball", *[4] * 8, at=[20, 23])
    assert game.state.units["a"].br == before and game.state.units["b"].br < 24


def test_arcane_recovery_brings_back_the_highest_slots_that_it_can():
    use(game := with_a("wizard", 7, slots_left=[2, 3, 1, 1]), "arcane recovery")
    assert ash(game).slots == (3, 3, 2, 1)


def test_a_new_level_brings_its_features_and_keeps_those_that_the_gm_gave():
    game = with_a("fighter", 1, features=["Second Wind", "Rage"])
    game.do("edit-hero", hero="ash", level=2)
    assert ash(game).features == ("second-wind", "action-surge", "rage")
    game.do("edit-hero", hero="ash", features=[])
    game.do("edit-hero", hero="ash", name="Ash")
    assert ash(game).features == ()


def test_uses_are_written_with_the_hero_and_come_back_with_a_rest():
    use(game := with_a("druid", 2), "wild shape")
    again = duel(heroes=[written_hero(game.state, ash(game), ["a"])])
    assert (left(again), ash(again).temp_hp) == ({"wild-shape": 1}, 11)
    assert (ash(again).rested().spent, ash(again).rested().temp_hp) == ((), 0)


def test_a_scenario_can_rewrite_a_feature():
    rage = dict(shipped("spells")["rage"], feature={"when": "free", "uses": "level + 2"})
    assert left(with_a("barbarian", 3, spells=[rage])) == {"rage": 5}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"feature": {"uses": "often"}}, "uses: should be a number"),
        ({"feature": {"cost": 2}}, "uses: is missing"),
        ({"feature": {"when": "always"}}, 'only a "modifier"'),
        ({"feature": {}, "level": 2}, "takes no slot"),
    ],
)
def test_a_faulty_feature_is_refused_with_its_key(keys, message):
    with pytest.raises(BadInput, match=message):
        read_spell({"name": "Roar", "effects": [{"do": "rout"}]} | keys)


def test_a_spell_is_no_feature():
    with pytest.raises(BadInput, match="Fireball is a spell"):
        with_a("fighter", 1, features="fireball")


def test_a_free_feature_on_a_sally_draws_no_blow():
    game = with_a("barbarian", 3, {"at": [20, 30]})
    game.do("leave", hero="ash")
    game.do("move", unit="ash", to=[20, 27])
    use(game, "rage")
    assert ash(game).hp == 60


def test_the_players_learn_nothing_of_a_hidden_champions_features_or_a_commanders_hit_points():
    def players_log(game):
        chronicle = game.controller.chronicle(players=True)
        return repr([entry for at in range(chronicle.last + 1) for entry in chronicle.told(at)])

    lurker = {"id": "grog", "unit": "b", "class": "barbarian"}
    game = duel({}, {"at": [50, 30], "hidden": True, "initiative": 9}, heroes=[lurker])
    game.controller.set_audience(Audience(("blue",)))
    game.do("cast", hero="grog", spell="rage")
    assert game.state.units["b"].hidden and "Rage" not in players_log(game)
    fight(game := with_a("rogue", 3, {"at": [20, 27]}), 1, 8, 6, 6, use="strike the commander")
    assert "was wounded" in players_log(game) and "of 30" not in players_log(game)


def test_uses_survive_a_scenario():
    use(game := with_a("barbarian", 3), "rage")
    assert saved_and_read(game).heroes["ash"].spent == ("rage",)


def test_a_feature_is_kept_if_its_fight_misses_or_leaves_nobody_to_use_it_on():
    both = ["flurry of blows", "stunning strike"]
    fight(game := with_a("monk", 5, {"br": 1}), 20, use=both)
    assert ash(game).spent == ()
    fight(game := with_a("monk", 5, {"br": 2}), 8, 4, 4, use=both)
    assert (game.state.units["b"].br, ash(game).spent) == (0, ("ki",))
    log = fight(game := with_a("monk", 5), 0, 1, 1, 1, 1, 1, use="stunning strike")
    assert told(log, "no attack hit") and not ash(game).spent and not game.state.conditions


def test_healing_is_refused_to_the_unhurt_unless_the_gm_insists():
    game = with_a("cleric", 9)
    for spell, target in (("preserve life", "a"), ("preserve life", "ash"), ("mass healing word", "a")):
        game.refuses("unhurt", "cast", hero="ash", spell=spell, target=target)
    use(game, "preserve life", target="a", force=True)
    assert left(game)["preserve-life"] == 1


def test_lay_on_hands_is_spent_only_as_far_as_it_heals():
    use(game := with_a("paladin", 9, current_hp=49), "lay on hands", target="ash")
    assert (ash(game).hp, left(game)["lay-on-hands"]) == (60, 6)
    assert "up to 30 hit points" in feature_text(game.state.spells["lay-on-hands"], ash(game))
    use(game := with_a("paladin", 2, current_hp=1), "lay on hands", target="ash")
    assert (ash(game).hp, left(game)["lay-on-hands"]) == (11, 0)
    (game := with_a("paladin", 9)).do("a edit", current_br=game["a"]["br"] - 2)
    use(game, "lay on hands", target="a")
    assert (game.state.units["a"].missing_br, left(game)["lay-on-hands"]) == (0, 6)


@pytest.mark.parametrize(
    ("level", "creature", "destroys"),
    [(5, "Zombie", True), (7, "Ghoul", False), (8, "Ghoul", True), (17, "Lich", False)],
)
def test_destroy_undead_only_turns_those_above_its_cr(level, creature, destroys):
    game = with_a("cleric", level, {"creatures": [{"name": creature, "count": 50}]}, spell_dc=30)
    use(game, "destroy undead")
    assert (game.state.units["b"].br < 24) == destroys
    assert any(each.on == "b" and each.kind == "hindered" for each in game.state.conditions)


def test_spent_names_only_what_the_hero_has():
    with pytest.raises(BadInput, match=r'no class feature "action-surj".*action-surge'):
        with_a("fighter", 5, spent={"action surj": 1})
    game = with_a("monk", 5, spent={"Flurry of Blows": 2})
    assert ash(game).spent == ("ki", "ki")
    game.do("edit-hero", hero="ash", features=[])
    assert ash(game).spent == ()


@pytest.mark.parametrize(
    ("calling", "order"),
    [
        ("paladin", {"spell": "cure wounds", "target": "bo"}),
        ("druid", {"spell": "healing word", "target": "bo"}),
        ("fighter", {"spell": "second wind"}),
    ],
)
def test_the_dice_that_heal_a_hero_are_asked_of_the_caster(calling, order):
    game = with_a(calling, 9, player="Ana", current_hp=5)
    game.do("add-hero", hero={"id": "bo", "unit": "a", "hp": 40, "current_hp": 0})
    game.do("dice", players={"Ana": "typed"})
    game.controller.give(game.controller.read({"do": "cast", "hero": "ash"} | order))
    assert game.controller.waiting.question.unit == "ash"


@pytest.mark.parametrize(
    ("level", "dice", "speed"),
    [(2, "2d4+6", 40), (5, "2d6+8", 40), (9, "2d6+10", 45), (11, "2d8+10", 50), (18, "2d10+10", 60)],
)
def test_a_monks_dice_and_speed_follow_their_level(level, dice, speed):
    game = with_a("monk", level)
    assert dice in feature_text(game.state.spells["flurry-of-blows"], ash(game)) and ash(game).speed == speed


def test_a_barbarian_is_fast_from_the_fifth_level():
    assert [ash(with_a("barbarian", level)).speed for level in (4, 5)] == [30, 40]


def test_the_eagles_hit_points_go_with_its_shape():
    use(game := with_a("druid", 8), "wild shape: giant eagle")
    assert ash(game).temp_hp == 26
    to_round(game, 2)
    assert ash(game).temp_hp == 0 and not game.state.conditions


def test_every_summoned_creature_has_the_bestiarys_hit_points_and_ac():
    game = with_a("druid", 9)
    summons = [
        read_spell(each).effects[0] for each in shipped("spells").values() if each.get("kind") == "summon"
    ]
    for effect in summons:
        known = (
            duel({"creatures": [{"name": effect.creature, "count": 9}], "br": 5})
            .state.units["a"]
            .card.groups[0]
            .creature
        )
        assert (effect.hp, effect.ac) == (known.hp, known.ac)
    use(game, "conjure animals", at=[25, 20])
    wolf = game.state.units["dire-wolves"].card.groups[0].creature
    assert (wolf.hp, wolf.ac) == (37, 14)
