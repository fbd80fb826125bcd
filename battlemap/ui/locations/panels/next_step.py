"""What the bar under the map says and offers at each moment of a location battle."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from battlemap.drawing.locations.scene import look_of
from battlemap.drawing.tokens import TokenLook, plain_look
from battlemap.rules.core.names import mid_sentence, plural
from battlemap.rules.locations.model.book import Outcome
from battlemap.rules.locations.model.state import PARTY, Phase, Scene
from battlemap.rules.locations.spotlight.critical_events import EVENTS_A_TURN, challenge_result, next_planned
from battlemap.rules.locations.spotlight.scenes import counters, rounds_of
from battlemap.rules.locations.turns.activation import actions_left
from battlemap.ui.command_ids import PLAY_UNIT, SURVIVORS
from battlemap.ui.locations import command_ids as ids
from battlemap.ui.locations.commands.spotlight import decide
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.play import battle_forms
from battlemap.ui.play.action_bar import READY

# The commands that may have a button, in their order on the bar.
BUTTONS = (
    *(ids.SUCCESS, ids.FAILURE, ids.WON, ids.LOST, ids.DECLINED, ids.DEFIANCE),
    *(ids.FOE_DOWN, ids.TWIST, ids.AGAIN, ids.REWORD, ids.PICK_EVENT, ids.CONFRONT, ids.REROLL),
    *(ids.ACT, ids.MOVE, ids.HASTEN, ids.PASS, PLAY_UNIT),
)
_VERBS = {Phase.RANGED: "Shoot", Phase.MOVEMENT: "Engage", Phase.MELEE: "Attack"}
_HINTS = {Phase.RANGED: "click a target", Phase.MOVEMENT: "drag it", Phase.MELEE: "click an opponent"}
_VEILED = ("Only you see it yet", "Show the players")


@dataclass(frozen=True)
class NextStep:
    title: str
    status: str
    # The caption of the button for Space, and what it does; no button where the GM must decide.
    caption: str
    run: Callable[[], object]
    # Captions, by command id.
    buttons: dict[str, str]
    look: TokenLook | None = None


def next_step(gm_map: LocationMap) -> NextStep:
    view, order = gm_map.view, gm_map.game.ordering
    battle, turn = view.battle, view.battle.turn
    if not battle.started:
        return NextStep(*READY, "Start", order("start"), {})
    if battle.verdict:
        winner = view.sides.get(battle.verdict.winner or "")
        result = f"Victory to {mid_sentence(winner.name)}" if winner else "It is drawn"
        emblem = plain_look(winner, winner.emblem) if winner else None
        return NextStep("The battle is over", result, "Survivors", partial(gm_map.run, SURVIVORS), {}, emblem)
    if turn.phase is Phase.FINAL:
        return _in_final(gm_map)
    if turn.scene:
        return _in_scene(gm_map, turn.scene)
    offers = {ids.REROLL: "Reroll"} if battle.rewind else {}
    offers |= {ids.CONFRONT: "Final Confrontation"} if view.wiped_out else {}
    onward = ("End the turn" if turn.phase is battle.phases[-1] else "Next phase", order("next"))
    if turn.phase is not Phase.SPOTLIGHT:
        return _in_combat(gm_map, onward, offers)
    step = partial(NextStep, "Party Spotlight", buttons=offers, look=plain_look(view.sides[PARTY], "hero"))
    if turn.scenes and not turn.scenes[-1].settled and turn.scenes[-1].pcs:
        return step("The PCs have yet to roll", "Roll for them", order("tolls"))
    if len(turn.scenes) >= EVENTS_A_TURN:
        return step("Both events are played", *onward)
    status = f"Critical Event {len(turn.scenes) + 1} of {EVENTS_A_TURN} is next"
    caption = "Next event" if battle.queue or next_planned(battle) else "Roll the event"
    return step(
        status, caption, order("event", numbers=True, vet=True), buttons={ids.PICK_EVENT: "Pick…"} | offers
    )


def _in_final(gm_map: LocationMap) -> NextStep:
    battle, buttons = gm_map.battle, {ids.WON: "The party won", ids.LOST: "The enemy won"}
    step = partial(NextStep, buttons=buttons, look=plain_look(battle.sides[PARTY], "crown"))
    if not battle.climax or battle.turn.stage > len(battle.climax.stages):
        finish = partial(battle_forms.finish, gm_map, "Who won the battle?")
        return step("The Final Confrontation", "Play it, and record who won", "Decide…", finish)
    status, caption = ("Play it, and go on", "Next stage") if battle.turn.stage else _VEILED
    return step(battle.climax.foe, status, caption, gm_map.game.ordering("show-scene"))


def _in_scene(gm_map: LocationMap, scene: Scene) -> NextStep:
    event, result = gm_map.battle.book.events[scene.event], challenge_result(gm_map.planner.table, scene)
    look = plain_look(gm_map.view.sides[PARTY], event.icon)
    if scene.veiled:
        swaps = {ids.AGAIN: "Again", ids.REWORD: "Reword…", ids.PICK_EVENT: "Pick…"}
        return NextStep(event.name, *_VEILED, gm_map.game.ordering("show-scene"), swaps, look)
    buttons = {ids.SUCCESS: "Success", ids.FAILURE: "Failure"} if event.challenge and not result else {}
    buttons |= {ids.WON: "Won", ids.LOST: "Lost"}
    buttons |= {ids.DECLINED: "Declined"} if event.can_decline else {}
    buttons |= {ids.DEFIANCE: "In defiance"} if event.can_defy else {}
    buttons |= {ids.TWIST: "Twist", ids.AGAIN: "Again"}
    if result:
        del buttons[ids.WON if result is Outcome.WON else ids.LOST]
        record = partial(decide, gm_map, won=result.won)
        return NextStep("Challenge", f"It is {result}", f"Record: {result}", record, buttons, look)
    undecided = partial(gm_map.game.complain, "Record how the event went: W if it is won, L if it is lost")
    if event.challenge:
        tally = f"{scene.successes} of {event.challenge}, {scene.failures} failed"
        return NextStep("Challenge", tally, "", undecided, buttons, look)
    status = " · ".join(counters(gm_map.battle)) or "Play it, then record it"
    rounds = rounds_of(gm_map.battle)
    buttons |= {ids.FOE_DOWN: "Foe down"} if scene.foes else {}
    if rounds and scene.round < rounds:
        return NextStep(event.name, status, "Next round", partial(gm_map.run, ids.SCENE_ROUND), buttons, look)
    return NextStep(event.name, status, "", undecided, buttons, look)


def _in_combat(
    gm_map: LocationMap, onward: tuple[str, Callable[[], object]], offers: dict[str, str]
) -> NextStep:
    view, actor, phase = gm_map.view, gm_map.actor(), gm_map.phase
    buttons = {ids.ACT: _VERBS[phase]} if actor else {}
    buttons |= {ids.MOVE: "Move"} if actor and phase is Phase.MOVEMENT else {}
    buttons |= {ids.HASTEN: "Hasten"} if gm_map.plans_for(ids.HASTEN) else {}
    buttons |= ({ids.PASS: "Pass", PLAY_UNIT: "Auto-play"} if view.up else {}) | offers
    if actor:
        left = actions_left(gm_map.planner.table, actor)
        what = plural("move" if phase is Phase.MOVEMENT else "attack", left)
        return NextStep(
            actor.name, f"{left} {what}: {_HINTS[phase]}", *onward, buttons, look_of(view.units[actor.id])
        )
    if view.up:
        side = view.sides[view.up]
        return NextStep(
            f"{side.name} to act", "Click a gold-edged unit", *onward, buttons, plain_look(side, side.emblem)
        )
    status = f"No units left: {view.wiped_out[0].name}" if view.wiped_out else "Nobody is left to act"
    return NextStep(f"{phase.label} phase", status, *onward, buttons)
