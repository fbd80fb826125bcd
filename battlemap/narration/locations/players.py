"""What the players are told of a location battle."""

from collections.abc import Collection

from battlemap.narration.log import Share
from battlemap.narration.players import Onlookers
from battlemap.narration.wordings import Wording
from battlemap.rules.core.events import Event
from battlemap.rules.locations.views.players import event_key, own_sides

# The orders whose consequences wait until the GM reveals the event.
_WITH_CONSEQUENCES = frozenset({"outcome", "tolls", "tally", "twist"})


class LocationOnlookers(Onlookers):
    figures = ("needed", "harder", "count")

    @property
    def sides(self) -> Collection[str]:
        return own_sides(self.audience)

    def share(self, event: Event, wording: Wording) -> Share:
        waits = self.order.get("do") in _WITH_CONSEQUENCES and not wording.plain_to_see(event)
        if waits and event_key(self.after()) not in self.audience.revealed:
            return Share.NOTHING
        return wording.players(event)
