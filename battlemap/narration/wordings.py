"""How each kind of event is told: its words, icon, importance and audience, in one declaration."""

from collections.abc import Callable
from operator import attrgetter
from string import Formatter
from typing import Any, NamedTuple, TypedDict, TypeVar, Unpack

from battlemap.narration.log import Importance, Share, Weight, Words
from battlemap.rules.core.events import Event, GmEdit, Who

E = TypeVar("E", bound=Event)
T = TypeVar("T")


class Traits(TypedDict, total=False):
    """What a declaration may say besides the words. Each is a value, or a function of the event."""

    # The default is a pencil.
    icon: str | Callable[[Any], str]
    # The default is a detail or, for a `GmEdit`, an edit.
    importance: Importance | Callable[[Any], Importance]
    # How the story shows it, where that does not follow from its importance.
    weight: Weight | Callable[[Any], Weight]
    # How much of it the players are told. The default is nothing.
    players: Share | Callable[[Any], Share]
    # Whether they are told even while the GM holds back what an order caused.
    plain_to_see: bool | Callable[[Any], bool]


class Wording(NamedTuple):
    """One declaration, with each part as a function of the event."""

    words: Callable[[Any], Words]
    icon: Callable[[Any], str]
    importance: Callable[[Any], Importance]
    weight: Callable[[Any], Weight]
    players: Callable[[Any], Share]
    plain_to_see: Callable[[Any], bool]


class Wordings(dict[type[Event], Wording]):
    """The declarations of one file or of one mode, by kind of event."""

    def __init__(self, **formats: Callable[[Any], str]) -> None:
        self._formats = formats

    def __missing__(self, kind: type[Event]) -> Wording:
        raise LookupError(f"{kind.__name__} has no wording: declare it with `words.add` or `words.of`")

    def add(
        self, kind: type[Event], title: str, note: str = "", working: str = "", **traits: Unpack[Traits]
    ) -> None:
        """Declare an event whose words are fixed, but for its fields in braces: "{who} took cover".

        "{at:spot}" writes a field with one of the `formats`, and "{open:opened|shut}" picks words by it.
        """

        @self.of(kind, **traits)
        def words(event: Event) -> Words:
            workings = (self._text(working, event),) if working else ()
            return Words(self._filled(title, event), self._text(note, event), workings)

    def of(
        self, kind: type[E], **traits: Unpack[Traits]
    ) -> Callable[[Callable[[E], Words]], Callable[[E], Words]]:
        """Declare an event that the decorated function puts into words."""
        usual = Importance.EDIT if issubclass(kind, GmEdit) else Importance.DETAIL
        importance = _function(traits.get("importance", usual))

        def declare(words: Callable[[E], Words]) -> Callable[[E], Words]:
            self[kind] = Wording(
                words,
                _function(traits.get("icon", "edit")),
                importance,
                _function(traits.get("weight", lambda event: importance(event).weight)),
                _function(traits.get("players", Share.NOTHING)),
                _function(traits.get("plain_to_see", False)),
            )
            return words

        return declare

    def _filled(self, title: str, event: Event) -> tuple[str | Who, ...]:
        """Put the event's fields into a title. A piece stays a `Who`, to be shown in its side's colour."""
        parts: list[str | Who] = []
        text = ""
        for literal, name, spec, _ in Formatter().parse(title):
            value = attrgetter(name)(event) if name else ""
            if isinstance(value, Who):
                parts += [text + literal, value]
                text = ""
            else:
                text += literal + self._written(value, spec or "")
        return tuple(part for part in (*parts, text) if part)

    def _written(self, value: object, spec: str) -> str:
        if "|" in spec:
            return spec.split("|")[0 if value else 1]
        return self._formats[spec](value) if spec in self._formats else format(value, spec)

    def _text(self, note: str, event: Event) -> str:
        return "".join(part.name if isinstance(part, Who) else part for part in self._filled(note, event))


def result_if_ordered(event: Event) -> Weight:
    """Weigh an event as a result if the order itself caused it, and as a detail if another event did."""
    return Weight.RESULT if event.cause is None else Weight.DETAIL


def _function(trait: T | Callable[[Any], T]) -> Callable[[Any], T]:
    return trait if callable(trait) else lambda _: trait
