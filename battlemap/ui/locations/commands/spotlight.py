"""The commands for Critical Events and the party."""

from collections.abc import Callable
from functools import partial

from battlemap.rules.locations.model.state import ENEMY, PARTY, Phase
from battlemap.ui.command_ids import ADD_PARTY
from battlemap.ui.locations.command_ids import (
    ADD_PC,
    AGAIN,
    DECLINED,
    DEFIANCE,
    FAILURE,
    FOE_DOWN,
    LOST,
    PICK_EVENT,
    PLAN_EVENTS,
    REWORD,
    SCENE_ROUND,
    STAGE,
    SUCCESS,
    TWIST,
    WON,
)
from battlemap.ui.locations.forms import spotlight, story
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.widgets.commands import Command, submenu
from battlemap.ui.widgets.forms import Form


def decide(gm_map: LocationMap, *, won: bool) -> None:
    """Record how the event, or the Final Confrontation, went for the party."""
    battle = gm_map.view.battle
    if gm_map.phase is Phase.FINAL:
        gm_map.game.order("finish", winner=PARTY if won else ENEMY)
    elif (
        not won and (scene := battle.turn.scene) and (question := battle.book.events[scene.event].ask_if_lost)
    ):
        form = Form(gm_map.canvas, f"{battle.book.events[scene.event].name} is lost", question)
        form.text("note", "For the log")
        form.offer("Record it", lambda values: gm_map.game.submit("outcome", won=False, tolls=True, **values))
    else:
        gm_map.game.order("outcome", won=won, tolls=True)


def spotlight_commands(gm_map: LocationMap, show_party: Callable[[], object]) -> list[Command]:
    game = gm_map.game

    def no_scene() -> str | None:
        return None if gm_map.view.battle.turn.scene else "No event is being played"

    def in_scene(
        id_: str, label: str, run: Callable[[], object], keys: str, tip: str, icon: str = ""
    ) -> Command:
        return Command("Battle/event", id_, label, run, keys, tip, icon, no_scene)

    def no_outcome() -> str | None:
        return None if gm_map.phase is Phase.FINAL else no_scene()

    def no_spotlight() -> str | None:
        return None if gm_map.phase is Phase.SPOTLIGHT else "Events are played in the spotlight phase"

    def no_party() -> str | None:
        return None if gm_map.view.battle.party else "The party has no PCs yet"

    outcome = partial(game.order, "outcome", tolls=True)
    in_play = [
        in_scene(
            SUCCESS,
            "Success",
            partial(game.order, "tally", success=True),
            "Y",
            "Count one in the Party Challenge",
            "check",
        ),
        in_scene(
            FAILURE,
            "Failure",
            partial(game.order, "tally", success=False),
            "N",
            "Count one in the Party Challenge",
            "cross",
        ),
        Command(
            "Battle/event",
            WON,
            "Won",
            partial(decide, gm_map, won=True),
            "W",
            "The party won it",
            "victory",
            no_outcome,
        ),
        Command(
            "Battle/event",
            LOST,
            "Lost",
            partial(decide, gm_map, won=False),
            "L",
            "The party lost it",
            "destroyed",
            no_outcome,
        ),
        in_scene(
            DECLINED,
            "Declined",
            partial(outcome, won=False, declined=True),
            "",
            "The PCs will not try, which loses it",
            "run",
        ),
        in_scene(
            DEFIANCE,
            "Won in defiance",
            partial(outcome, won=True, bonus=True),
            "",
            "The PC stood in the open, and made the save",
            "banner",
        ),
        in_scene(
            TWIST,
            "Sudden Twist",
            partial(game.order, "twist"),
            "T",
            "Sudden Twist: for the first natural 1 or 20 that a PC rolls",
            "twist",
        ),
        in_scene(
            AGAIN,
            "Roll the event again",
            partial(game.order, "event", again=True, numbers=True, vet=True),
            "R",
            "Roll another event in its place",
            "dice",
        ),
        in_scene("event.numbers", "Roll the scene's numbers", partial(game.order, "numbers"), "Shift+R", ""),
        in_scene(REWORD, "Its words, and how it went…", partial(story.scene_words, gm_map), "", "", "edit"),
        in_scene(
            SCENE_ROUND,
            "The scene's next round",
            partial(game.order, "scene-round"),
            "",
            "Rolls any new foes",
        ),
        in_scene(
            FOE_DOWN, "A foe is down", partial(game.order, "foes", by=-1), "D", "Count one foe fewer", "minus"
        ),
        in_scene(STAGE, "Place and PCs…", partial(spotlight.stage, gm_map), "", ""),
        in_scene("event.pick-twist", "Pick a twist…", partial(spotlight.pick_twist, gm_map), "", ""),
    ]
    return [
        *submenu("This event", *in_play),
        Command(
            "Battle/event",
            PICK_EVENT,
            "Pick an event…",
            partial(spotlight.pick_event, gm_map),
            why_not=no_spotlight,
        ),
        Command(
            "Battle/set-up",
            PLAN_EVENTS,
            "Queue or strike out events…",
            partial(spotlight.plan_events, gm_map),
            tip="Queue some, and strike out others",
        ),
        Command("Edit/party", "party.show", "Show the party", show_party, "O"),
        Command("Edit/party", ADD_PC, "Add a PC…", partial(spotlight.add_hero, gm_map)),
        Command("Edit/party", ADD_PARTY, "Add my party…", partial(spotlight.add_party, gm_map)),
        Command(
            "Edit/party", "party.edit-pc", "Edit a PC…", partial(spotlight.hero, gm_map), why_not=no_party
        ),
        Command(
            "Edit/party",
            "party.peril",
            "PCs incapacitated or in peril…",
            partial(spotlight.peril, gm_map),
            "I",
            why_not=no_party,
        ),
    ]
