"""What happened, as data. The rules record events; `narration` puts them into words, and nothing reads those.

A saved battle stores each event under its class's name and its fields' names, so renaming either needs a
migration. A new field needs only a default.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields
from itertools import islice
from types import ModuleType
from typing import Any, ClassVar, NamedTuple, TypeVar, dataclass_transform

from battlemap.rules.core.dice import scaled
from battlemap.rules.core.modifiers import Edge, Modifier, factor_of, net_edge, total
from battlemap.rules.core.questions import Faces, kept

# Some sides by their ids, or None for everybody. The GM is always among them.
Witnesses = tuple[str, ...] | None


class Who(NamedTuple):
    """A unit, machine, PC, place or side as it was at that moment, since it may be renamed or removed."""

    id: str
    name: str
    side: str | None = None
    known_to: Witnesses = None
    # Blank unless `name` is short for it.
    long_name: str = ""

    @property
    def full_name(self) -> str:
        return self.long_name or self.name


class Throw(NamedTuple):
    """Dice as they fell, and what was added to them. With an edge, `faces` holds both throws."""

    dice: tuple[int, ...]
    faces: Faces
    modifiers: tuple[Modifier, ...] = ()

    @property
    def edge(self) -> Edge:
        return net_edge(self.modifiers)

    @property
    def natural(self) -> int:
        return kept(self.faces, self.edge)

    @property
    def total(self) -> int:
        factor = next((each.factor for each in self.modifiers if each.factor), None)
        return scaled(self.natural + total(self.modifiers), factor)


class Pool(NamedTuple):
    """Dice from several sources that are added up, such as a hit's casualties."""

    parts: tuple[Modifier, ...]
    faces: Faces

    @property
    def total(self) -> int:
        if not any(map(factor_of, self.parts)):
            return max(0, sum(self.faces) + total(self.parts))
        faces = iter(self.faces)
        rolled = (sum(islice(faces, len(part.dice))) + part.amount for part in self.parts)
        return max(0, sum(scaled(each, part.factor) for each, part in zip(rolled, self.parts, strict=True)))


Figure = bool | int | float | str | tuple[int | float | str, ...] | None


class Change(NamedTuple):
    key: str
    before: Figure
    after: Figure


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class _Record:
    """Makes each of its subclasses a frozen dataclass."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        # With no docstring, `dataclass` would work one out from the signature.
        cls.__doc__ = cls.__doc__ or cls.__name__
        # Events share `Event`'s methods, as making them for each kind would slow the start.
        dataclass(frozen=True, eq=False, repr=False)(cls)


class Event(_Record):
    """Something that happened. The table fills in `cause` and `seen_by` as it records it."""

    # Whether only the GM ever knows of it.
    secret: ClassVar[bool] = False
    # The place, among its step's events, of the one that brought it about. None is the order itself.
    cause: int | None = field(default=None, kw_only=True)
    seen_by: Witnesses = field(default=None, kw_only=True)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash((type(self), *self._values().values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{k}={v!r}' for k, v in self._values().items())})"

    def _values(self) -> dict[str, object]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def named(self) -> tuple[Who, ...]:
        """Return the pieces that it is about, the one that acts first."""
        return tuple(value for value in self._values().values() if isinstance(value, Who))

    def subjects(self) -> list[Who]:
        """Return the pieces that a side must know of to see the event."""
        return list(self.named())

    def witnesses(self) -> Witnesses:
        """Return the sides that can see the event, or None for everybody."""
        return () if self.secret else knowing_all(self.subjects())


E = TypeVar("E", bound=Event)


class GmEdit(Event):
    """The GM has changed something, with no rule involved."""

    secret = True


def any_among(witnesses: Witnesses, sides: Collection[str]) -> bool:
    """Return whether any of these sides is among the witnesses."""
    return witnesses is None or any(side in witnesses for side in sides)


def knowing_all(pieces: Iterable[Who]) -> Witnesses:
    """Return the sides that know of all these pieces, or None for everybody."""
    secrets = [who.known_to for who in pieces if who.known_to is not None]
    return tuple(side for side in secrets[0] if all(side in each for each in secrets)) if secrets else None


def changes_between(before: Mapping[str, object], after: Mapping[str, object]) -> tuple[Change, ...]:
    """List each key of `after` whose value is not what it was `before`."""
    return tuple(Change(k, _figure(before[k]), _figure(after[k])) for k in after if after[k] != before[k])


def _figure(value: object) -> Figure:
    if isinstance(value, tuple):
        return tuple(each if isinstance(each, int | float) else str(each) for each in value)
    return value if value is None or isinstance(value, int | float) else str(value)


def events_in(*modules: ModuleType) -> dict[str, type[Event]]:
    """Return the kinds of event that these modules define or import, by name."""
    found: dict[str, type[Event]] = {}
    for name, kind in (each for module in modules for each in vars(module).items()):
        is_event = isinstance(kind, type) and issubclass(kind, Event) and kind not in (Event, GmEdit)
        # A saved step knows an event only by its name.
        if is_event and found.setdefault(name, kind) is not kind:
            raise TypeError(f"two kinds of event are called {name}")
    return found
