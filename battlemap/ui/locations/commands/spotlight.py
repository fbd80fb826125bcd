"""The commands for Critical Events and the party."""

from collections.abc import Callable
from functools import partial

from battlemap.rules.locations.model.state import ENEMY, PARTY, Phase
from battlemap.ui.locations import command_ids as ids
from battlemap.ui.locations.forms import spotlight, story
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.play.battle_commands import set_up
from battlemap.ui.widgets.commands import Command, submenu
from battlemap.ui.widgets.forms import Form


def decide(gm_map: LocationMap, *, won: bool) -> None:
    """Record how the event, or the Final Confrontation, went for the party."""
    battle = gm_map.battle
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
        return None if gm_map.battle.turn.scene else "No event is being played"

    def no_outcome() -> str | None:
        return None if gm_map.phase is Phase.FINAL else no_scene()

    def no_spotlight() -> str | None:
        return None if gm_map.phase is Phase.SPOTLIGHT else "Events are played in the spotlight phase"

    def no_party() -> str | None:
        return None if gm_map.battle.party else "The party has no PCs yet"

    event, party = partial(Command, "Battle/event"), partial(Command, "Edit/party")
    in_scene, deciding = partial(event, why_not=no_scene), partial(event, why_not=no_outcome)
    tally = partial(in_scene, tip="Count one in the Party Challenge")
    order = game.ordering
    declined, defied = (
        order("outcome", tolls=True, won=False, declined=True),
        order("outcome", tolls=True, won=True, bonus=True),
    )
    again = order("event", again=True, numbers=True, vet=True)
    in_play = [
        tally(ids.SUCCESS, "Success", order("tally", success=True), "Y", icon="check"),
        tally(ids.FAILURE, "Failure", order("tally", success=False), "N", icon="cross"),
        deciding(ids.WON, "Won", partial(decide, gm_map, won=True), "W", "The party won it", "victory"),
        deciding(ids.LOST, "Lost", partial(decide, gm_map, won=False), "L", "The party lost it", "destroyed"),
        in_scene(ids.DECLINED, "Declined", declined, tip="The PCs will not try, which loses it", icon="run"),
        in_scene(
            ids.DEFIANCE,
            "Won in defiance",
            defied,
            tip="The PC stood in the open, and made the save",
            icon="banner",
        ),
        in_scene(
            ids.TWIST,
            "Sudden Twist",
            order("twist"),
            "T",
            "Sudden Twist: for the first natural 1 or 20 that a PC rolls",
            "twist",
        ),
        in_scene(ids.AGAIN, "Roll the event again", again, "R", "Roll another event in its place", "dice"),
        in_scene("event.numbers", "Roll the scene's numbers", order("numbers"), "Shift+R"),
        in_scene(ids.REWORD, "Its words, and how it went…", partial(story.scene_words, gm_map), icon="edit"),
        in_scene(ids.SCENE_ROUND, "The scene's next round", order("scene-round"), tip="Rolls any new foes"),
        in_scene(ids.FOE_DOWN, "A foe is down", order("foes", by=-1), "D", "Count one foe fewer", "minus"),
        in_scene(ids.STAGE, "Place and PCs…", partial(spotlight.stage, gm_map)),
        in_scene("event.pick-twist", "Pick a twist…", partial(spotlight.pick_twist, gm_map)),
    ]
    plan, peril = partial(spotlight.plan_events, gm_map), partial(spotlight.peril, gm_map)
    return [
        *submenu("This event", *in_play),
        event(ids.PICK_EVENT, "Pick an event…", partial(spotlight.pick_event, gm_map), why_not=no_spotlight),
        set_up(ids.PLAN_EVENTS, "Queue or strike out events…", plan, tip="Queue some, and strike out others"),
        party("party.show", "Show the party", show_party, "O"),
        party("party.edit-pc", "Edit a PC…", partial(spotlight.hero, gm_map), why_not=no_party),
        party("party.peril", "PCs incapacitated or in peril…", peril, "I", why_not=no_party),
    ]
