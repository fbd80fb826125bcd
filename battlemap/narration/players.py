"""What the players are told of an event. Secrets leave it before it is worded, so no wording can leak one."""

from collections.abc import Callable, Collection
from dataclasses import fields, replace
from typing import Any, TypeVar

from battlemap.narration.log import Share
from battlemap.narration.wordings import Wording
from battlemap.rules.core.events import Event, Pool, Throw, Who
from battlemap.rules.core.modifiers import Modifier

E = TypeVar("E", bound=Event)
UNSEEN = Who("", "Something unseen")


class Onlookers:
    """What the players know at one step. A mode adds what it keeps back from them."""

    # The names of the events' fields that hold a unit's figures.
    figures: Collection[str] = ()

    def __init__(self, sides: Collection[str], withheld: Collection[str] = ()) -> None:
        self.sides, self._withheld = sides, withheld

    def share(self, event: Event, wording: Wording) -> Share:
        """Return how much of the event they may read, if they saw it."""
        return wording.players(event)

    def is_veiled(self, side: str) -> bool:
        """Whether that side's figures are kept from them."""
        return False

    def knows(self, who: Who) -> bool:
        known = who.known_to is None or any(side in who.known_to for side in self.sides)
        return known and who.id not in self._withheld

    def saw(self, event: Event) -> bool:
        if self._withheld and any(who.id in self._withheld for who in event.subjects()):
            return False
        return event.seen_by is None or any(side in event.seen_by for side in self.sides)

    def withholds(self, who: Who) -> bool:
        return not self.knows(who) or (who.side is not None and self.is_veiled(who.side))

    def redacted(self, event: E, *, veiled: bool) -> E:
        """The event without the pieces that they do not know, its modifiers' sources, or veiled figures."""
        values = {each.name: getattr(event, each.name) for each in fields(event)}
        blanked: dict[str, Any] = {n: _blank(values[n]) for n in self.figures if veiled and n in values}
        return replace(event, **{name: _known(value, self.knows) for name, value in values.items()} | blanked)


def _known(value: Any, knows: Callable[[Who], bool]) -> Any:
    match value:
        case Who():
            return value._replace(known_to=None) if knows(value) else UNSEEN
        case Throw():
            return value._replace(modifiers=_known(value.modifiers, knows))
        case Pool():
            return value._replace(parts=_known(value.parts, knows))
        case tuple() if type(value) is tuple:
            kept = (each for each in value if not isinstance(each, Who) or knows(each))
            return tuple(
                each._replace(source="") if isinstance(each, Modifier) else _known(each, knows)
                for each in kept
            )
    return value


def _blank(value: object) -> object:
    if isinstance(value, tuple):
        return tuple(0 for each in value if isinstance(each, int))
    return None if value is None else 0
