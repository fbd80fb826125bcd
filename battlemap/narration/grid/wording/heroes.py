"""The words for heroes' turns, deeds and fates."""

from battlemap.narration.log import Importance, Share, Sum, Weight, Words, say
from battlemap.narration.wordings import Wordings
from battlemap.narration.workings import working
from battlemap.rules.grid.heroes import events as e
from battlemap.rules.grid.model.geometry import feet

words = Wordings(feet=feet)
words.add(e.LeftUnit, "{who} left {unit}", icon="hero", players=Share.FIGURES)
words.add(
    e.Heartened, "{who} spoke to {target}", icon="rally", importance=Importance.BLOW, players=Share.FIGURES
)
words.add(e.HeroEscaped, "{who} escaped the ruin of {unit}", icon="run", players=Share.FIGURES)
words.add(e.HeroMoved, "{who} moved {cost:feet}", icon="move", players=Share.FIGURES)
words.add(e.CameBack, "{who} ran back to {unit}", icon="run", players=Share.FIGURES)
words.add(
    e.StayedOut, "{who} did not get back to {unit}", icon="hero", weight=Weight.RESULT, players=Share.FIGURES
)
words.add(e.JoinedUnit, "{who} {leads:took command of|joined} {unit}", icon="hero", players=Share.FIGURES)


@words.of(e.Sallied, icon="run", players=Share.FIGURES)
def _sallied(event: e.Sallied) -> Words:
    went = f"dashed {feet(event.cost)} out from" if event.cost else "stepped out of"
    return say(event.who, f" {went} ", event.unit)


@words.of(e.ChoseToFlee, icon="run", players=Share.FIGURES)
def _chose_to_flee(event: e.ChoseToFlee) -> Words:
    if event.stands:
        return say(event.who, " stood fast as ", event.unit, " ran")
    return say(event.who, " fled with ", event.unit)


@words.of(e.Fought, icon="attack", importance=Importance.BLOW, players=Share.FIGURES)
def _fought(event: e.Fought) -> Words:
    sums = [Sum(f"A wound of {event.damage * event.times}", f"{event.damage} damage × {event.times}")]
    helped = [f"{each.source} counts as {each.amount} more damage" for each in event.helped]
    verb = " fought " if event.melee else " shot at "
    return say(
        event.who,
        verb,
        event.target,
        note=f"{event.damage} damage",
        workings=[*sums * (event.times > 1), *helped],
    )


@words.of(e.StuntTried, icon="hero", importance=Importance.BLOW, players=Share.FIGURES)
def _stunt_tried(event: e.StuntTried) -> Words:
    verb = "pulled off" if event.throw.total >= event.dc else "failed at"
    what = f": {event.what}" if event.what else ""
    against = f" against DC {event.dc}"
    workings = [working(event.throw, against)]
    return say(event.who, f" {verb} a stunt{what}", note=f"{event.throw.total}{against}", workings=workings)
