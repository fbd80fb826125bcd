"""A location battle's sentences: one for an attack or an event, with all that came of it."""

from collections.abc import Sequence

from battlemap.narration.recaps import PERISHED
from battlemap.narration.story import Storyteller, Telling, listed, one_of, plain, the
from battlemap.rules.core.events import Event, Who
from battlemap.rules.locations import events as e
from battlemap.rules.locations.model.book import Outcome

_FATES = {
    e.Broke: "broke and ran",
    e.Destroyed: PERISHED,
    e.Arrived: "arrived",
    e.Rallied: "rallied",
    e.Recovered: "rallied",
}


class LocationStoryteller(Storyteller):
    fates = _FATES

    def tell(self, events: Sequence[Event]) -> Telling | None:
        match lead := events[0]:
            case e.Attacked():
                return self._attack(lead, events)
            case e.Engaged():
                return Telling([*the(lead.who), " closed with ", *the(lead.target)])
            case e.CriticalEventBegan():
                cast, place = listed([(pc,) for pc in lead.cast.pcs]), lead.cast.place
                return Telling(
                    [*cast, " faced " if cast else "", lead.event, f" at {place}" if place else ""]
                )
            case e.CriticalEventEnded():
                return _ending(lead)
            case e.Imperilled():
                costs = [cost for each in events if isinstance(each, e.Harmed) for cost in each.costs]
                if costs and any(each.hurt for each in events if isinstance(each, e.Harmed)):
                    return Telling([f"{lead.source} cost ", lead.who, f": {', '.join(costs)}"])
                # A note may be a reward, and a peril's name need not fit into a sentence.
                what = f": {', '.join(costs)}" if costs else " came through unharmed"
                return Telling([lead.who, f"{what} ({lead.source})"])
        return super().tell(events)

    def _attack(self, attack: e.Attacked, events: Sequence[Event]) -> Telling:
        attacker, target = the(attack.attacker), the(attack.target)
        roll = next((each.score for each in events if isinstance(each, e.AttackRolled)), 0)
        verbs = ("shot at", "loosed a volley at") if attack.ranged else ("attacked", "fell on", "pressed")
        opening: list[str | Who] = [*attacker, f" {one_of(verbs, roll)} ", *target]
        falls = [each for each in events if isinstance(each, e.Broke | e.Destroyed)]
        doers = (attack.attacker.id,)
        if theirs := [each for each in falls if each.who.id == attack.target.id]:
            if isinstance(theirs[-1], e.Destroyed):
                verb = one_of(("shot down", "riddled") if attack.ranged else ("wiped out", "overran"), roll)
                return Telling(
                    [*attacker, f" {verb} ", *target], theirs, doers, (f"destroyed {plain(target)}",)
                )
            return Telling([*opening, ", who broke and ran"], theirs, doers, (f"broke {plain(target)}",))
        if own := [each for each in falls if each.who.id == attack.attacker.id]:
            end = "perished" if isinstance(own[-1], e.Destroyed) else "broke and ran"
            return Telling([*opening, f", but {end}"], own, doers)
        if shift := next((each for each in events if isinstance(each, e.FootingShifted)), None):
            gained = shift.improved == (shift.who.id == attack.attacker.id)
            return Telling([*opening, " and gained ground" if gained else " but lost ground"], (), doers)
        tested = any(isinstance(each, e.Checked) and each.who.id == attack.target.id for each in events)
        return Telling([*opening, ", who stood firm" if tested else " to no effect"], (), doers)


def _ending(event: e.CriticalEventEnded) -> Telling:
    pcs, won = event.cast.pcs, event.outcome.won
    cast = listed([(pc,) for pc in pcs]) or ["The party"]
    what = f"{'won' if won else event.outcome} {event.event}"
    how = " in defiance" if event.outcome is Outcome.DEFIANCE else ""
    note = f": {event.note}" if event.note else ""
    return Telling([*cast, f" {what}{how}{note}"], (), tuple(pc.id for pc in pcs), (what,) if won else ())
