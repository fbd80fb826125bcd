"""The words for Critical Events, and for what befalls the PCs."""

from battlemap.narration.log import Importance, Share, Sum, Weight, Words, say
from battlemap.narration.wordings import Wordings
from battlemap.narration.workings import dice_working
from battlemap.rules.core.characters import Fate
from battlemap.rules.core.events import Change
from battlemap.rules.core.names import capitalised, listing, plural
from battlemap.rules.core.questions import Faces
from battlemap.rules.locations.model.book import Outcome
from battlemap.rules.locations.spotlight import events as e
from battlemap.rules.locations.spotlight.harm_to_pcs import FATES
from battlemap.rules.locations.spotlight.wording import consequence_text, number_text

words = Wordings(boon=lambda consequence: capitalised(consequence_text(consequence)))
words.add(e.SceneCounted, "Foes standing: {foes}")
words.add(e.ScenesPlanned, "The GM planned the events", "{count} to come")
words.add(e.Restaged, "{event} was staged anew")
words.add(
    e.LeftUnplayed,
    "{event} was left unplayed",
    "It counts as lost",
    icon="cross",
    importance=Importance.MOMENT,
    players=Share.NOTE,
    plain_to_see=True,
)
words.add(e.AllyAtRandom, "{event}: an ally at random", icon="dice")
words.add(e.Frozen, "{who} cannot move this turn", "{event}", icon="effect", players=Share.FIGURES)
words.add(
    e.Steeled, "{who} will pass all Morale checks this turn", "{event}", icon="rally", players=Share.FIGURES
)
words.add(e.Imperilled, "{who}: {source}", icon="hero", weight=Weight.RESULT, players=Share.NOTE)
words.add(e.PcJoined, "{who} joined the party", "Level {level}", icon="hero", players=Share.NOTE)
words.add(e.PcLeft, "{who} left the party", icon="hero", players=Share.NOTE)
words.add(e.BoonGranted, "{event}", "{consequence:boon}", icon="effect", players=Share.FIGURES)
words.add(
    e.NobodyQualified,
    "{event}: no unit qualifies",
    "{consequence:boon}",
    icon="effect",
    players=Share.FIGURES,
)
words.add(e.SaveMade, "", working="{save}: {passed:passed|failed}", importance=Importance.PART)
words.add(e.Halved, "", working="Halved, rounded down", importance=Importance.PART)


@words.of(e.EventDrawn, icon=lambda event: event.icon)
def _event_drawn(event: e.EventDrawn) -> Words:
    how = ["As the GM planned"] if event.queued else _table_roll(event.faces)
    return say(f"For the GM to vet: {event.event}", note=_who_and_where(event.cast), workings=how)


@words.of(
    e.CriticalEventBegan,
    icon=lambda event: event.icon,
    weight=Weight.HEADLINE,
    players=Share.NOTE,
    plain_to_see=True,
)
def _event_began(event: e.CriticalEventBegan) -> Words:
    how = ["The next in the GM's queue"] if event.queued else _table_roll(event.faces)
    return say(f"Critical Event: {event.event}", note=_who_and_where(event.cast), workings=how)


@words.of(e.SceneWentOn, icon="effect", players=Share.NOTE, plain_to_see=True)
def _scene_went_on(event: e.SceneWentOn) -> Words:
    joined = f"{event.new_foes} new {plural('foe', event.new_foes)}" if event.new_foes else ""
    workings = [dice_working(event.dice)] if event.dice else []
    return say(f"Round {event.round} of {event.rounds} in the scene", note=joined, workings=workings)


@words.of(e.CastChosen, importance=Importance.PART)
def _cast_chosen(event: e.CastChosen) -> Words:
    return say(note=_who_and_where(event.cast))


@words.of(e.NumbersRolled, icon="dice")
def _numbers_rolled(event: e.NumbersRolled) -> Words:
    shown = (f"{each.name}: {number_text(each, total, event.pcs)}" for each, total in event.totals)
    workings = [dice_working(throw, name) for name, throw in event.throws]
    return say("The scene's numbers", note="; ".join(shown), workings=workings)


@words.of(
    e.Tallied,
    icon=lambda event: "check" if event.success else "cross",
    weight=Weight.RESULT,
    players=Share.NOTE,
    plain_to_see=True,
)
def _tallied(event: e.Tallied) -> Words:
    title = f"{'Success' if event.success else 'Failure'} {event.count} of {event.out_of}"
    return say(title, note=f"The Party Challenge is {event.result}" if event.result else "")


@words.of(e.TwistCame, icon="twist", importance=Importance.MOMENT, players=Share.NOTE, plain_to_see=True)
def _twist_came(event: e.TwistCame) -> Words:
    return say(f"Sudden Twist: {event.name}", note=event.scene, workings=_table_roll(event.faces))


@words.of(
    e.CriticalEventEnded,
    icon=lambda event: "victory" if event.outcome.won else "cross",
    importance=Importance.VICTORY,
    players=Share.NOTE,
    plain_to_see=True,
)
def _event_ended(event: e.CriticalEventEnded) -> Words:
    verdict = "won in defiance" if event.outcome is Outcome.DEFIANCE else event.outcome
    note = ". ".join(filter(None, (_who_and_where(event.cast), event.note)))
    return say(f"{event.event} is {verdict}", note=note)


@words.of(e.EventsPlanned)
def _events_planned(event: e.EventsPlanned) -> Words:
    title = "The events struck out" if event.struck_out else "The events queued"
    return say(title, note=listing(event.events) or "None")


def _table_roll(faces: Faces) -> list[str]:
    barred = [f"d20 ({face}) is struck out, or comes only once: rolled again" for face in faces[:-1]]
    return [*barred, Sum(faces[-1], "d20")] if faces else []


def _who_and_where(cast: e.Cast) -> str:
    return " at ".join(part for part in (listing(pc.name for pc in cast.pcs), cast.place) if part)


@words.of(e.FateRolled, icon="dice")
def _fate_rolled(event: e.FateRolled) -> Words:
    workings = [dice_working(event.throw)]
    return say("The fate of ", event.who, note="1 is destroyed, 2 breaks", workings=workings)


@words.of(e.Picked, importance=Importance.PART, players=Share.NOTE)
def _picked(event: e.Picked) -> Words:
    return say(note=listing(who.full_name for who in event.chosen))


@words.of(e.AttritionCame, icon="hero", players=Share.NOTE)
def _attrition_came(event: e.AttritionCame) -> Words:
    return say("Party attrition", workings=[dice_working(event.throw)])


@words.of(e.Rolled, importance=Importance.PART)
def _rolled(event: e.Rolled) -> Words:
    return say(workings=[dice_working(event.dice, event.what.label)])


@words.of(e.LevelAdded, importance=Importance.PART)
def _level_added(event: e.LevelAdded) -> Words:
    return say(workings=[Sum(event.rolled + event.level, f"{event.rolled} + {event.level} (level)")])


@words.of(e.Harmed, importance=Importance.PART, players=Share.NOTE)
def _harmed(event: e.Harmed) -> Words:
    return say(note=capitalised(", ".join(event.costs)) or "Unharmed")


@words.of(e.RerollSpent, icon="dice", players=Share.TITLE)
def _reroll_spent(event: e.RerollSpent) -> Words:
    return say(event.who or "A PC", " spent a Reroll die", note=f"Again: {event.roll}")


@words.of(e.PcEdited, icon="hero", players=Share.NOTE)
def _pc_edited(event: e.PcEdited) -> Words:
    lines = [*map(_pc_change, event.changes), event.cost]
    return say(event.who, note=capitalised("; ".join(filter(None, lines))))


def _pc_change(change: Change) -> str:
    match change.key:
        case "name":
            return f"was {change.before}"
        case "fate":
            return FATES[Fate(str(change.after))]
    return f"{'with' if change.key == 'unit' else change.key} {change.after}"
