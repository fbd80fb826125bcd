"""What the players are told of an event. Secrets leave it before it is worded, so no wording can leak one."""

from collections.abc import Callable, Collection
from dataclasses import fields, replace
from typing import Any, TypeVar

from battlemap.narration.log import Share
from battlemap.narration.wordings import Wording
from battlemap.rules.core.events import Event, Pool, Throw, Who, any_among
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.core.system import Json
from battlemap.rules.core.views import Audience

E = TypeVar("E", bound=Event)
UNSEEN = Who("", "Something unseen")


class Onlookers:
    """What the players know at one step. A mode adds what it keeps back from them."""

    # The names of the events' fields that hold a unit's figures.
    figures: Collection[str] = ()

    def __init__(self, order: Json, after: Callable[[], Any], audience: Audience) -> None:
        """`after` loads the state that the step's order led to."""
        self.order, self.after, self.audience = order, after, audience

    @property
    def sides(self) -> Collection[str]:
        return self.audience.sides

    def share(self, event: Event, wording: Wording) -> Share:
        """Return how much of the event they may read, if they saw it."""
        return wording.players(event)

    def is_veiled(self, side: str) -> bool:
        """Return whether that side's figures are kept from the players."""
        return not self.audience.enemy_figures and side not in self.sides

    def knows(self, who: Who) -> bool:
        """Return whether the players know that this piece is there."""
        return any_among(who.known_to, self.sides) and who.id not in self.audience.withheld

    def saw(self, event: Event) -> bool:
        """Return whether the players saw the event happen."""
        withheld = self.audience.withheld
        if withheld and any(who.id in withheld for who in event.subjects()):
            return False
        return any_among(event.seen_by, self.sides)

    def withholds(self, who: Who) -> bool:
        """Return whether this piece's figures are kept from the players."""
        return not self.knows(who) or (who.side is not None and self.is_veiled(who.side))

    def withholds_note(self, event: Event) -> bool:
        """Return whether the event's note would tell figures that are kept from the players."""
        return any(map(self.withholds, event.named()))

    def redacted(self, event: E, *, veiled: bool) -> E:
        """Return the event without unknown pieces, its modifiers' sources or, if `veiled`, its figures."""
        values = {each.name: getattr(event, each.name) for each in fields(event)}
        blanked: dict[str, Any] = {n: _blank(values[n]) for n in self.figures if veiled and n in values}
        return replace(event, **{name: self.as_known(value) for name, value in values.items()} | blanked)

    def as_known(self, value: Any) -> Any:
        """Return one field of an event without unknown pieces or the sources of modifiers."""
        match value:
            case Who():
                return value._replace(known_to=None) if self.knows(value) else UNSEEN
            case Throw():
                return value._replace(modifiers=self.as_known(value.modifiers))
            case Pool():
                return value._replace(parts=self.as_known(value.parts))
            case tuple() if type(value) is tuple:
                kept = (each for each in value if not isinstance(each, Who) or self.knows(each))
                return tuple(
                    e._replace(source="") if isinstance(e, Modifier) else self.as_known(e) for e in kept
                )
        return value


def _blank(value: object) -> object:
    """Return a figure with every number in it set to 0."""
    if isinstance(value, tuple):
        return tuple(0 for each in value if isinstance(each, int))
    return None if value is None else 0
