"""The words for machines, walls and gates."""

from battlemap.narration.grid.wording.combat import opening
from battlemap.narration.log import Words, say
from battlemap.narration.workings import pool_working, working
from battlemap.rules.core.events import Event
from battlemap.rules.grid.definitions.reasons import Why
from battlemap.rules.grid.model.geometry import feet
from battlemap.rules.grid.siege import events as e

_LEFT = {
    Why.DESTROYED: "It is destroyed",
    Why.ROUTING: "It is routing",
    Why.OFF_THE_WALL: "It is no longer on the wall",
    Why.CHOICE: "It costs nothing",
}


def words(event: Event) -> Words | None:
    match event:
        case e.Manned():
            note = (
                "It keeps its own speed"
                if event.speed is None
                else f"It now moves at {feet(event.speed)} a round"
            )
            return say(event.who, " captured " if event.captured else " manned ", event.machine, note=note)
        case e.Abandoned():
            return say(event.who, " abandoned ", event.machine, note=_LEFT.get(event.why.why, ""))
        case e.GateSwung(open=True):
            return say(event.gate, " opened", note="It blocks nobody")
        case e.GateSwung():
            return say(event.gate, " shut", note="It is a wall again")
        case e.MachineAttacked():
            return _attack(event)
        case e.Soaked():
            note = f"{event.ability} soaks {event.pool.total} damage, and is spent for this round"
            return say(note=note, workings=[pool_working("Damage", event.pool)])
        case e.Damaged():
            note, how = (
                f"{event.hp} hit points fall to {event.hp - event.lost}",
                pool_working("Damage", event.pool),
            )
            return say(note=note, workings=[how], badge=f"−{event.lost}", harmful=True)
        case e.WallFell():
            return say(event.wall, " fell", note="Its squares are rubble: difficult ground")
        case e.MachineDestroyed():
            return say(event.machine, " destroyed")
        case e.FellWithWall():
            return say(event.who, " fell with the wall")
    return None


def _attack(event: e.MachineAttacked) -> Words:
    face = event.throw.natural
    verdict = f"a natural {face}" if face in (1, 20) else "a hit" if event.hit else "a miss"
    return say(
        *opening(event.occasion),
        event.attacker,
        " hit " if event.hit else " missed ",
        event.target,
        note=f"{event.throw.total} against AC {event.ac}",
        workings=[working(event.throw, f" against AC {event.ac}: {verdict}")],
    )
