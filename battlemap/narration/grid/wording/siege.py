"""The words for machines, walls and gates."""

from battlemap.narration.grid.wording.combat import attack_icon, opening
from battlemap.narration.log import Importance, Share, Weight, Words, say
from battlemap.narration.wordings import Wordings
from battlemap.narration.workings import pool_working, working
from battlemap.rules.grid.definitions.reasons import Why
from battlemap.rules.grid.model.geometry import feet
from battlemap.rules.grid.siege import events as e

_LEFT = {
    Why.DESTROYED: "It is destroyed",
    Why.ROUTING: "It is routing",
    Why.OFF_THE_WALL: "It is no longer on the wall",
    Why.CHOICE: "It costs nothing",
}

words = Wordings()
words.add(
    e.WallFell,
    "{wall} fell",
    "Its squares are rubble: difficult ground",
    icon="breach",
    importance=Importance.MOMENT,
    players=Share.FIGURES,
)
words.add(
    e.MachineDestroyed,
    "{machine} destroyed",
    icon="breach",
    importance=Importance.MOMENT,
    players=Share.FIGURES,
)
words.add(
    e.FellWithWall,
    "{who} fell with the wall",
    icon="breach",
    importance=Importance.MOMENT,
    players=Share.FIGURES,
)


@words.of(e.Manned, icon="machine", players=Share.FIGURES)
def _manned(event: e.Manned) -> Words:
    note = "It keeps its own speed" if event.speed is None else f"It now moves at {feet(event.speed)} a round"
    return say(event.who, " captured " if event.captured else " manned ", event.machine, note=note)


@words.of(e.Abandoned, icon="machine", players=Share.FIGURES)
def _abandoned(event: e.Abandoned) -> Words:
    return say(event.who, " abandoned ", event.machine, note=_LEFT.get(event.why.why, ""))


@words.of(e.GateSwung, icon="gate", weight=Weight.RESULT, players=Share.FIGURES)
def _gate_swung(event: e.GateSwung) -> Words:
    if event.open:
        return say(event.gate, " opened", note="It blocks nobody")
    return say(event.gate, " shut", note="It is a wall again")


@words.of(e.MachineAttacked, icon=attack_icon, importance=Importance.BLOW, players=Share.FIGURES)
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


@words.of(e.Soaked, importance=Importance.PART, players=Share.FIGURES)
def _soaked(event: e.Soaked) -> Words:
    note = f"{event.ability} soaks {event.pool.total} damage, and is spent for this round"
    return say(note=note, workings=[pool_working("Damage", event.pool)])


@words.of(e.Damaged, importance=Importance.PART, players=Share.FIGURES)
def _damaged(event: e.Damaged) -> Words:
    note = f"{event.hp} hit points fall to {event.hp - event.lost}"
    return say(note=note, workings=[pool_working("Damage", event.pool)], badge=f"−{event.lost}")
