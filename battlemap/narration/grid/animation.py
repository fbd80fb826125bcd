"""What the map shows of each event of a grid battle."""

from battlemap.narration.log import Cue
from battlemap.rules.core.events import Event
from battlemap.rules.grid.abilities import events as abilities
from battlemap.rules.grid.combat import events as combat
from battlemap.rules.grid.combat.events import Result
from battlemap.rules.grid.derived.modifiers import Manner
from battlemap.rules.grid.effects import events as effects
from battlemap.rules.grid.heroes import events as heroes
from battlemap.rules.grid.magic import events as magic
from battlemap.rules.grid.model.areas import outlines
from battlemap.rules.grid.movement import events as movement
from battlemap.rules.grid.siege import events as siege


def cues(event: Event) -> list[Cue]:
    match event:
        case movement.Moved() if len(event.path) > 1:
            return [Cue("move", event.who.id, path=event.path)]
        case heroes.HeroMoved():
            return [Cue("move", event.who.id, path=event.path)]
        case heroes.Fought():
            return [Cue("strike" if event.melee else "shot", event.who.id, event.target.id)]
        case heroes.HeroStruck():
            return [Cue("loss", event.who.id, text=f"−{event.pool.total}")]
        case magic.SpellCast():
            return _spell(event)
        case effects.Hindered() if event.takes_hold and not event.fear:
            return [Cue("word", event.who.id, text="Held fast")]
        case combat.Attacked():
            return _blow(event, missed=not event.result.hit and event.result is not Result.EVEN)
        case siege.MachineAttacked():
            return _blow(event, missed=not event.hit)
        case combat.Suffered() if event.lost:
            return [Cue("loss", event.who.id, text=f"−{event.lost}")]
        case siege.Damaged():
            return [Cue("loss", event.machine.id, text=f"−{event.lost}")]
        case combat.Healed():
            return [Cue("gain", event.who.id, text=f"+{event.gained}")]
        case effects.DeadRaised():
            return [Cue("gain", event.who.id, text=f"+{event.pool.total}")]
        case siege.Soaked():
            return [Cue("word", event.machine.id, text="Soaked")]
        case combat.Routed():
            return [Cue("word", event.who.id, text="Routs!")]
        case combat.Spotted():
            return [Cue("word", event.who.id, text="Spotted!")]
        case combat.AmbushSprung():
            return [Cue("word", event.who.id, text="Ambush!")]
        case abilities.AbilityUsed():
            return [Cue("word", event.who.id, text=event.ability)]
    return []


def _spell(event: magic.SpellCast) -> list[Cue]:
    caster = event.who.id if event.who else ""
    if not event.area:
        return [Cue("shot", caster, event.target.id)] if event.target else []
    shapes = (tuple((round(x), round(y)) for x, y in corners) for corners in outlines(event.area))
    return [Cue("blast", caster, event.look, shape) for shape in shapes]


def _blow(event: combat.Attacked | siege.MachineAttacked, *, missed: bool) -> list[Cue]:
    blow = Cue("strike" if event.manner is Manner.MELEE else "shot", event.attacker.id, event.target.id)
    return [blow, Cue("word", event.target.id, text="Miss")] if missed else [blow]
