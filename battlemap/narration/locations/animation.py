"""What the map shows of each event of a location battle."""

from battlemap.narration.log import Cue
from battlemap.rules.core.events import Event
from battlemap.rules.locations.combat import events as combat
from battlemap.rules.locations.combat.attack_modifiers import Result
from battlemap.rules.locations.model.state import Test
from battlemap.rules.locations.movement import events as movement


def cues(event: Event) -> list[Cue]:
    match event:
        case movement.Relocated():
            return [Cue("move", event.who.id)]
        case combat.Attacked():
            return [Cue("shot" if event.ranged else "strike", event.attacker.id, event.target.id)]
        case combat.Destroyed():
            return [Cue("loss", event.who.id, text="Destroyed")]
        case combat.AttackRolled(result=Result.NOTHING):
            return [Cue("word", event.target.id, text="No effect")]
        case combat.Checked(test=Test.ARMOUR, passed=True):
            return [Cue("word", event.who.id, text="Holds")]
        case combat.Fled() if event.to:
            return [Cue("word", event.who.id, text="Breaks!")]
        case combat.AmbushSprung():
            return [Cue("word", event.who.id, text="Ambush!")]
        case movement.Stalled():
            return [Cue("word", event.who.id, text="Stalled")]
    return []
