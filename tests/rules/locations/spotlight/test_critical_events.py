"""The twenty Critical Events and Sudden Twists, and what else befalls a PC."""

import pytest

from tests.rules.locations.support import HERO, Battle, ally, foe, two

# Each event's name, and the successes that its Party Challenge needs.
EVENTS = {
    1: ("Assume Command", 8),
    2: ("A Worthy Foe", None),
    3: ("Death From Above", 8),
    4: ("Fire & Flame", 11),
    5: ("Innocents in Peril", None),
    6: ("Hold the Line", None),
    7: ("A Friend in Need", None),
    8: ("And My Axe", None),
    9: ("Frantic Beasts", 5),
    10: ("With Me Brothers", None),
    11: ("Traitorous Scum", None),
    12: ("Fall Back", 8),
    13: ("Behind Enemy Lines", 11),
    14: ("Right Place, Right Time", 5),
    15: ("Dark Ritual", 8),
    16: ("Sniper Hunt", 8),
    17: ("Medic", 5),
    18: ("Shields Up", None),
    19: ("Suicide Mission", None),
    20: ("In the Thick of It", 11),
}
OUTCOMES = {
    "won": {"won": True},
    "lost": {"won": False},
    "declined": {"won": False, "declined": True},
    "defiance": {"won": True, "bonus": True},
}
ENDINGS = [(number, outcome) for number in EVENTS for outcome in ("won", "lost")]
ENDINGS += [(5, "declined"), (8, "declined"), (19, "declined"), (18, "defiance")]


def injury(number):
    return f"injury {number} on the Injuries & Setbacks table"


def scene(number, *units, **keys):
    game = Battle(*units, **{"party": [HERO]} | keys)
    game.do("event", number=number, at="front")
    return game


@pytest.mark.parametrize("number", EVENTS)
def test_the_d20_and_the_challenge(number):
    (name, needed), game = EVENTS[number], Battle()
    assert game.do("event", number)[0].startswith(f"Critical Event: {name}")
    assert game.dice == "d20"
    if not needed:
        game.refuses("has no Party Challenge", "tally", success=True)
        return
    said = [game.do("tally", success=True)[0] for _ in range(needed)]
    assert ["is won" in line for line in said] == [False] * (needed - 1) + [True]
    game.refuses("already won", "tally", success=False)


# The answers, and everything that changes. Any ending that is not here changes nothing.
FOR_UNITS = {
    (1, "won"): ([], {"rerolls": 1}),
    (2, "won"): ([], {"b": "destroyed"}),
    (3, "lost"): ([], {"a": "destroyed"}),
    (4, "lost"): ([two(7), two(6), two(8), two(6), two(9)], {"c": "destroyed"}),
    (5, "won"): (["far"], {"sure_morale": ("far",)}),
    (6, "lost"): (["c", two(8)], {"c": "destroyed"}),
    (9, "lost"): ([], {"frozen": ("a", "c")}),
    (10, "lost"): (["far"], {"far": "broken"}),
    (11, "lost"): (["c", two(8)], {"c": "destroyed"}),
    (12, "lost"): (["c"], {"c": "destroyed"}),
    (13, "won"): ([], {"sure_kills": 1}),
    (14, "lost"): (["c"], {"c": "destroyed"}),
    (17, "lost"): ([3, 1], {"far": "destroyed"}),
    (18, "lost"): (["c", two(8)], {"c": "destroyed"}),
    (18, "defiance"): ([], {"bonuses": ("Shields Up",)}),
    (19, "won"): ([], {"bonuses": ("Suicide Mission",)}),
    (19, "lost"): (["c"], {"c": "destroyed"}),
    (19, "declined"): (["c"], {"c": "destroyed"}),
    (20, "lost"): (["c"], {"c": "destroyed"}),
}


@pytest.mark.parametrize(("number", "outcome"), ENDINGS)
def test_what_an_event_does_to_the_units(number, outcome):
    answers, expected = FOR_UNITS.get((number, outcome), ([], {}))
    game = scene(number, foe("b"), ally("a"), ally("c"), ally("far", at="keep"), foe("beyond", at="hills"))
    game.do("outcome", *answers, **OUTCOMES[outcome])
    boons = ("rerolls", "sure_morale", "sure_kills", "frozen", "bonuses")
    changes = {key: value for key in boons if (value := getattr(game.state.turn, key))}
    changes |= {key: unit.status for key, unit in game.state.units.items() if unit.status != "ready"}
    assert (changes, game.costs()) == (expected, "")
    if answers[:1] == ["c"]:
        assert list(game.asked[0].options) == ["a", "c"]


# For each way that it can go: the answers, the dice that they were for, the cost, and the PC's fate.
MISSION = [
    ([1], "d6", "dead", "dead"),
    *[([face, 9], "d6 d10", f"{injury(9)}, captured", "captured") for face in (2, 3)],
    *[([face, 5], "d6 d6", f"0 hp, {injury(5)}, left for dead", "left-for-dead") for face in (4, 5, 6)],
]
SHELLED = [(["passed"], "", ""), (["failed", 12], "d12", injury(12))]
VOLLEY = [
    (["passed"], "", ""),
    (["failed", 8, 3, "no"], "2d8", "13 damage"),
    (["failed", 1, 1, "yes", 20], "2d8 d20", f"4 damage, {injury(20)}"),
]
FOR_PCS = {
    (1, "lost"): [([1], "d2", "−1 Will"), ([2], "d2", "−1 Cha")],
    (2, "lost"): [(["yes"], "", "dead", "dead"), (["no"], "", "")],
    (3, "won"): SHELLED,
    (3, "lost"): SHELLED,
    (4, "lost"): [([1], "d2", "−1 Str"), ([2], "d2", "−1 Con")],
    (5, "declined"): [([], "", "disadvantage on later Cha checks with allies")],
    (8, "won"): [([], "", "a henchman for a year")],
    (9, "lost"): [(["Con"], "", "−1 Con"), (["Luck"], "", "−1 Luck")],
    (13, "lost"): [([], "", "a Chase, or capture or death")],
    (14, "lost"): [([], "", "−1 Dex")],
    (17, "lost"): [([], "", "−1 Luck")],
    (16, "lost"): [([10, "no"], "d20", ""), ([10, "yes", 8, 2], "d20 2d8", "13 damage")],
    (18, "won"): VOLLEY,
    (18, "lost"): VOLLEY,
    (18, "defiance"): [(["passed"], "", "fame")],
    (19, "won"): [
        (answers, dice, f"becomes a legend, {cost}", fate) for answers, dice, cost, fate in MISSION
    ],
    (19, "lost"): MISSION,
    (20, "lost"): [
        ([6, 5, 1, 3, face], "3d6 d4 d3", f"15 damage, −3 {what}")
        for face, what in enumerate(["Str", "Con", "Will"], 1)
    ],
    (20, "won"): [
        ([6, 5, 1, 3, 3], "3d6 d4 d3", "7 damage, −1 Will"),
        ([1, 1, 1, 1, 1], "3d6 d4 d3", "3 damage"),
    ],
}


def check_each_way(game, ways, verb, **keys):
    for answers, dice, cost, *fate in ways:
        game.do(verb, *answers, **keys)
        assert (game.dice, game.costs(), [game.state.party["ash"].fate]) == (dice, cost, fate or ["well"])
        game.controller.undo()


@pytest.mark.parametrize(("number", "outcome"), ENDINGS)
def test_what_an_event_does_to_the_pcs(number, outcome):
    game, ways = scene(number), FOR_PCS.get((number, outcome), [([], "", "")])
    check_each_way(game, ways, "outcome", tolls=True, **OUTCOMES[outcome])
    game.do("outcome", **OUTCOMES[outcome])
    check_each_way(game, ways, "tolls")


def test_the_sniper_shoots_only_when_the_hunt_is_lost():
    game = scene(16)
    game.do("tally", success=False)
    assert game.asked == []
    game.do("outcome", 10, "yes", 8, 2, won=False, tolls=True)
    assert (game.asked[1].title, game.costs()) == ("Does 17 hit Ash?", "13 damage")


NUMBERS = {
    5: [([3, 4, 1, 4], "2d6 2d4", "Bystanders: 7; Infantry: 5 a PC, 10 in all")],
    6: [([3, 4, 3], "2d6 d3", "Rounds: 7; New foes: 3 a PC, 6 in all")],
    7: [([3, 4], "2d6", "Foes: 7 a PC, 14 in all")],
    10: [([4], "d4", "Heavy infantry: 4")],
    11: [
        ([6, 1, 2, face], "d6 2d4 d100", f"Rounds: 7; Assassins: 3 a PC, 6 in all; Poison: {poison}")
        for poison, faces in {
            "Fireblood": (1, 50),
            "Elderberry Toxin": (51, 80),
            "Ghoulshen Admixture": (81, 100),
        }.items()
        for face in faces
    ],
    15: [([2], "d4", "Guards: 2 a PC, 4 in all")],
}


@pytest.mark.parametrize("number", EVENTS)
def test_a_scenes_numbers(number):
    game = Battle(party=[HERO, {"name": "Bo"}])
    game.do("event", number=number, pcs=["ash", "bo"])
    if number not in NUMBERS:
        assert game.do("numbers") == []
    for faces, dice, text in NUMBERS.get(number, []):
        assert game.do("numbers", *faces)[0] == f"The scene's numbers: {text}"
        assert game.dice == dice


def test_numbers_can_come_with_the_event_and_one_be_rolled_afresh():
    game = Battle()
    game.do("event", 6, 3, 4, 1, numbers=True)
    game.do("numbers", 3, name="new foes")
    assert game.state.turn.scene.numbers == (7, 3)


@pytest.mark.parametrize("number", [6, 11, 18])
def test_armour_saves_an_ally_where_the_event_allows_it(number):
    game = scene(number, ally("a"))
    game.do("outcome", two(9), won=False)
    assert game["a"]["status"] == "ready"


@pytest.mark.parametrize(
    ("number", "won"), [(2, True), *((n, False) for n in (4, 6, 9, 11, 12, 14, 18, 19, 20))]
)
def test_nothing_happens_with_no_unit_here(number, won):
    game = scene(number, ally("a", at="rear"), foe("b", at="camp"))
    assert "no unit qualifies" in game.do("outcome", won=won)[1]
    assert (game.statuses("a b"), game.state.turn.frozen) == ("ready ready", ())


def test_siege_fire_finds_the_first_of_the_nearest_line_up_and_a_tie_is_asked():
    game = scene(3, ally("far", at="keep"), ally("a", at="rear"), ally("c", at="rear"), ally("d", at="camp"))
    game.do("outcome", "a", won=False)
    assert (list(game.asked[0].options), game.statuses("a c d")) == (["a", "d"], "destroyed ready ready")


def test_the_blaze_uses_the_locations_modifier_and_pathfinders():
    units = ally("a", "militia"), ally("c", "militia", advancements="pathfinders"), foe("b", "militia")
    game = scene(4, *units, places={"front": {"terrain": "difficult"}})
    game.do("outcome", two(9), two(9), "yes", two(10), won=False)
    assert game.statuses("a c b") == "destroyed ready ready"


def test_a_medics_failure_can_break_an_ally():
    game = scene(17, ally("a"), foe("b"), ally("c", at="keep"))
    game.do("outcome", 2, 2, won=False)
    assert (game.dice, game.figures("c", "status at")) == ("d2 d2", ("broken", "rear"))


def test_sure_morale_holds_against_no_mercy_for_one_turn():
    game = scene(5, ally("a"), foe("b", advancements="no-mercy"), engagements=[["a", "b"]])
    game.do("outcome", won=True)
    game.skip_to("melee")
    game.do("b attack", two(7), target="a", force=True)
    game.do("morale-check", units="a")
    assert game["a"]["status"] == "ready"
    game.end_turn()
    game.do("morale-check", two(7), "rear", units="a")
    assert game["a"]["status"] == "broken"


def test_frozen_allies_neither_go_nor_engage_but_do_flee():
    game = scene(9, ally("a"), ally("c"), foe("b"))
    game.do("outcome", won=False)
    game.skip_to("movement")
    game.refuses("cannot move this turn", "a move", to="rear")
    game.refuses("cannot move this turn", "a engage", target="b")
    assert game.report["up"] == "enemy"
    game.do("break", "rear", units="c")
    assert game["c"]["at"] == "rear"
    game.end_turn()
    assert game.state.turn.frozen == ()


def test_the_sure_kill_is_offered_before_each_allied_attack_until_used():
    archers = [ally(name, "archers") for name in ("a", "c", "d", "e")]
    game = scene(13, *archers, foe("b", "archers"), foe("boss", boss=True), foe("last"))
    game.do("outcome", won=True)
    game.do("next")
    game.do("a shoot", two(6), target="boss")
    game.do("b shoot", two(6), target="a")
    game.do("c shoot", "no", two(6), target="b")
    game.do("d shoot", "yes", target="b")
    game.do("e shoot", two(6), target="last")
    assert game.statuses("b boss last") == "destroyed ready ready"


@pytest.mark.parametrize("number", [1, 13, 19])
def test_a_boon_ends_with_the_turn(number):
    game = scene(number)
    game.do("outcome", won=True)
    game.end_turn()
    assert game.asked[0].needed == (16 if number == 19 else 17)
    assert (game.state.turn.rerolls, game.state.turn.sure_kills, game.state.turn.bonuses) == (0, 0, ())


def plain(text):
    return [([], "", text)]


def saved(answers, dice, cost, *fate):
    return [(["passed"], "", ""), (["failed", *answers], dice, cost, *fate)]


SPELLS = ["Channel Lightning", "Wall of Fire", "Web", "Heat Metal", "Hold Person", "Blindness"]
TWISTS = {
    "Duck": [([9, "no"], "d20", ""), ([9, "yes", 8, 2], "d20 2d8", "11 damage")],
    "Incoming": saved([1, 2, 6], "3d6", "alight, 9 damage"),
    "Allied Reinforcements": [
        ([1], "d2", "their current foes are slain"),
        ([2], "d2", "their current foes are put to flight"),
    ],
    "Dead Weight": [([3], "d3", "a companion is unconscious for 3 hours")],
    "Lost Weapon": plain("weapon gone; a magic one is unusable until repaired"),
    "Backstab": [([4], "d6", "7 damage")],
    "Lootin' Time": plain("one Carry Loot roll"),
    "Band of Brothers": plain("regains up to half of lost hp"),
    "Corpse Hazard": [(["failed", "passed"], "", "prone"), (["passed", "failed"], "", "drops what is held")],
    "Tide of Battle": saved([], "", "swept with the foe into dangerous ground"),
    "Crushing Intervention": saved([], "", "at 0 hp", "down"),
    "Selfless Protector": plain("a soldier will die to cancel the next attack that would bring them to 0 hp"),
    "World of Hurt": [([6], "d6", injury(6))],
    "Spoils of War": plain("one Valuables roll"),
    "Shaken Soul": saved([], "", "a serious madness: freezes up in a fight"),
    "Fearsome Charge": saved([13], "d20", injury(13)),
    "Extreme Terrain": [
        (["failed", 1, 2, 3, 4, 5, 6], "6d6", "21 damage"),
        (["passed", 1, 2, 3, 4, 5, 6], "6d6", "10 damage"),
    ],
    "Obscurement": plain("sight 20 ft, attacks miss 33% of the time, advantage to hide or escape"),
    "Snap Opportunity": [(["no"], "", ""), (["yes"], "", "one action against an exposed enemy notable")],
    "Sorcery": [
        *(([face, 21], "d6 d100", spell) for face, spell in enumerate(SPELLS, start=1)),
        ([3, 20], "d6 d100", "Web, a Dark & Dangerous Magic effect"),
    ],
}
ASKS = {1: "Does 13 hit", 2: "Luck (Dex)", 9: "Dex (Acrobatics)", 10: "Str (Athletics) or Dex (Acrobatics)"}
ASKS |= {11: "Luck (Dex)", 15: "Luck (Will)", 16: "Luck (Con)", 17: "Luck save", 19: "Dex check"}


@pytest.mark.parametrize(("number", "name"), list(enumerate(TWISTS, start=1)))
def test_the_table_of_twists(number, name):
    game = scene(7)
    check_each_way(game, TWISTS[name], "twist", number=number)
    assert game.do("twist", number, *TWISTS[name][0][0])[0].startswith(f"Sudden Twist: {name}")
    assert any(ASKS.get(number, "Sudden Twist") in each.title for each in game.asked)
    game.refuses("has had its Sudden Twist", "twist")


def test_the_protector_comes_once_a_battle_and_other_twists_repeat():
    game = scene(7)
    game.do("twist", 12)
    game.do("twist", 7, force=True)
    game.do("outcome", won=True)
    game.do("event", number=7)
    game.do("twist", 12, 7)
    assert game.state.turn.scene.twist == "lootin'-time"


def test_the_incapacitated():
    found = "will find a way back, left for dead", "left-for-dead"
    fates = [("dead", "dead"), *[("captured", "captured")] * 2, *[found] * 3]
    ways = [([face], "d6", *fate) for face, fate in enumerate(fates, start=1)]
    check_each_way(Battle(party=[HERO]), ways, "peril", name="incapacitated", pcs="ash")


def test_a_siege_weapon_aimed_at_a_pc():
    check_each_way(
        Battle(party=[HERO]), saved([], "", "at 0 hp", "down"), "peril", name="siege weapon", pcs="ash"
    )


@pytest.mark.parametrize(
    ("total", "faces", "dice", "cost"),
    [
        (2, [8], " d8", injury(8)),
        (3, [8], " d8", injury(8)),
        (4, [10], " d10", injury(16)),
        (5, [], "", "weapon or shield unusable until repaired"),
        (6, [], "", "a random class ability is spent"),
        (7, [5], " d6", "8 damage"),
        (8, [1, 2, 4], " d4 d4 d4", "7 damage"),
        (9, [], "", "−1 Reroll die"),
        (10, [], "", "−1 Luck"),
        (11, [], "", "one Valuables roll"),
        (12, [], "", "one Valuables roll"),
    ],
)
def test_the_table_of_attrition(total, faces, dice, cost):
    game = Battle(party=[HERO], play="units", phase="melee", house_rules={"attrition": True})
    game.do("next", 4, two(total), *faces, 1, 1, 1)
    assert (game.dice, game.costs()) == (f"d4 2d6{dice} 3d6", cost)


def test_attrition_draws_different_pcs_from_those_still_standing():
    game = Battle(party=[{"name": name} for name in "wxyz"], phase="melee", house_rules={"attrition": True})
    game.do("edit-pc", pc="w", fate="captured")
    game.do("next", 2, 3, 1, two(9), two(10), 1, 1, 1)
    assert [game.costs(pc) for pc in "wxyz"] == ["", "−1 Luck", "", "−1 Reroll die"]
