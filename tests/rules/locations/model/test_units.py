"""The ten unit types, the ten advancements, and what follows a battle."""

import pytest

from tests.rules.locations.support import Battle, ally, foe, march, melee, two, volley

# Armour, Move, Morale, melee, attacks, moves, range.
TYPES = {
    "militia": (None, 9, 10, -1, 1, 1, None),
    "infantry": (9, 7, 8, 1, 1, 1, None),
    "heavy-infantry": (8, 8, 7, 1, 1, 1, None),
    "archers": (10, 5, 8, 0, 1, 1, 1),
    "cavalry": (8, 7, 6, 1, 1, 2, None),
    "scouts": (None, 4, 6, 0, 1, 1, None),
    "veteran-company": (8, 7, 4, 1, 2, 1, None),
    "siege-battery": (10, 9, 8, 0, 1, 1, 4),
    "ogre-warband": (7, 7, 7, 2, 1, 1, None),
    # Its +1 is its footing.
    "dragon": (5, 4, 3, 1, 2, 2, None),
}
each_type = pytest.mark.parametrize("kind", TYPES)
HARD = {"front": {"terrain": "difficult"}}


def having(*advancements, **keys):
    return {"advancements": list(advancements)} | keys


@each_type
def test_armour(kind):
    armour, game = TYPES[kind][0], melee({}, {"type": kind})
    if armour:
        game.do("a attack", two(9), two(armour), target="b")
        assert game["b"]["status"] == "ready"
        game.controller.undo()
    game.do("a attack", two(9), two(armour - 1) if armour else (), target="b")
    assert game["b"]["status"] == "destroyed"


@each_type
@pytest.mark.parametrize("short", [0, 1])
def test_move_and_morale(kind, short):
    _, move, morale, *_ = TYPES[kind]
    game = Battle(ally("a", kind, "keep"), foe("b", at="keep"), foe("c", at="keep"), phase="movement")
    game.do("a engage", two(move - short), target="c")
    assert game["a"]["engaged"] == ([] if short else ["c"])
    game.do("morale-check", two(morale - short), units="a")
    assert game["a"]["status"] == ("broken" if short else "ready")


@each_type
def test_melee_modifier_dice_and_number_of_attacks(kind):
    bonus, attacks = TYPES[kind][3:5]
    game = melee({"type": kind})
    for _ in range(attacks):
        assert "6: no effect" in game.do("a attack", two(6 - bonus), target="b")[0]
        assert game.dice == ("2d10" if kind == "dragon" else "2d6")
    game.refuses("already acted", "a attack", target="b")


@each_type
def test_number_of_moves(kind):
    game = march({"type": kind})
    for to in ["front", "camp"][: TYPES[kind][5]]:
        game.do("a move", to=to)
    game.refuses("already acted", "a move", to="rear")


@each_type
def test_range(kind):
    targets = [foe(str(n), at=at) for n, at in enumerate(["keep", "rear", "front", "camp", "hills"])]
    game, reach = Battle(ally("a", kind, "keep"), *targets, phase="ranged"), TYPES[kind][6]
    if reach:
        assert "no effect" in game.do("a shoot", two(5), target=str(reach))[0]
        game.controller.undo()
    if reach != 4:
        game.refuses("the range is 1" if reach else "cannot shoot", "a shoot", target="2")


@each_type
def test_only_cavalry_and_batteries_make_armour_harder(kind):
    game = melee({"type": kind})
    game.do("a attack", two(12), two(9), target="b")
    assert game["b"]["status"] == ("destroyed" if kind in ("cavalry", "siege-battery") else "ready")


@pytest.mark.parametrize(
    ("faces", "dice"), [((1, 3, 2), "2d6 d6"), ((1, 1, 1, 4), "2d6 2d6"), ((2, 3), "2d6")]
)
def test_heavy_infantry_roll_their_1s_again_once(faces, dice):
    game = melee({"type": "heavy-infantry"})
    assert "6: no effect" in game.do("a attack", faces, target="b")[0]
    assert game.dice == dice


def test_heavy_infantry_finish_one_throw_before_the_other_and_keep_1s_on_a_save():
    game = melee({"type": "heavy-infantry"}, {"broken": True})
    assert "6: no effect" in game.do("a attack", (1, 2), 3, (1, 1), (2, 2), target="b")[0]
    game.do("destroy", (1, 6), units="a")
    assert game["a"]["status"] == "destroyed"


@pytest.mark.parametrize(("target", "thrown", "save"), [("infantry", 7, 9), ("dragon", 8, 5)])
def test_a_battery_has_2_or_1_at_a_colossal_target(target, thrown, save):
    game = volley({"type": "siege-battery"}, {"type": target})
    assert "9: the target is destroyed" in game.do("a shoot", two(thrown), two(save), target="b")[0]
    assert game["b"]["status"] == "destroyed"


def test_a_battery_reaches_where_no_route_leads():
    game = volley({"type": "siege-battery"}, routes=[])
    assert game.report["up"] == "party"
    assert "7: no effect" in game.do("a shoot", two(5), target="b")[0]
    volley(routes=[]).refuses("No route leads to Front", "a shoot", target="b")


@pytest.mark.parametrize(
    ("keys", "engaged", "save", "status"),
    [
        ({}, False, 7, "ready"),
        ({}, False, 6, "destroyed"),
        ({}, True, None, "destroyed"),
        ({"armour": 5}, False, 5, "ready"),
        (having("iron-grit"), False, 6, "ready"),
        (having("iron-grit"), True, 11, "destroyed"),
    ],
)
def test_scouts_dodge_shots_while_unengaged(keys, engaged, save, status):
    game = volley({}, {"type": "scouts"} | keys, ally("c"), engagements=[["c", "b"]] * engaged)
    game.do("a shoot", two(9), two(save) if save else (), target="b")
    assert game["b"]["status"] == status


@pytest.mark.parametrize(("answer", "at"), [("yes", "front"), ("no", "rear")])
def test_pathfinders_is_offered_after_a_failure(answer, at):
    game = march(having("pathfinders"), places=HARD)
    game.do("a move", two(2), answer, to="front")
    assert (game["a"]["at"], game.state.units["a"].has("pathfinders")) == (at, answer == "no")


def test_pathfinders_works_once_and_only_on_a_failed_move_check():
    game = march(having("pathfinders", type="cavalry"), places=HARD, ways={"front-camp": "difficult"})
    game.do("destroy", two(8), units="a")
    game.do("a move", two(2), "yes", to="front")
    game.do("a move", two(2), to="camp")
    assert game["a"]["at"] == "front"


def test_a_mascot_waits_for_the_save_to_fail_and_works_once():
    game = Battle(ally("a", **having("lucky-mascot")))
    for save, status in ((9, "ready"), (8, "ready"), (8, "destroyed")):
        game.do("destroy", two(save), units="a")
        assert game["a"]["status"] == status


def test_a_mascot_works_against_no_save_but_not_against_breaking():
    game = Battle(ally("a", at="keep", **having("lucky-mascot")))
    game.do("break", units="a")
    game.do("destroy", units="a", save=False)
    assert (game["a"]["status"], game.state.turn.lost) == ("broken", ())


@pytest.mark.parametrize(("kind", "armour"), [("infantry", 8), ("militia", 12)])
@pytest.mark.parametrize(("short", "status"), [(0, "ready"), (1, "destroyed")])
def test_iron_grit(kind, armour, short, status):
    game = Battle(ally("a", kind, **having("iron-grit")))
    game.do("destroy", two(armour - short), units="a")
    assert game["a"]["status"] == status


@pytest.mark.parametrize(("kind", "morale"), [("militia", 7), ("veteran-company", 3), ("dragon", 3)])
@pytest.mark.parametrize(("short", "status"), [(0, "ready"), (1, "broken")])
def test_rock_steady(kind, morale, short, status):
    game = Battle(ally("a", kind, "keep", **having("rock-steady")))
    game.do("morale-check", two(morale - short), units="a")
    assert game["a"]["status"] == status


@pytest.mark.parametrize(("setting", "verb"), [(volley, "a shoot"), (melee, "a attack")])
def test_proven_tactics_cancels_its_own_worst_results(setting, verb):
    game = setting(having("proven-tactics"))
    before = game.state.units
    game.do(verb, two(3), target="b")
    assert game.state.units == before


def test_proven_tactics_helps_neither_on_a_4_nor_the_enemy():
    game = melee(having("proven-tactics"))
    game.do("b attack", two(2), two(2), target="a", force=True)
    assert game["b"]["status"] == "destroyed"
    game.controller.undo()
    game.do("a attack", two(4), two(2), target="b")
    assert game["a"]["status"] == "broken"


@pytest.mark.parametrize(("setting", "verb"), [(volley, "a shoot"), (melee, "a attack")])
def test_no_mercy_breaks_the_target_without_a_roll(setting, verb):
    game = setting(having("no-mercy"))
    game.do(verb, two(8), target="b")
    assert game["b"]["status"] == "broken"


def test_no_mercy_has_no_part_in_an_attackers_own_check():
    game = melee(having("no-mercy"), having("no-mercy"))
    game.do("a attack", two(4), two(8), target="b")
    assert game.statuses("a b") == "ready ready"


@pytest.mark.parametrize(
    ("setting", "verb", "kind", "attacks"),
    [
        (volley, "a shoot", "archers", 2),
        (melee, "a attack", "archers", 2),
        (melee, "a attack", "veteran-company", 3),
    ],
)
def test_rage_of_the_gods_gives_one_more_attack(setting, verb, kind, attacks):
    game = setting(having("rage-of-the-gods", type=kind))
    for _ in range(attacks):
        game.do(verb, two(6 - TYPES[kind][3]), target="b")
    game.refuses("already acted", verb, target="b")


@pytest.mark.parametrize(
    ("setting", "verb", "kind", "dice"),
    [
        (volley, "a shoot", "archers", "2d8"),
        (melee, "a attack", "archers", "2d8"),
        (melee, "a attack", "dragon", "2d10"),
    ],
)
def test_weaponmasters_attack_on_bigger_dice_and_save_on_d6s(setting, verb, kind, dice):
    game = setting(having("weaponmasters", type=kind), having("weaponmasters"))
    game.do(verb, (8, 8), two(9), target="b")
    assert game.dice == f"{dice} 2d6"


def test_heroic_aura_is_for_the_morale_of_friends_in_its_location():
    game = Battle(ally("a", **having("heroic-aura")), ally("near"), ally("far", at="rear"), foe("b"))
    game.do("morale-check", *[two(2), two(8)] * 2, two(8), two(8), units=["a", "near", "far", "b"])
    assert (game.dice, game.statuses("a near")) == ("4d6 4d6 2d6 2d6", "ready ready")
    game.do("destroy", two(9), units="near")
    assert game.dice == "2d6"


NAMES = ["pathfinders", "lucky-mascot", "iron-grit", "rock-steady", "proven-tactics", "no-mercy"]
NAMES += ["rage-of-the-gods", "weaponmasters", "heroic-aura", "own-trait"]


@pytest.mark.parametrize(("face", "name"), list(enumerate(NAMES, start=1)))
def test_the_table_of_advancements(face, name):
    game = Battle(ally("a"))
    game.refuses("after the battle", "advance", units="a")
    game.do("finish", winner="party")
    game.do("advance", face, units="a")
    assert (game.dice, game["a"]["advancements"]) == ("d10", [name])
    game.refuses("already earned", "advance", units="a")


def test_an_advancement_that_it_has_is_rolled_again_and_the_destroyed_earn_none():
    game = Battle(ally("a", **having("iron-grit")), ally("c"))
    game.do("destroy", units="c", save=False)
    game.do("finish")
    game.do("advance", 3, 4, units="a")
    assert game["a"]["advancements"] == ["iron-grit", "rock-steady"]
    game.refuses("not on the field", "advance", units="c")


@pytest.mark.parametrize(
    ("faces", "percent", "keeps", "text"),
    [
        ((1,), 0, False, "None survive"),
        ((2,), 30, False, "30% survive (60 of 200): all incapacitated"),
        ((3, 1), 50, False, "50% survive (100 of 200): half fled lightly hurt, the rest incapacitated"),
        ((3, 2), 50, True, "It keeps its advancements"),
        ((4,), 70, True, "70% survive (140 of 200): three quarters fled lightly hurt"),
    ],
)
def test_the_table_of_survivors(faces, percent, keeps, text):
    game = Battle(ally("a", count=200, **having("no-mercy")), foe("b"))
    game.do("destroy", units="a", save=False)
    game.refuses("after the battle", "survivors")
    game.do("finish", winner="enemy")
    assert text in game.do("survivors", faces)[0]
    assert (game["a"]["survivors"], game.state.units["a"].keeps) == (percent, keeps)
    assert game["b"]["survivors"] is None
    game.refuses("No destroyed unit", "survivors")
