"""What must hold whatever is played: seeded random orders, the GM's and forced ones among them."""

import random

import pytest

from battlemap.files.opening import open_to_play
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.questions import Roll
from battlemap.rules.locations.model.region import Terrain
from battlemap.rules.locations.model.state import Advancement
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.rulebook import RULES
from battlemap.rules.locations.turns import activation
from tests.rules.locations.support import PLACES, Battle, ally, foe, two
from tests.rules.retracing import assert_retraces, standing
from tests.support import order, story_orders

SIDES = ["party", "enemy"]
TYPES = ["militia", "infantry", "heavy-infantry", "archers", "cavalry", "scouts", "siege-battery", "dragon"]
PCS = ["Åsa", "Bo", "Cai"]


def recruit(rng, name):
    return rng.choice([ally, foe])(
        name,
        rng.choice(TYPES),
        rng.choice(PLACES[1:4]),
        advancements=rng.sample(list(Advancement), rng.randrange(3)),
        broken=rng.random() < 0.2,
    )


def house_rules(rng):
    rules = {key: rng.random() < 0.5 for key in ("stack_modifiers", "friendly_fire", "attrition")}
    return rules | {"first": rng.choice(["alternate", *SIDES]), "challenge_failures": rng.randint(1, 3)}


def battle(rng):
    return Battle(
        ally("a"),
        foe("b"),
        *(recruit(rng, f"u{n}") for n in range(14)),
        engagements=[["a", "b"]],
        party=[{"name": PCS[0], "unit": "a"}, {"name": PCS[1], "level": 2}],
        places={key: {"terrain": rng.choice(list(Terrain)[:4])} for key in PLACES},
        sides=[{"id": side, "dice": rng.choice(["app", "typed"])} for side in SIDES],
        house_rules=house_rules(rng),
        queue=[1],
        start=False,
    )


def any_orders(rng, state):
    """One of each kind, whether or not it makes sense now."""
    one, other = rng.choices([*state.units] or ["nobody"], k=2)
    at, pc, side, coin = rng.choice(PLACES), rng.choice(PCS), rng.choice(SIDES), rng.random() < 0.5
    edit = rng.choice(
        [
            {"side": side},
            {"status": rng.choice(["ready", "broken", "destroyed"])},
            {"type": rng.choice(TYPES), "armour": "none", "range": "any", "notes": "a\nb"},
            {"footing": rng.randint(-1, 1), "spent": [], "boss": coin},
            {"own_footing": rng.randint(-1, 1), "short_name": "X"},
        ]
    )
    test = rng.choice(["attack", "armour", "move", "morale"])
    return [
        *story_orders(rng, one, SIDES, {"at": at}, order("break", units=other)),
        *(order(verb) for verb in ("show-scene", "scene-round", "foes")),
        order("event", vet=True, numbers=True),
        order("plan-scenes", planned=[{"event": rng.randint(1, 20), "turn": 2, "at": at, "pcs": pc}]),
        order("climax", climax=rng.choice([None, {"foe": "The warlord", "at": at, "stages": "Last"}])),
        *(order(verb) for verb in ("start", "next", "numbers", "tolls", "reroll", "survivors", "play-on")),
        *(order(verb, unit=one, target=other) for verb in ("shoot", "attack", "engage", "hasten")),
        *(
            order(verb, units=[one, other])
            for verb in ("morale-check", "break", "rally", "separate", "advance")
        ),
        order("confront"),
        order("together", orders=[order("edit", unit=one, **edit), order("morale-check", units=other)]),
        order("deploy", units=[recruit(rng, "u1") | {"reserve": coin}]),
        order("arrange", units=[one, other], to=at),
        order("reserve", units=one, arrives=rng.randrange(4)),
        order("arrive", units=[*state.reserves] or one),
        order("add-location", location={"id": at}),
        order("remove-location", at=rng.choice([*state.region.locations] or PLACES)),
        order("route", between=rng.sample(PLACES, 2), remove=rng.random() < 0.2),
        order("chart", locations=[{"id": key} for key in PLACES], routes=[{"between": PLACES[1:3]}]),
        order("map", backdrop="city"),
        order("define", unit_type={"like": "archers", "name": "Infantry", "footing": rng.randint(-1, 1)}),
        order("play", play=rng.choice(["units", ["units", "spotlight"]])),
        order("title", name="Renamed"),
        order("side", side={"id": side, "emblem": "sun"}),
        order("portrait", units=one),
        order("move", unit=one, to=at, waive=coin),
        order("pass", side=side),
        order("event", at=at, again=coin, numbers=True),
        order("stage", at=at, draw=rng.randrange(3)),
        order("tally", success=coin),
        order("twist"),
        order("outcome", won=coin, bonus=rng.random() < 0.2, declined=rng.random() < 0.2),
        order("plan-events", queue=[rng.randint(1, 20)], struck=rng.sample(range(2, 21), 3)),
        order("peril", name=rng.choice(["incapacitated", "siege weapon", "attrition"]), pcs=pc),
        order("add-pc", pc={"name": pc, "at": at}),
        order("edit-pc", pc=pc, unit=one, fate="well"),
        order("remove-pc", pc=pc),
        order("destroy", units=one, save=coin),
        order("modify", units=one, name="Spell", test=test, amount=rng.randint(-9, 9), turns=1),
        order("lift", units=one, name="Spell"),
        order("remove", units=one),
        *[order("edit", unit=one, **edit)] * 3,
        order("place", unit=one, to=at, place=rng.randint(1, 3)),
        *[order("place", unit=one, engage=other)] * 3,
        order("reinforce", unit=recruit(rng, f"u{rng.randrange(24)}")),
        order(
            "location",
            at=at,
            terrain=rng.choice(list(Terrain)),
            cover=coin,
            routes={"front": "difficult"} if coin else {},
        ),
        order("points", event_points=rng.randrange(3), victory_points=0),
        order("house-rules", rules=house_rules(rng)),
        order("dice", sides={side: "app"}, gm="typed"),
        order("finish", winner=rng.choice([None, side])),
    ]


def sensible_order(rng, controller):
    state, view = controller.state, controller.view
    if not state.started or state.verdict:
        return order("play-on" if state.verdict else "start")
    if state.rewind and rng.random() < 0.5:
        return order("reroll")
    if state.turn.scene:
        won = state.turn.scene.event == "assume-command" or rng.random() < 0.5
        return rng.choice(
            [order("outcome", won=won, tolls=True), order("tally", success=won), order("twist")]
        )
    if state.turn.phase == "spotlight" and len(state.turn.scenes) < 2:
        return order("event", **rng.choice([{}, {}, {"number": 1}]))
    ready = [shown.unit for shown in view.units.values() if shown.up]
    if not ready or rng.random() < 0.1:
        return order("next")
    table, unit = LocationTable(state), rng.choice(ready)
    verb = {"ranged": "shoot", "movement": "engage", "melee": "attack"}[state.turn.phase]
    options = [order(verb, target=each) for each in activation.targets(table, unit)]
    options += [order("move", to=each) for each in activation.destinations(table, unit)]
    chosen = rng.choice(options) | {"unit": unit.id}
    # Whatever the view offers, the rules accept.
    controller.system.table(state, controller.read(chosen), None).run_stage()
    return chosen


def next_gesture(rng, controller, forcing):
    """Something to do to a controller."""
    luck, state = rng.random(), controller.state
    if luck < 0.05 or (state.turn.phase == "final-confrontation" and luck < 0.6):
        return lambda each: each.redo() if luck < 0.02 else each.undo()
    if controller.waiting:
        question = controller.waiting.question
        if not isinstance(question, Roll):
            choice = rng.choice(list(question.options))
            return lambda each: each.answer(choice)
        faces = tuple(rng.randint(1, sides) for sides in question.thrown)
        return lambda each: each.answer(faces if luck < 0.7 else None)
    data = sensible_order(rng, controller) if luck < 0.6 else rng.choice(any_orders(rng, state))
    force = forcing and rng.random() < 0.4
    return lambda each: each.give(each.read(data | {"force": force}))


def attempt(gesture, controller):
    before = controller.state, controller.position
    try:
        gesture(controller)
    except (Refusal, BadInput) as error:
        assert (controller.state, controller.position) == before
        # No order asks a question and then refuses.
        assert not controller.waiting or str(error) == "There is nothing to redo"
        return str(error)
    return None


def check_sound(controller):
    state = controller.state
    controller.system.check(state)
    for unit in state.units.values():
        assert -1 <= unit.footing <= 1
        assert unit.engaged or unit.footing == unit.own_footing
        assert len(set(unit.engaged)) == len(unit.engaged)
        for other in (state.units[key] for key in unit.engaged):
            assert unit.id in other.engaged
            assert (other.at, other.on_field, other.side != unit.side) == (unit.at, True, True)
    for hero in (hero for hero in state.party.values() if hero.unit):
        company = state.units[hero.unit]
        assert (company.at, company.side, company.on_field) == (hero.at, "party", True)
    lined_up = [key for line in controller.view.line_ups.values() for key in line]
    assert sorted(lined_up) == sorted(key for key, unit in state.units.items() if unit.on_field)
    assert len(set(state.turn.lost)) == len(state.turn.lost)
    assert not any(state.units[key].on_field for key in state.turn.lost)
    assert min(state.event_points, state.turn.rerolls, state.turn.sure_kills) >= 0


def test_the_random_player_knows_every_order():
    rng = random.Random(0)
    known = {each["do"] for each in any_orders(rng, battle(rng).state)}
    assert known == {kind.do for kind in RULES}


@pytest.mark.parametrize("seed", range(10))
def test_the_battle_stays_sound_and_undo_retraces_it(seed):
    rng = random.Random(seed)
    controller = battle(rng).controller
    states = [controller.state]
    for _ in range(300):
        position, line = controller.position, list(controller.line)
        attempt(next_gesture(rng, controller, forcing=seed % 2), controller)
        if controller.line != line:
            between = controller.line[position + 1 : controller.position]
            states[position + 1 :] = [*map(controller.store.state_at, between), controller.state]
        assert controller.state == states[controller.position]
        check_sound(controller)
    assert len(states) > 20
    assert_retraces(controller, states)


@pytest.mark.parametrize("seed", range(2))
def test_a_twin_reopened_after_every_step_stays_equal(seed, tmp_path):
    rng, path = random.Random(seed), tmp_path / "twin.battle"
    games = battle(rng), battle(random.Random(seed))
    for game in games:
        # Begin with a reroll in hand, which is the most that a state holds.
        game.do("start")
        game.do("event")
        game.do("outcome", won=True)
        game.do("destroy", two(12), two(2), units=["a", "b"])
    controller, file = games[0].controller, games[1].file
    file.save_as(path)
    file.close()
    held = waited = 0
    for _ in range(100):
        twin, file = open_to_play(path)
        assert standing(twin) == standing(controller)
        held, waited = held + bool(twin.state.rewind), waited + bool(twin.waiting)
        gesture = next_gesture(rng, controller, forcing=True)
        assert attempt(gesture, twin) == attempt(gesture, controller)
        assert twin.save_error is None
        file.close()
    twin, file = open_to_play(path)
    assert list(twin.log()) == list(controller.log())
    file.close()
    assert held and waited
