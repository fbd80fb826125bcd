"""What the autopilot does in a grid battle. It plays `a`, which is listed first and so is up."""

import pytest

from battlemap.rules.grid.model.geometry import Arc, arc_of, squares_apart
from battlemap.tactics.driver import Driver
from battlemap.tactics.pilot import EVERYTHING, Halt, Remit, pilot_for
from battlemap.tactics.playout import rehearse
from tests.support import Game, patch, unit

RIDERS = {"types": "cavalry", "speed": 600}
BOWS = {"types": "skirmisher"}
STILL = {"stance": "hold"}


def me(x=10, y=20, **keys):
    return unit("a", "blue", x, y, **{"facing": "east"} | keys)


def foe(x, y, name="b", **keys):
    return unit(name, "red", x, y, **{"facing": "west"} | keys)


def wall(x, side="red", top=2, sections=8, **keys):
    """Across the map from north to south, facing west."""
    place = {"at": [x, top], "facing": "west", "sections": sections}
    return {"id": "wall", "template": "palisade", "side": side} | place | keys


def misses(roll):
    return tuple(min(3, sides) for sides in roll.thrown)


def turn(game):
    """The orders of the active unit's turn, if every attack misses."""
    remit = Remit(game.state.turn.active)
    steps = Driver(game.controller, pilot_for("grid"), remit, rolls=misses).play()
    return [step.order for step in steps if not isinstance(step, Halt)]


def verbs(game):
    return [order.do for order in turn(game)]


def play(game, rounds):
    list(Driver(game.controller, pilot_for("grid"), EVERYTHING, rounds).play())
    return "\n".join(entry.title for entry in game.controller.log())


def at(game, key="a"):
    return game.state.units[key].at


def test_it_charges_a_flank_and_turns_to_face():
    game = Game(me(), foe(22, 20))
    assert verbs(game) == ["charge", "face", "end"]
    a, b = game.state.units.values()
    assert (arc_of(a.at, b.at, b.facing), arc_of(b.at, a.at, a.facing)) == (Arc.SIDE, Arc.FRONT)


def test_a_long_march_goes_straight_unless_something_bars_the_way():
    def after_a_turn(*terrain):
        game = Game(me(), foe(180, 20), map={"width": 200, "height": 100}, terrain=list(terrain))
        turn(game)
        return at(game)

    assert after_a_turn() == (25, 20)
    assert after_a_turn(patch(60, 0, 62, 80, "impassable"))[1] > 30


def test_cavalry_keep_off_spear_points():
    gorge = [patch(0, 0, 59, 17, "impassable"), patch(0, 23, 59, 39, "impassable")]
    for types, charges in (("spear", False), ("infantry", True)):
        game = Game(
            me(**RIDERS), foe(30, 20, types=types), terrain=gorge, sides=[{"id": "blue", "temper": "drilled"}]
        )
        assert ("charge" in verbs(game)) is charges


def test_it_picks_the_better_match_up():
    for spears, target in (("b", "c"), ("c", "b")):
        foes = [
            foe(30, y, name, types="spear" if name == spears else "infantry")
            for name, y in (("b", 6), ("c", 34))
        ]
        assert turn(Game(me(**RIDERS), *foes))[0].target == target


def test_in_an_even_melee_it_guards_but_it_finishes_off_the_weak():
    gorge = {"terrain": [patch(0, 0, 59, 17, "impassable"), patch(0, 23, 59, 39, "impassable")]}
    assert verbs(Game(me(), foe(15, 20), **gorge)) == ["guard", "end"]
    assert verbs(Game(me(), foe(15, 20, facing="east", current_br=3), **gorge))[0] == "attack"


def test_skirmishers_shoot_and_fall_back_out_of_reach():
    game = Game(me(20, 20, **BOWS), foe(36, 20))
    assert verbs(game)[:2] == ["attack", "move"]
    assert squares_apart(at(game), at(game, "b")) > 20


def test_skirmishers_shoot_from_height():
    game = Game(me(range=600, **BOWS), foe(52, 20), terrain=[patch(18, 28, 22, 32, height=60)])
    assert verbs(game)[:2] == ["move", "attack"]
    assert game.state.field[at(game)].height == 60


def test_skirmishers_leave_a_melee():
    game = Game(me(40, 20, speed=600, **BOWS), foe(45, 20, br=20))
    turn(game)
    assert "in-combat" not in game["a"]["conditions"]


def test_it_finds_the_ford():
    river = [patch(28, 0, 31, 39, "impassable"), patch(28, 32, 31, 39, "difficult")]
    game = Game(me(10, 5, stance="attack"), foe(45, 5, **STILL), terrain=river)
    assert "a closed with b" in play(game, 8)


def test_it_guards_a_bridge():
    river = [patch(20, 0, 25, 39, "impassable"), patch(20, 18, 25, 22)]
    game = Game(me(10, 12), foe(57, 20, **STILL), terrain=river)
    log = play(game, 3)
    assert 18 <= at(game)[0] <= 27 and at(game)[1] == 20 and "a stood guard" in log
    assert "a closed with b" in play(game, 12)


def test_it_goes_round_a_short_wall_and_breaches_a_long_one():
    around = play(Game(me(br=30), foe(50, 20, **STILL), machines=[wall(30, top=15, sections=3)]), 6)
    assert "a closed with b" in around and "Palisade" not in around
    through = play(Game(me(br=30, siege_damage="4d6"), foe(50, 20, **STILL), machines=[wall(30)]), 14)
    assert through.count(" fell\n") == 1 and "a closed with b" in through


@pytest.mark.parametrize(("template", "deed"), [("ram", " fell\n"), ("siege tower", "climbed and took")])
def test_it_takes_an_engine_to_the_wall_and_then_leaves_it(template, deed):
    machines = [wall(30), {"id": "engine", "template": template, "at": [10, 26]}]
    log = play(Game(me(br=30), foe(54, 20, **STILL), machines=machines), 14)
    assert log.index("a manned") < log.index(deed) < log.index("a abandoned") < log.index("a closed with b")


def test_it_mans_and_fires_a_machine_with_its_ability():
    game = Game(me(), foe(40, 20, speed=0), machines=[{"id": "bolt", "template": "ballista", "at": [14, 20]}])
    assert verbs(game)[0] == "man"
    game.end()
    fire = next(order for order in turn(game) if order.do == "fire")
    assert (fire.target, list(fire.use)) == ("b", ["quick-load"])


def test_defenders_man_their_wall_and_do_not_sally():
    game = Game(me(42, 20, facing="west"), foe(8, 20, **STILL), machines=[wall(30, "blue")])
    play(game, 5)
    assert "on-the-wall" in game["a"]["conditions"]


def test_it_rallies_a_friend_and_saves_what_it_does_not_need():
    leader = {"commander": {"abilities": ["rally", "inspire"]}}
    for routing, used in ((True, ["rally"]), (False, [])):
        game = Game(me(5, 20, **leader, **STILL), unit("f", "blue", 5, 26, routing=routing), foe(57, 20))
        assert [order.ability for order in turn(game) if order.do == "use"] == used


def test_homebrew_is_used_once_a_turn_and_not_on_friends():
    burst = {"when": "chosen", "to": "others", "within": 100, "effects": [{"do": "casualties", "amount": 2}]}
    keys = {"abilities": [{"name": "Burst", "triggers": [burst]}]}
    units = (me(abilities="burst", **STILL), foe(18, 20))
    assert verbs(Game(*units, **keys)).count("use") == 1
    assert "use" not in verbs(Game(*units, unit("f", "blue", 10, 26), **keys))


def test_cavalry_ride_round_spikes():
    game = Game(
        me(**RIDERS, stance={"kind": "go-to", "at": [36, 20]}),
        unit("f", "blue", 24, 20, facing="west", abilities="spikes"),
        foe(57, 3),
    )
    turn(game)
    assert (at(game), game["a"]["br"]) == ((36, 20), 10)


def test_an_ambush_waits_for_its_moment():
    game = Game(me(hidden=True, stealth=30), foe(55, 20))
    turn(game)
    assert (at(game), game.state.units["a"].hidden) == ((10, 20), True)
    game.do("b place", to=[22, 20])
    game.do("b end", 10, 10)
    assert verbs(game)[0] == "charge" and "ambushing" in game["a"]["conditions"]


def test_it_knows_nothing_of_what_is_hidden_or_in_reserve():
    def first_order(*secret):
        game = Game(me(), foe(50, 20), *secret, rules={"spotting_range": 0})
        return pilot_for("grid").decide(game.state, Remit("a")).order

    secrets = [
        foe(20, 20, "c", hidden=True, br=1),
        foe(28, 26, "c", hidden=True),
        foe(20, 20, "c", arrives=2),
    ]
    assert [first_order(secret) for secret in secrets] == [first_order()] * 3


def test_it_searches_for_an_enemy_that_it_cannot_see():
    game = Game(me(), foe(50, 8, hidden=True, stealth=-5, **STILL))
    play(game, 10)
    assert not game.state.units["b"].hidden


def test_a_reserve_at_the_gms_word_is_called_only_in_play_to_the_end():
    game = Game(me(), foe(50, 20, reserve=True))
    assert pilot_for("grid").decide(game.state, Remit()).order.do != "arrive"
    assert "b arrived" in play(game, 1)


def test_stances():
    far = (foe(28, 20), foe(50, 35, "c"))
    assert verbs(Game(me(**STILL), *far)) == ["guard", "end"]
    game = Game(me(stance={"kind": "go-to", "at": [12, 8]}), *far)
    turn(game)
    assert at(game) == (12, 8)
    game = Game(me(stance={"kind": "go-for", "target": "c"}), *far)
    assert "charge" not in verbs(game) and squares_apart(at(game), (50, 35)) == 25
    for stance, charges in (("attack", True), ("skirmish", False)):
        assert ("charge" in verbs(Game(me(stance=stance, br=4), foe(22, 20, br=40)))) is charges


def test_it_goes_for_a_machine_when_told_to():
    machines = [{"id": "bolt", "template": "ballista", "at": [26, 8], "side": "red"}]
    game = Game(me(stance={"kind": "go-for", "target": "bolt"}), foe(55, 35), machines=machines)
    assert [(order.do, getattr(order, "target", None)) for order in turn(game)][:2] == [
        ("move", None),
        ("attack", "bolt"),
    ]


def test_it_plays_for_the_objective():
    area = {"from": [8, 2], "to": [12, 5]}
    game = Game(me(), foe(26, 30), objective={"kind": "take", "side": "blue"} | area)
    turn(game)
    game.end()
    assert game.report["winner"] == "blue"
    game = Game(me(), foe(50, 20), objective={"kind": "hold", "side": "blue", "round": 5})
    assert verbs(game) == ["guard", "end"]
    foes = (foe(22, 8), foe(22, 32, "c"))
    for quarry in "bc":
        game = Game(me(), *foes, objective={"kind": "destroy", "side": "blue", "unit": quarry})
        assert turn(game)[0].target == quarry


def test_a_routing_unit_flees():
    game = Game(me(30, 20, routing=True), foe(38, 20), unit("f", "blue", 5, 5))
    assert verbs(game) == ["move", "end"] and squares_apart(at(game), (38, 20)) == 23


def test_a_suggestion_quotes_the_chance_that_aiming_shows_with_the_auras_of_other_units():
    aura = {
        "name": "Banner",
        "modifiers": [{"stat": "attack", "amount": 5, "to": "other-friends", "within": 900}],
    }
    units = unit("a", "blue", 20, 20, br=10, initiative=5, stance="attack"), unit("b", "red", 20, 15, br=10)
    game = Game(*units, unit("c", "blue", 40, 30, abilities=["Banner"]), abilities=[aura])
    pilot = pilot_for("grid")
    turn = rehearse(game.controller.system, pilot, game.state, pilot.decide(game.state, Remit("a")))
    assert [each.why[-12:] for each in turn.decisions if "%" in each.why] == ["(75% to hit)"]
