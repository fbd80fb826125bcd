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
from battlemap.ui.locations.command_ids import (
    ACT,
    AGAIN,
    CONFRONT,
    DECLINED,
    DEFIANCE,
    FAILURE,
    FOE_DOWN,
    HASTEN,
    LOST,
    MOVE,
    PASS,
    PICK_EVENT,
    REROLL,
    REWORD,
    SCENE_ROUND,
    SUCCESS,
    TWIST,
    WON,
)
from battlemap.ui.locations.commands.spotlight import decide
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.play import battle_forms

# The commands that may have a button, in their order on the bar.
BUTTONS = (
    *(SUCCESS, FAILURE, WON, LOST, DECLINED, DEFIANCE),
    *(FOE_DOWN, TWIST, AGAIN, REWORD, PICK_EVENT, CONFRONT, REROLL),
    *(ACT, MOVE, HASTEN, PASS, PLAY_UNIT),
)
_VERBS = {Phase.RANGED: "Shoot", Phase.MOVEMENT: "Engage", Phase.MELEE: "Attack"}
_HINTS = {Phase.RANGED: "click a target", Phase.MOVEMENT: "drag it", Phase.MELEE: "click an opponent"}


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
    view, order = gm_map.view, gm_map.game.order
    battle, turn = view.battle, view.battle.turn
    if not battle.started:
        return NextStep("Ready to begin", "Ctrl+D sets who rolls", "Start", partial(order, "start"), {})
    if battle.verdict:
        winner = view.sides.get(battle.verdict.winner or "")
        result = f"Victory to {mid_sentence(winner.name)}" if winner else "It is drawn"
        emblem = plain_look(winner, winner.emblem) if winner else None
        return NextStep("The battle is over", result, "Survivors", partial(gm_map.run, SURVIVORS), {}, emblem)
    if turn.phase is Phase.FINAL:
        finish = partial(battle_forms.finish, gm_map, "Who won the battle?")
        buttons = {WON: "The party won", LOST: "The enemy won"}
        if (climax := battle.climax) and turn.stage <= len(climax.stages):
            caption, status = (
                ("Next stage", "Play it, and go on")
                if turn.stage
                else ("Show the players", "Only you see it yet")
            )
            look = plain_look(view.sides[PARTY], "crown")
            return NextStep(climax.foe, status, caption, partial(order, "show-scene"), buttons, look)
        return NextStep(
            "The Final Confrontation",
            "Play it, and record who won",
            "Decide…",
            finish,
            buttons,
            plain_look(view.sides[PARTY], "crown"),
        )
    if turn.scene:
        return _in_scene(gm_map, turn.scene)
    offers = {REROLL: "Reroll"} if battle.rewind else {}
    offers |= {CONFRONT: "Final Confrontation"} if view.wiped_out else {}
    onward = ("End the turn" if turn.phase is battle.phases[-1] else "Next phase", partial(order, "next"))
    if turn.phase is not Phase.SPOTLIGHT:
        return _in_combat(gm_map, onward, offers)
    look, played = plain_look(view.sides[PARTY], "hero"), len(turn.scenes)
    if turn.scenes and not turn.scenes[-1].settled and turn.scenes[-1].pcs:
        return NextStep(
            "Party Spotlight",
            "The PCs have yet to roll",
            "Roll for them",
            partial(order, "tolls"),
            offers,
            look,
        )
    if played >= EVENTS_A_TURN:
        return NextStep("Party Spotlight", "Both events are played", *onward, offers, look)
    caption, status = (
        "Next event" if battle.queue or next_planned(battle) else "Roll the event",
        f"Critical Event {played + 1} of {EVENTS_A_TURN} is next",
    )
    return NextStep(
        "Party Spotlight",
        status,
        caption,
        partial(order, "event", numbers=True, vet=True),
        {PICK_EVENT: "Pick…"} | offers,
        look,
    )


def _in_scene(gm_map: LocationMap, scene: Scene) -> NextStep:
    event, result = gm_map.view.battle.book.events[scene.event], challenge_result(gm_map.planner.table, scene)
    look = plain_look(gm_map.view.sides[PARTY], event.icon)
    if scene.veiled:
        swaps = {AGAIN: "Again", REWORD: "Reword…", PICK_EVENT: "Pick…"}
        return NextStep(
            event.name,
            "Only you see it yet",
            "Show the players",
            partial(gm_map.game.order, "show-scene"),
            swaps,
            look,
        )
    buttons = {SUCCESS: "Success", FAILURE: "Failure"} if event.challenge and not result else {}
    buttons |= {WON: "Won", LOST: "Lost"}
    buttons |= {DECLINED: "Declined"} if event.can_decline else {}
    buttons |= {DEFIANCE: "In defiance"} if event.can_defy else {}
    buttons |= {TWIST: "Twist", AGAIN: "Again"}
    if result:
        del buttons[WON if result is Outcome.WON else LOST]
        return NextStep(
            "Challenge",
            f"It is {result}",
            f"Record: {result}",
            partial(decide, gm_map, won=result.won),
            buttons,
            look,
        )
    undecided = partial(gm_map.game.complain, "Record how the event went: W if it is won, L if it is lost")
    if event.challenge:
        tally = f"{scene.successes} of {event.challenge}, {scene.failures} failed"
        return NextStep("Challenge", tally, "", undecided, buttons, look)
    status, rounds = (
        " · ".join(counters(gm_map.view.battle)) or "Play it, then record it",
        rounds_of(gm_map.view.battle),
    )
    buttons |= {FOE_DOWN: "Foe down"} if scene.foes else {}
    if rounds and scene.round < rounds:
        return NextStep(event.name, status, "Next round", partial(gm_map.run, SCENE_ROUND), buttons, look)
    return NextStep(event.name, status, "", undecided, buttons, look)


def _in_combat(
    gm_map: LocationMap, onward: tuple[str, Callable[[], object]], offers: dict[str, str]
) -> NextStep:
    view, actor, phase = gm_map.view, gm_map.actor(), gm_map.phase
    buttons = {ACT: _VERBS[phase]} if actor else {}
    buttons |= {MOVE: "Move"} if actor and phase is Phase.MOVEMENT else {}
    buttons |= {HASTEN: "Hasten"} if gm_map.plans_for(HASTEN) else {}
    buttons |= ({PASS: "Pass", PLAY_UNIT: "Auto-play"} if view.up else {}) | offers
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
