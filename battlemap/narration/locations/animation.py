"""What the map shows of each event of a location battle."""

from battlemap.narration.log import Cue
from battlemap.rules.core.events import Event
from battlemap.rules.locations import events as e
from battlemap.rules.locations.combat.attack_modifiers import Result
from battlemap.rules.locations.model.state import Test


def cues(event: Event) -> list[Cue]:
    match event:
        case e.Relocated():
            return [Cue("move", event.who.id)]
        case e.Attacked():
            return [Cue("shot" if event.ranged else "strike", event.attacker.id, event.target.id)]
        case e.Destroyed():
            return [Cue("loss", event.who.id, text="Destroyed")]
        case e.AttackRolled(result=Result.NOTHING):
            return [Cue("word", event.target.id, text="No effect")]
        case e.Checked(test=Test.ARMOUR, passed=True):
            return [Cue("word", event.who.id, text="Holds")]
        case e.Fled() if event.to:
            return [Cue("word", event.who.id, text="Breaks!")]
        case e.AmbushSprung():
            return [Cue("word", event.who.id, text="Ambush!")]
        case e.Stalled():
            return [Cue("word", event.who.id, text="Stalled")]
    return []
