"""Taking beats in, with every name checked, and writing them back."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from battlemap.rules.core.errors import BadInput, require_at_most, within
from battlemap.rules.core.gm.preparing import filled
from battlemap.rules.core.names import capitalised, find, fold, id_of, listing
from battlemap.rules.core.pictures import Image
from battlemap.rules.core.story.model import MOST_PICTURES, Beat, BeatCondition, Cause, Story
from battlemap.rules.core.story.names import Names
from battlemap.rules.core.story.specs import BeatEntry, written_condition
from battlemap.rules.core.system import Json

# The keys by which an order names pieces, and those by which it names places where a mode has any.
PIECE_KEYS = (
    "unit",
    "units",
    "machine",
    "machines",
    "pieces",
    "piece",
    "hero",
    "target",
    "pc",
    "pcs",
    "army",
    "armies",
)
PLACE_KEYS = ("at", "to")


def flattened(orders: Iterable[Json]) -> Iterator[Json]:
    """Yield the orders, with those inside a `together` in its place."""
    for order in orders:
        yield from order["orders"] if order["do"] == "together" else [order]


def values_of(order: Json, keys: Iterable[str]) -> Iterator[Any]:
    """Yield what the order has under those keys, taking lists item by item."""
    for value in (order[key] for key in keys if key in order):
        yield from value if isinstance(value, list) else [value]


def named_by(order: Json, keys: Iterable[str]) -> Iterator[str]:
    return (each for each in values_of(order, keys) if isinstance(each, str))


def _brought(value: Any) -> Iterator[tuple[str, str]]:
    """Yield the id and name of each piece that is described within an order."""
    if isinstance(value, list):
        for each in value:
            yield from _brought(each)
    elif isinstance(value, dict) and "do" in value:
        yield from _brought(list(value.values()))
    elif isinstance(value, dict) and (key := value.get("id") or ("level" in value and value.get("name"))):
        yield key, value.get("name") or key
        yield from ((f"{key}-{n + 1}", f"{key} {n + 1}") for n in range(value.get("sections", 0)))


class Cast:
    """All that these beats may name: what the battle has, and what any of them brings."""

    def __init__(self, names: Names, beats: Collection[Beat]) -> None:
        self.names, self.beats = names, {beat.id: beat.title for beat in beats}
        self._new = dict(_brought([order for beat in beats for order in beat.orders]))

    @cached_property
    def pieces(self) -> dict[str, str]:
        return self._new | self.names.pieces | dict(self.names.markers)

    def choices(self, cause: Cause) -> Mapping[str, str]:
        """Return the names, by id, of all that a condition with that cause may name."""
        names, new = self.names, self._new
        match cause:
            case Cause.DESTROYED:
                return {**names.units, **names.machines} | new
            case Cause.ROUTS:
                return {**names.units} | new
            case Cause.FALLS:
                return {**names.heroes, **names.units} | new
        return self.beats if cause is Cause.AFTER else names.events

    def condition(self, given: BeatCondition) -> BeatCondition:
        """Return the condition with ids in place of its names, or raise BadInput."""
        what = {Cause.AFTER: "beat", Cause.WON: "event", Cause.LOST: "event", Cause.FALLS: "hero or unit"}
        size = self.names.size
        if given.area and (not size or given.area[2] >= size[0] or given.area[3] >= size[1]):
            raise BadInput(
                "the area is off the map" if size else 'this map has no squares. Give a location, as "at"'
            )
        return replace(
            given,
            name=given.name and id_of(given.name, self.choices(given.cause), what.get(given.cause, "unit")),
            side=given.side and id_of(given.side, self.names.sides, "side"),
            at=given.at and id_of(given.at, self.names.places, "location"),
        )

    def require_named(self, order: Json) -> None:
        """Raise BadInput if the order names a piece, place, side or beat that is not there."""
        for each in flattened([order]):
            for name in named_by(each, PIECE_KEYS):
                id_of(name, self.pieces, "piece")
            for name in named_by(each, PLACE_KEYS) if self.names.places else ():
                id_of(name, {**self.names.places, **self._new}, "location")
            for name in named_by(each, ["winner"]):
                id_of(name, self.names.sides, "side")
            if each["do"] == "beat":
                find(each["id"], self.beats, "beat")

    def checked(self, beat: Beat) -> Beat:
        """Check every name in a beat, and return it with ids in its conditions."""
        for number, order in enumerate(beat.orders, start=1):
            with within(f"do #{number}"):
                self.require_named(order)
        with within("when"):
            return replace(beat, when=tuple(map(self.condition, beat.when)))

    def trimmed(self, beat: Beat) -> Beat:
        """Return the beat without the conditions and orders that name what is no longer there."""

        def holds(check: Callable[[Any], object], part: object) -> bool:
            try:
                check(part)
            except BadInput:
                return False
            return True

        when = tuple(each for each in beat.when if holds(self.condition, each))
        return replace(
            beat, when=when, orders=tuple(each for each in beat.orders if holds(self.require_named, each))
        )


def beat_of(entry: BeatEntry, orders: Iterable[Json]) -> Beat:
    return Beat(
        **entry.given("id", "read", "notes", "ask"),
        title=entry.title or capitalised(entry.id),
        when=tuple(each.condition() for each in entry.when),
        picture=entry.picture.key if entry.picture else "",
        orders=tuple(orders),
    )


def require_no_ring(beats: Mapping[str, Beat]) -> None:
    """Raise BadInput if some beats wait only on each other, and so can never come."""
    spelt, leads_to = {fold(key): key for key in beats}, {key: list[str]() for key in beats}
    stuck = set()
    for key, beat in beats.items():
        awaited = [each.name for each in beat.when if each.cause is Cause.AFTER and each.name in beats]
        for name in awaited:
            leads_to[name].append(key)
        leads_to[key] += [spelt.get(fold(o["id"]), "") for o in flattened(beat.orders) if o["do"] == "beat"]
        if awaited and len(awaited) == len(beat.when):
            stuck.add(key)
    coming = [key for key in beats if key not in stuck]
    for key in coming:
        coming += (freed := stuck.intersection(leads_to[key]))
        stuck -= freed
    if stuck:
        names = listing(f'"{key}"' for key in [key for key in beats if key in stuck][:8])
        fault = "wait on each other" if len(stuck) > 1 else "waits on itself"
        raise BadInput(f"beats: {names} {fault}, and can never come")


def with_beats(state: Any, beats: dict[str, Beat], new: Iterable[Image | None] = ()) -> Story:
    """Return a story of these beats. It keeps the pictures, old or `new`, that they or the handout use."""
    wanted = {each.picture for each in (*beats.values(), state.plot.handout) if each}
    have = state.story.pictures | {image.key: image for image in new if image}
    pictures = {key: image for key, image in have.items() if key in wanted}
    require_at_most(MOST_PICTURES, len(pictures), "pictures", holder="a story")
    return Story(beats, pictures)


def written_beat(beat: Beat, story: Story, period: str) -> Json:
    keys = {key: getattr(beat, key) for key in ("id", "title", "read", "notes")}
    keys |= {"when": [written_condition(each, period) for each in beat.when], "do": list(beat.orders)}
    return filled(keys | {"picture": story.pictures.get(beat.picture)}) | ({} if beat.ask else {"ask": False})
