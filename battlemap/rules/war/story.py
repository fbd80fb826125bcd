"""What beats mean in a war."""

from collections.abc import Callable

from battlemap.rules.core.names import names_of
from battlemap.rules.core.schema import Order
from battlemap.rules.core.story.beats import BeatRules
from battlemap.rules.core.story.model import BeatCondition, Cause
from battlemap.rules.core.story.names import Names
from battlemap.rules.war.orders import Advance
from battlemap.rules.war.state import War
from battlemap.rules.war.table import WarTable


class WarStory(BeatRules[War]):
    period = "day"
    causes = (Cause.ROUND, Cause.TAKEN, Cause.ENTERS, Cause.DESTROYED, Cause.AFTER)
    not_the_gms = frozenset({"advance", "fight", "result"})

    def now(self, state: War) -> int:
        return state.day

    def names(self, state: War) -> Names:
        return Names(names_of(state.sides), names_of(state.armies), places=names_of(state.places))

    def judge(self, state: War, before: War, order: Order) -> Callable[[BeatCondition], bool]:
        def holds(each: BeatCondition) -> bool:
            if each.cause is Cause.DESTROYED:
                return each.name in state.armies and not state.armies[each.name].on_field
            if each.cause is Cause.ENTERS:
                were_there, are_there = (war.sides_at.get(each.at, ()) for war in (before, state))
                return each.side in are_there and each.side not in were_there
            was, now = (
                war.places[each.at].holder if each.at in war.places else None for war in (before, state)
            )
            return bool(now) and now != was and each.side in ("", now)

        return holds

    def is_due(self, state: War, before: War) -> bool:
        """Whether the days should stop passing here, for a beat."""
        if not state.story.beats:
            return False
        self.notice(probe := WarTable(state, quiet=True), before, Advance())
        return bool(probe.war.plot.due)
