"""The words for Critical Events, and for what befalls the PCs."""

from battlemap.narration.log import Sum, Words, say
from battlemap.narration.workings import dice_working
from battlemap.rules.core.events import Change, Event
from battlemap.rules.core.names import capitalised, listing
from battlemap.rules.core.questions import Faces
from battlemap.rules.locations.model.book import Fate, Outcome
from battlemap.rules.locations.spotlight import events as e
from battlemap.rules.locations.spotlight.harm_to_pcs import FATES
from battlemap.rules.locations.spotlight.wording import consequence_text, number_text


def words(event: Event) -> Words | None:
    return _scenes(event) or _consequences(event) or _pcs(event)


def _scenes(event: Event) -> Words | None:
    match event:
        case e.EventDrawn():
            how = ["As the GM planned"] if event.queued else _table_roll(event.faces)
            return say(f"For the GM to vet: {event.event}", note=_billing(event.cast), workings=how)
        case e.SceneWentOn():
            joined = f"{event.new_foes} new foe{'s' * (event.new_foes != 1)}" * bool(event.new_foes)
            return say(
                f"Round {event.round} of {event.rounds} in the scene",
                note=joined,
                workings=[dice_working(event.dice)] if event.dice else (),
            )
        case e.SceneCounted():
            return say(f"Foes standing: {event.foes}")
        case e.ScenesPlanned():
            return say("The GM planned the events", note=f"{event.count} to come")
        case e.CriticalEventBegan():
            how = ["The next in the GM's queue"] if event.queued else _table_roll(event.faces)
            return say(f"Critical Event: {event.event}", note=_billing(event.cast), workings=how)
        case e.Restaged():
            return say(f"{event.event} was staged anew")
        case e.CastChosen():
            return say(note=_billing(event.cast))
        case e.NumbersRolled():
            shown = (f"{each.name}: {number_text(each, total, event.pcs)}" for each, total in event.totals)
            workings = [dice_working(throw, name) for name, throw in event.throws]
            return say("The scene's numbers", note="; ".join(shown), workings=workings)
        case e.Tallied():
            title = f"{'Success' if event.success else 'Failure'} {event.count} of {event.out_of}"
            return say(title, note=f"The Party Challenge is {event.result}" if event.result else "")
        case e.TwistCame():
            return say(f"Sudden Twist: {event.name}", note=event.scene, workings=_table_roll(event.faces))
        case e.CriticalEventEnded():
            verdict = "won in defiance" if event.outcome is Outcome.DEFIANCE else event.outcome
            return say(
                f"{event.event} is {verdict}",
                note=". ".join(filter(None, (_billing(event.cast), event.note))),
            )
        case e.LeftUnplayed():
            return say(f"{event.event} was left unplayed", note="It counts as lost")
        case e.EventsPlanned():
            title = "The events struck out" if event.struck_out else "The events queued"
            return say(title, note=listing(event.events) or "None")
    return None


def _table_roll(faces: Faces) -> list[str]:
    barred = [f"d20 ({face}) is struck out, or comes only once: rolled again" for face in faces[:-1]]
    return [*barred, Sum(faces[-1], "d20")] if faces else []


def _billing(cast: e.Cast) -> str:
    return " at ".join(part for part in (listing(pc.name for pc in cast.pcs), cast.place) if part)


def _consequences(event: Event) -> Words | None:
    match event:
        case e.BoonGranted():
            return say(event.event, note=capitalised(consequence_text(event.consequence)))
        case e.NobodyQualified():
            return say(
                f"{event.event}: no unit qualifies", note=capitalised(consequence_text(event.consequence))
            )
        case e.AllyAtRandom():
            return say(f"{event.event}: an ally at random")
        case e.FateRolled():
            workings = [dice_working(event.throw)]
            return say("The fate of ", event.who, note="1 is destroyed, 2 breaks", workings=workings)
        case e.Frozen():
            return say(event.who, " cannot move this turn", note=event.event)
        case e.Steeled():
            return say(event.who, " will pass all Morale checks this turn", note=event.event)
        case e.Picked():
            return say(note=listing(who.full_name for who in event.chosen))
    return None


def _pcs(event: Event) -> Words | None:
    match event:
        case e.AttritionCame():
            return say("Party attrition", workings=[dice_working(event.throw)])
        case e.Imperilled():
            return say(event.who, f": {event.source}")
        case e.Rolled():
            return say(workings=[dice_working(event.dice, event.what.label)])
        case e.SaveMade():
            return say(workings=[f"{event.save}: {'passed' if event.passed else 'failed'}"])
        case e.LevelAdded():
            return say(workings=[Sum(event.rolled + event.level, f"{event.rolled} + {event.level} (level)")])
        case e.Halved():
            return say(workings=["Halved, rounded down"])
        case e.Harmed():
            return say(note=capitalised(", ".join(event.costs)) or "Unharmed")
        case e.PcJoined():
            return say(event.who, " joined the party", note=f"Level {event.level}")
        case e.PcEdited():
            lines = [*map(_pc_change, event.changes), event.cost]
            return say(event.who, note=capitalised("; ".join(filter(None, lines))))
        case e.PcLeft():
            return say(event.who, " left the party")
        case e.RerollSpent():
            return say(event.who or "A PC", " spent a Reroll die", note=f"Again: {event.roll}")
    return None


def _pc_change(change: Change) -> str:
    match change.key:
        case "name":
            return f"was {change.before}"
        case "fate":
            return FATES[Fate(str(change.after))]
    return f"{'with' if change.key == 'unit' else change.key} {change.after}"
