"""What the players are told of a location battle."""

from collections.abc import Collection

from battlemap.narration.log import Share
from battlemap.narration.players import Onlookers
from battlemap.narration.wordings import Wording
from battlemap.rules.core.common_events import SideHalved
from battlemap.rules.core.events import Event
from battlemap.rules.locations.combat.events import Broke, Destroyed, Fled
from battlemap.rules.locations.views.players import own_sides
from battlemap.rules.locations.views.secrets import event_key

# The orders whose consequences wait until the GM reveals the event.
_WITH_CONSEQUENCES = frozenset({"outcome", "tolls", "tally", "twist"})


class LocationOnlookers(Onlookers):
    figures = ("needed", "harder", "count")

    @property
    def sides(self) -> Collection[str]:
        return own_sides(self.audience)

    def share(self, event: Event, wording: Wording) -> Share:
        waits = self.order.get("do") in _WITH_CONSEQUENCES and not wording.plain_to_see(event)
        return Share.NOTHING if waits and not self._is_out(event) else wording.players(event)

    def _is_out(self, event: Event) -> bool:
        """Return whether a consequence has been revealed, or else has come to be seen on the map."""
        battle, on_the_map = self.after(), isinstance(event, Broke | Fled | Destroyed | SideHalved)
        seen = on_the_map and battle.turn.number <= self.audience.bygone
        return seen or event_key(battle) in self.audience.revealed
