"""What must hold whatever is played: seeded random orders, the GM's and forced ones among them."""

import itertools
import random

import pytest

from battlemap.files.library import shipped
from battlemap.files.opening import open_to_play
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.questions import Choice
from battlemap.rules.grid.model.geometry import box_around, overlapping, shared_squares, squares_apart
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.movement.flight_and_charge import flight, nearest_charge, reach_of
from battlemap.rules.grid.rulebook import RULES
from battlemap.rules.grid.views.gm import view_of
from battlemap.rules.grid.views.secrets import known_to
from tests.rules.grid.random_abilities import invent
from tests.rules.retracing import assert_retraces, standing
from tests.support import Game, order, patch, story_orders, unit

SIDES = ["blue", "red", "green"]
FACINGS = ["north", "east", "south", "west"]
TYPES = ["infantry", "spear", "skirmisher", "cavalry"]
HOUSE_RULES = {
    "failed_attack": ["miss", "contest"],
    "leaving_melee": ["opportunity", "forbidden"],
    "flank_from": ["contact", "start"],
    "initiative_ties": ["unit", "army", "listed"],
    "ranged_retaliation": [True, False],
    "spear_retaliation": ["1d4", "2d6-1", "2d6/2"],
    "types_at_range": [True, False],
    "survivors": ["proportion", "table"],
    "scale": [1, 1, 2],
    "walls": ["solid", "porous"],
    "flight": ["away", "farthest"],
}
HOMEBREW = {"Knack": "unit", "Trick": "unit", "Cunning": "commander", "Gadget": "machine"}
READY_MADE = [name for name, each in shipped("machines").items() if each["kind"] != "wall"]


def abilities(rng, holder):
    built_in = [name for name, each in shipped("abilities").items() if each.get("holder", "unit") == holder]
    own = [name for name, whose in HOMEBREW.items() if whose == holder and rng.random() < 0.3]
    return rng.sample(built_in, rng.randint(0, 3)) + own


def machine(rng, name, **keys):
    return {"id": name, "template": rng.choice(READY_MADE), "abilities": abilities(rng, "machine")} | keys


def wall(rng, name, at, **keys):
    template = rng.choice(["palisade", "gate"])
    return machine(rng, name, template=template, at=at, hp=9, side=rng.choice(SIDES)) | keys


def recruit(rng, name, x, y):
    return unit(
        name,
        rng.choice(SIDES),
        x,
        y,
        creatures=[
            {"name": rng.choice(["Orc", "Scout", "Goblin", "Skeleton"]), "count": rng.randint(30, 120)}
            if rng.random() < 0.75
            else {"name": rng.choice(["Troll", "Mage", "Oni", "Treant"]), "count": rng.randint(1, 3)}
        ],
        types=rng.sample(TYPES, rng.randint(1, 2)),
        facing=rng.choice(FACINGS),
        flying=rng.random() < 0.2,
        commander=rng.random() < 0.8 and {"abilities": abilities(rng, "commander")},
        abilities=abilities(rng, "unit"),
        ladders=rng.random() < 0.4,
        hidden=rng.random() < 0.25,
        stealth=rng.choice([0, 15]),
        player=rng.choice(["", "Åsa"]),
        powers=["Burning hands"] * (rng.random() < 0.3),
    )


def hero(rng, name, **place):
    return {
        "id": name,
        "class": rng.choice(["wizard", "cleric", "druid", "paladin", "monk", "rogue", "sorcerer"]),
        "level": rng.choice([5, 17]),
        "hp": rng.choice([0, 12, 90]),
        "player": rng.choice(["", "Åsa"]),
        "abilities": abilities(rng, "commander"),
    } | place


def heros_order(rng, state):
    who = rng.choice([*state.turn.heroes * 6, *state.heroes] or ["nobody"])
    at = GridTable(state).hero(who).at if who in state.heroes else (9, 9)
    square = [at[0] + rng.randint(-5, 5), at[1] + rng.randint(-5, 5)]
    target = min(state.units.values(), key=lambda u: squares_apart(u.at, square) + rng.random() * 6).id
    spell = rng.choice([*state.spells.values()] or [None])
    whom = (
        rng.choice([*state.heroes])
        if spell and spell.takes_a_hero and state.heroes and rng.random() < 0.5
        else target
    )
    where = {"target": whom} if spell and spell.targeted else {"at": square}
    own = [state.spells[key] for key in state.heroes[who].features] if who in state.heroes else []
    use = [each.id for each in own if each.timing == "fight" and rng.random() < 0.7]
    sally = rng.choice([False, True, True, [at[0] + rng.randint(-9, 9), at[1] + rng.randint(-9, 9)]])
    return rng.choice(
        [
            *[order("cast", hero=who, spell=spell.id if spell else "web", sally=sally, **where)] * 5,
            *[order("fight", hero=who, target=target, damage=rng.randrange(40), sally=sally, use=use)] * 2,
            *(order(verb, hero=who, target=target, sally=sally) for verb in ("hearten", "challenge")),
            order("stunt", hero=who, dc=10, reward=[order("wound", units=target, amount="4d6")]),
            order("join", hero=who, unit=target, leads=rng.random() < 0.5),
            order("leave", hero=who),
            order(
                "drop-spell",
                caster=next((each.source for each in state.conditions if each.concentration), who),
            ),
            *(order("cast", hero=who, spell=each.id) for each in own if each.on_its_user),
            order("move", unit=who, to=square),
            *[order("end", unit=state.turn.active)] * 2,
            order("power", unit=state.turn.active, power="burning hands", at=square),
            order("power", unit=state.turn.active, power="fireball", at=square, slot=rng.randint(3, 4)),
            order("edit", unit=target, **rng.choice([{"hp": rng.randrange(120)}, {"rested": True}])),
        ]
    )


def duels_order(rng, state):
    duel = state.interlude and state.interlude.duel
    who = rng.choice([*(duel.heroes if duel else ()), *state.heroes] or ["nobody"])
    return rng.choice(
        [
            *[order("duel-damage", damage=rng.randrange(40))] * 3,
            *[order("duel-attack", hero=who, ends_round=rng.random() < 0.7)] * 3,
            order("duel-attack", power=rng.choice(["fire breath", "acid breath"])),
            *(order(verb, hero=who) for verb in ("duel-join", "duel-join", "duel-withdraw")),
            order("duel-slot", hero=who, slot=rng.randint(1, 3)),
            order("duel-heal", hero=rng.choice([who, None]), amount="2d8"),
            order(rng.choice(["duel-break-off", "duel-finish"])),
            order("interlude-end", fate=rng.choice([None, "captured"])),
        ]
    )


def house_rules(rng):
    return {key: rng.choice(values) for key, values in HOUSE_RULES.items()}


def battle(rng):
    places = itertools.product((4, 11, 16, 25), (7, 14))
    units = [recruit(rng, f"u{n}", x, y) for n, (x, y) in enumerate(places)]
    units[2]["bound_to"] = "u3"
    return Game(
        *units,
        recruit(rng, "u8", 11, 20) | rng.choice([{"arrives": 2}, {"reserve": True}]),
        heroes=[
            hero(rng, "h0", unit="u0", leads=True),
            hero(rng, "h1", unit="u3"),
            hero(rng, "h2", side=rng.choice(SIDES), at=[8, 4], arrives=rng.choice([None, 2])),
        ],
        abilities=[invent(rng, name, holder) for name, holder in HOMEBREW.items()],
        machines=[
            *(machine(rng, f"m{n}", guard=f"u{n}") for n in (0, 5, 8)),
            machine(rng, "spare", at=[20, 11]),
            wall(rng, "w0", [4, 12], side=units[1]["side"], guard="u1"),
            wall(rng, "w1", [25, 9], side=units[6]["side"], facing="south"),
            wall(rng, "w2", [21, 12], facing="west", sections=2),
        ],
        map={"width": 32, "height": 26},
        terrain=[patch(0, 9, 31, 11, "difficult"), patch(15, 22, 16, 22, "impassable")],
        sides=[{"id": side, "dice": rng.choice(["app", "typed"])} for side in SIDES],
        rules=house_rules(rng),
        start=None,
    )


def units_order(rng, state):
    table, mover = GridTable(state), state.units.get(state.turn.active) or next(iter(state.units.values()))
    reach, target = reach_of(table, mover), rng.choice(table.opponents(mover) or list(state.units.values()))
    square = flight(table, mover) if mover.routing else rng.choice([*reach.squares()] or [None])
    held = [state.book.abilities[each.id] for each in table.held_by(mover)]
    use = [each.name for each in held if each.chosen_with and rng.random() < 0.7]
    chosen = rng.choice([each for each in held if each.chosen] or [None])
    anyone, engine = rng.choice([*state.units]), rng.choice([*state.machines] or ["nothing"])
    verb, keys = rng.choice(
        [
            *[("attack", {"target": rng.choice([anyone, engine]), "use": use})] * 2,
            *[("fire", {"target": rng.choice([anyone, engine]), "use": use})] * (4 if mover.machine else 1),
            *[
                ("use", {"ability": chosen.name, "target": chosen.picking and anyone})
                for _ in "123"
                if chosen
            ],
            ("use", {"ability": "rally"}),
            ("man", {"machine": engine}),
            ("abandon", {}),
            ("hide", {}),
            ("pinpoint", {"target": rng.choice(state.lurking or [anyone])}),
            *[("move", {"to": square or (9, 9)}), ("attack", {"target": target.id}), ("end", {})] * 3,
            *[("charge", {"target": target.id, "to": nearest_charge(reach, target) or mover.at})] * 2,
            ("move", {"to": (rng.randrange(32), rng.randrange(26)), "via": [square or (9, 9)]}),
            ("face", {"to": rng.choice(FACINGS)}),
            ("guard", {}),
            ("disengage", {}),
        ]
    )
    return order(verb, unit=mover.id if rng.random() < 0.9 else target.id, **keys)


def gms_orders(rng, state):
    one, other = rng.choices([*state.units] or ["nobody"], k=2)
    square = [rng.randrange(32), rng.randrange(26)]
    edit = rng.choice(
        [
            {"current_br": rng.randrange(25)},
            {"side": rng.choice([*SIDES, "new"]), "guarding": True},
            {"status": rng.choice(["fighting", "routing", "fled", "destroyed", "reserve"])},
            {"abilities": abilities(rng, "unit"), "hidden": rng.random() < 0.5, "ambushing": True},
            {"br": rng.randint(1, 30), "dr": 14, "icon": "wolf", "notes": "a\nb"},
            {"speed": 250, "movement_left": 400, "acted": False},
        ]
    )
    stat = rng.choice(["modifier", "speed", "casualties", "morale"])
    engine, homebrew = rng.choice([*state.machines] or ["nothing"]), rng.choice([*HOMEBREW.items()])
    new, facing = f"m{rng.randrange(14)}", rng.choice(FACINGS)
    added = [
        machine(rng, new, at=square),
        machine(rng, new, guard=one),
        wall(rng, new, square, facing=facing),
    ]
    refit = [{"at": square}, {"facing": facing}, {"side": "red"}, {"current_hp": rng.choice([0, 5])}]
    aims = [{"kind": "hold", "round": 3}, {"kind": "take", "from": square, "to": [9, 9]}]
    aim = rng.choice([*aims, {"kind": "destroy", "unit": one}]) | {"side": rng.choice(SIDES)}
    ways = [{"by": [rng.randint(-4, 4), rng.randint(-4, 4)]}, {"turn": 1}, {"side": "red"}]
    ways += [{"hidden": rng.random() < 0.5}, {"reserve": rng.random() < 0.5, "arrives": rng.randrange(3)}]
    someone = rng.choice([*state.heroes] or ["nobody"])
    fate = rng.choice(
        [{"status": each} for each in ("fighting", "down", "captured", "dead")]
        + [{"current_hp": 3}, {"leads": True}]
    )
    return [
        order("add-hero", hero=hero(rng, f"h{rng.randrange(5)}", unit=one, leads=rng.random() < 0.5)),
        order("edit-hero", hero=someone, **fate),
        order("make-hero", piece=rng.choice([one, "hero"])),
        order(rng.choice(["remove", "arrive"]), units=someone),
        order(rng.choice(["heal", "wound"]), units=[someone, one], amount="3d6"),
        order("place", unit=someone, to=square),
        order("wound", units=one, amount=70),
        order("blast", at=square, size=40, damage="6d6", type="thunder", save="wisdom", dc=12),
        order(
            "dispel",
            at=next(
                (each.area.centres[0] for each in state.conditions if each.area and each.area.centres), square
            ),
        ),
        order(
            "define-spell",
            spell={"name": "Zap", "size": 10, "damage": "2d6", "recharge": 5},
            give=rng.choice([one, someone]),
        ),
        order("add-machine", machine=rng.choice(added)),
        order(
            "edit-machine", machine=engine, **rng.choice([*refit, {"abilities": abilities(rng, "machine")}])
        ),
        order("damage", machines=engine, amount="3d6"),
        order("gate", machine=engine, open=rng.random() < 0.5),
        order("marker", marker={"id": "hero", "secret": rng.random() < 0.5, "unit": one}),
        order("remove", units=rng.choice([engine, "hero"])),
        order("clear-hazard", at=next((each.box[:2] for each in state.conditions if each.box), square)),
        order("define", ability=invent(rng, *homebrew)),
        order("objective", objective=rng.choice([None, aim])),
        order("interlude", units=[one, other]),
        order("interlude-round"),
        order("interlude-end", fallen=one, casualties={other: "1d4"}),
        order("recount", unit=one, count=rng.randint(20, 300)),
        order("fit", **rng.choice([{}, {"levels": {"blue": rng.uniform(8, 20)}}, {"by_the_book": True}])),
        order("split", unit=one),
        order("merge", units=[one, other]),
        order("brigade", units=[one, other], name=rng.choice(["Van", "Van", ""])),
        order(
            "command",
            brigade="van",
            side=rng.choice(SIDES),
            order=rng.choice(["advance", "attack", "hold", "screen", "fall-back"]),
            to=square,
        ),
        *story_orders(
            rng, one, SIDES, {"from": [5, 5], "to": [20, 20]}, order("casualties", units=other, amount="1d6")
        ),
        order("break-ritual", units=one),
        order("arrive", units=[*state.units]),
        order("stance", units=one, stance=rng.choice([None, {"kind": "go-for", "target": other}])),
        order("start"),
        order("together", orders=[order("morale-check", units=one), order("rally", units=other)]),
        order("together", orders=[order("edit", unit=one, **edit), order("edit", unit=other, **edit)]),
        order("deploy", units=[recruit(rng, "copy", *square)], machines=[machine(rng, "m0", guard="copy")]),
        order("deploy", machines=[wall(rng, "w0", square, sections=2)], instead_of=engine),
        *[order("arrange", pieces=[one, other, *rng.choice([[], [engine]])], **rng.choice(ways))] * 3,
        order(
            "paint",
            along=[square, [9, 9]],
            **rng.choice([{"look": "water"}, {"look": "woods"}, {"height": 20}]),
        ),
        order("label", at=square, text="Here"),
        order("map", width=rng.randint(28, 36)),
        order("title", name="Renamed"),
        order("side", side={"id": rng.choice(SIDES), "emblem": "sun"}),
        order("remove-side", side="new"),
        order("portrait", units=one),
        order("casualties", units=[one, other], amount="1d6"),
        order("heal", units=one, amount="2d4"),
        order("morale-check", units=one, failure=rng.choice(["drop", "rout"])),
        *(order(verb, units=one) for verb in ("rout", "rally", "remove")),
        order("modify", units=one, name="Spell", stat=stat, amount=rng.randint(-9, 9), rounds=1),
        order("lift", units=[*state.units], name="Spell"),
        *[order("edit", unit=one, **edit)] * 3,
        order("place", unit=one, to=square),
        order("reinforce", unit=recruit(rng, f"u{rng.randrange(14)}", *square)),
        order("appoint", unit=one, commander={"charisma": 2, "abilities": abilities(rng, "commander")}),
        order("kill-commander", unit=one),
        order("move-commander", unit=one, to=other),
        order("reorder", unit=one, place=rng.randint(1, 9)),
        order("ally", alliances=rng.choice([[], [rng.sample(SIDES, 2)]])),
        order("house-rules", rules=house_rules(rng)),
        order("dice", sides={rng.choice(SIDES): "app"}, players={"Åsa": "typed"}, gm="typed"),
        order("finish", winner=rng.choice([None, *SIDES])),
    ]


def next_gesture(rng, controller, forcing):
    """Something to do to a controller."""
    state, luck = controller.state, rng.random()
    if luck < 0.06:
        return lambda each: each.undo() if luck < 0.04 else each.redo()
    if controller.waiting and isinstance(question := controller.waiting.question, Choice):
        choice = rng.choice(list(question.options))
        return lambda each: each.answer(choice)
    if controller.waiting:
        faces = tuple(rng.randint(1, sides) for sides in controller.waiting.question.thrown)
        return lambda each: each.answer(faces if luck < 0.7 else None)
    if not state.turn.round or state.verdict:
        data = order("play-on" if state.verdict else "start")
    elif state.interlude and state.interlude.duel and luck < 0.8:
        data = duels_order(rng, state)
    elif state.interlude and luck < 0.4:
        data = order("interlude-end")
    elif (
        state.units
        and luck < 0.7
        and (state.turn.active in state.heroes or (state.turn.heroes and luck < 0.3))
    ):
        data = heros_order(rng, state)
    else:
        data = (
            units_order(rng, state)
            if state.turn.active in state.units and luck < 0.7
            else rng.choice(gms_orders(rng, state))
        )
    force = forcing and rng.random() < 0.3
    return lambda each: each.give(each.read(data | {"force": force}))


def attempt(gesture, controller):
    before = controller.state, controller.position, controller.dice.thrown
    try:
        gesture(controller)
    except (Refusal, BadInput) as error:
        assert (controller.state, controller.position, controller.dice.thrown) == before
        # No order asks a question and then refuses.
        assert not controller.waiting or str(error) == "There is nothing to redo"
        return str(error)
    return None


def overlaps(state):
    present = [each for each in state.units.values() if each.on_field]
    return {(a.id, b.id) for a, b in itertools.combinations(present, 2) if overlapping(a.at, b.at)}


def charges(state):
    """The pairs that a charge lets overlap."""
    pair = state.turn.active, state.turn.through
    return {pair, pair[::-1]}


def trespasses(state):
    return {
        (each.id, section.id)
        for each, section in itertools.product(state.units.values(), state.machines.values())
        if each.on_field and section.blocks and shared_squares(box_around(each.at), section.box)
        if state.armies[each.side] != state.armies[section.side]
        or shared_squares(box_around(each.at), section.front)
    }


def changed_sides(before, state):
    stayed = before.units.keys() & state.units.keys()
    turned = any(before.units[key].side != state.units[key].side for key in stayed)
    return turned or before.alliances != state.alliances


def assert_sound(system, state):
    table = GridTable(state)
    for each in state.units.values():
        assert 0 <= each.raised <= each.br <= each.card.br + each.raised
        assert 0 <= each.fatal <= each.card.br - each.br + each.raised
        assert not (state.turn.round and each.secret and table.opponents(each))
    for each in state.heroes.values():
        commander = state.leader_of(state.units[each.unit]) if each.unit else None
        assert bool(commander and commander.id == each.id) == (state.leads(each) and each.fighting)
        assert not each.unit or state.units[each.unit].br
        assert each.fighting or not any(c.concentration and c.source == each.id for c in state.conditions)
    for each in state.machines.values():
        assert 0 <= each.hp <= each.full_hp
        if each.guard:
            assert each.hp and state.units[each.guard].br
    system.check(state)
    system.check(known_to(state, ["blue"]))


def test_the_random_player_knows_every_order():
    rng, game = random.Random(0), battle(random.Random(0))
    game.controller.begin(game.controller.roll)
    known = [
        *gms_orders(rng, game.state),
        *(units_order(rng, game.state) for _ in range(300)),
        *(heros_order(rng, game.state) for _ in range(300)),
        *(duels_order(rng, game.state) for _ in range(300)),
        order("play-on"),
    ]
    assert {each["do"] for each in known} == {kind.do for kind in RULES}


@pytest.mark.parametrize("seed", range(12))
def test_the_battle_stays_sound_and_undo_retraces_it(seed):
    rng = random.Random(seed)
    controller = battle(rng).controller
    states = [controller.state]
    for _ in range(250):
        before = controller.state
        gesture = next_gesture(rng, controller, forcing=seed % 2)
        position, line = controller.position, list(controller.line)
        attempt(gesture, controller)
        state = controller.state
        if controller.line != line:
            # Each beat that comes due is a step of its own.
            between = controller.line[position + 1 : controller.position]
            states[position + 1 :] = [*map(controller.store.state_at, between), state]
            overruled = any(e.title == "The GM overrules" for e in controller.lines(position + 1))
            assert overruled or overlaps(state) <= overlaps(before) | charges(before)
            assert overruled or changed_sides(before, state) or trespasses(state) <= trespasses(before)
        assert state == states[controller.position]
        assert_sound(controller.system, state)
        assert controller.view == view_of(state)
    assert len(states) > 40
    assert_retraces(controller, states)


@pytest.mark.parametrize("seed", range(3))
def test_a_twin_reopened_after_every_step_stays_equal(seed, tmp_path):
    rng, path = random.Random(seed), tmp_path / "twin.battle"
    controller = battle(rng).controller
    file = battle(random.Random(seed)).file
    file.save_as(path)
    file.close()
    for _ in range(100):
        twin, file = open_to_play(path)
        assert standing(twin) == standing(controller)
        gesture = next_gesture(rng, controller, forcing=True)
        assert attempt(gesture, twin) == attempt(gesture, controller)
        assert twin.save_error is None
        file.close()
    twin, file = open_to_play(path)
    assert list(twin.log()) == list(controller.log())
    file.close()
