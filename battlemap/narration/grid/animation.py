"""What the map shows of each event of a grid battle."""

from battlemap.narration.log import Cue
from battlemap.rules.core.events import Event
from battlemap.rules.grid import events as e
from battlemap.rules.grid.combat.events import Result
from battlemap.rules.grid.derived.modifiers import Manner
from battlemap.rules.grid.model.areas import outlines

_CRIES = {e.Routed: "Routs!", e.Spotted: "Spotted!", e.AmbushSprung: "Ambush!"}


def cues(event: Event) -> list[Cue]:
    match event:
        case e.Moved() if len(event.path) > 1:
            return [Cue("move", event.who.id, path=event.path)]
        case e.HeroMoved():
            return [Cue("move", event.who.id, path=event.path)]
        case e.Sallied() | e.CameBack():
            return [Cue("dash", event.who.id, path=event.path, back=isinstance(event, e.CameBack))]
        case e.Fought():
            return [Cue("strike" if event.melee else "shot", event.who.id, event.target.id)]
        case e.FoeWounded():
            return [Cue("strike", event.who.id, event.foe.id)]
        case e.FoeAttacked():
            miss = [] if event.hit else [Cue("word", event.target.id, text="Miss")]
            return [Cue("strike", event.foe.id, event.target.id), *miss]
        case e.HeroStruck():
            return [Cue("loss", event.who.id, text=f"−{event.pool.total}")]
        case e.SpellCast():
            return _spell(event)
        case e.Hindered() if event.takes_hold and not event.fear:
            return [Cue("word", event.who.id, text="Held fast")]
        case e.Attacked():
            return _blow(event, missed=not event.result.hit and event.result is not Result.EVEN)
        case e.MachineAttacked():
            return _blow(event, missed=not event.hit)
        case e.Suffered() if event.wounded:
            before, left, whole = event.hp
            return [Cue("loss", event.who.id, text=f"−{before - left}" if whole else "Wounded")]
        case e.Suffered() if event.lost:
            return [Cue("loss", event.who.id, text=f"−{event.lost}")]
        case e.Damaged():
            return [Cue("loss", event.machine.id, text=f"−{event.lost}")]
        case e.Healed():
            gained = event.hp[1] - event.hp[0] if any(event.hp) else event.gained
            return [Cue("gain", event.who.id, text=f"+{gained}")]
        case e.DeadRaised():
            return [Cue("gain", event.who.id, text=f"+{event.pool.total}")]
        case e.Soaked():
            return [Cue("word", event.machine.id, text="Soaked")]
        case e.Routed() | e.Spotted() | e.AmbushSprung():
            return [Cue("word", event.who.id, text=_CRIES[type(event)])]
        case e.AbilityUsed():
            return [Cue("word", event.who.id, text=event.ability)]
    return []


def _spell(event: e.SpellCast) -> list[Cue]:
    caster = event.who.id if event.who else ""
    if not event.area:
        return [Cue("shot", caster, event.target.id)] if event.target else []
    shapes = (tuple((round(x), round(y)) for x, y in corners) for corners in outlines(event.area))
    return [Cue("blast", caster, event.look, shape) for shape in shapes]


def _blow(event: e.Attacked | e.MachineAttacked, *, missed: bool) -> list[Cue]:
    blow = Cue("strike" if event.manner is Manner.MELEE else "shot", event.attacker.id, event.target.id)
    return [blow, Cue("word", event.target.id, text="Miss")] if missed else [blow]
