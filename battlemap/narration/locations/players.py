"""What the players are told of a location battle."""

from collections.abc import Callable

from battlemap.narration.log import Share
from battlemap.narration.players import Onlookers
from battlemap.narration.wordings import Wording
from battlemap.rules.core.events import Event
from battlemap.rules.core.system import Json
from battlemap.rules.core.views import Audience
from battlemap.rules.locations.model.state import LocationBattle
from battlemap.rules.locations.views.players import event_key, is_veiled, own_sides

# The orders whose consequences wait until the GM reveals the event.
_WITH_CONSEQUENCES = frozenset({"outcome", "tolls", "tally", "twist"})


class LocationOnlookers(Onlookers):
    figures = ("needed", "harder", "count")

    def __init__(self, order: Json, after: Callable[[], LocationBattle], audience: Audience) -> None:
        super().__init__(own_sides(audience), audience.withheld)
        self._audience = audience
        self._held_back = (
            order.get("do") in _WITH_CONSEQUENCES and event_key(after()) not in audience.revealed
        )

    def share(self, event: Event, wording: Wording) -> Share:
        if self._held_back and not wording.plain_to_see(event):
            return Share.NOTHING
        return wording.players(event)

    def is_veiled(self, side: str) -> bool:
        return is_veiled(side, self._audience)
