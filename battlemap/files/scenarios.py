"""Scenario and army files, with the pictures that lie beside them."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from battlemap.controller.systems import rule_system
from battlemap.files.decoding.reading import Reading, watched
from battlemap.files.documents import MOST_BYTES, file_beside, naming, read_document
from battlemap.files.library import library, shipped
from battlemap.files.safe import write_file
from battlemap.rules.core.errors import BadInput, within
from battlemap.rules.core.names import fold
from battlemap.rules.core.pictures import MOST_PORTRAITS, Image
from battlemap.rules.core.schema import key_of
from battlemap.rules.core.story.model import MOST_PICTURES
from battlemap.rules.core.system import Json

_SUFFIXES = {b"\x89P": ".png", b"\xff\xd8": ".jpg", b"RI": ".webp"}


def _find_key(table: object, key: str) -> Iterator[tuple[Json, str]]:
    """Yield the table with each of its keys that is a spelling of `key`."""
    if isinstance(table, dict):
        yield from ((table, spelling) for spelling in table if key_of(spelling) == key)


def _entries(scenario: Json, kind: str) -> Iterator[tuple[int, Any]]:
    """Yield the entries of one of a scenario's lists, numbered from 1."""
    for top, spelling in _find_key(scenario, kind):
        if isinstance(top[spelling], list):
            yield from enumerate(top[spelling], start=1)


def _picture_keys(scenario: Json) -> Iterator[tuple[Json, str, str]]:
    """Yield each table that names a picture, with the key and its place as a message gives it."""
    for kind, key in (("map", "image"), ("climax", "picture")):
        for top, spelling in _find_key(scenario, kind):
            yield from ((*found, f"{kind}, {key}") for found in _find_key(top[spelling], key))
    for kind in ("units", "heroes", "beats"):
        for number, each in _entries(scenario, kind):
            yield from ((*found, f"{kind} #{number}, picture") for found in _portraits_of(each))
    for number, army in _entries(scenario, "armies"):
        cards = [hero for _, hero in _entries(army, "heroes")]
        for _, unit in _entries(army, "units"):
            cards += [top[key] for mode in ("grid", "locations") for top, key in _find_key(unit, mode)]
        for card in cards:
            yield from ((*found, f"armies #{number}, picture") for found in _portraits_of(card))


def _portraits_of(card: Json) -> Iterator[tuple[Json, str]]:
    """Yield the table and the key of a card's own picture, and of its commander's."""
    for table in (card, *(top[key] for top, key in _find_key(card, "commander"))):
        yield from _find_key(table, "picture")


class _Named(NamedTuple):
    """A picture that a scenario names, as `table[key]`."""

    table: Json
    key: str
    # As a message gives it.
    place: str
    path: Path
    use: str


def _named_pictures(scenario: Json, folder: Path, field: str = "") -> list[_Named]:
    """List a scenario's pictures. `field` is its place in a war's file, if it has one."""
    named, different = [], set()
    for table, key, place in _picture_keys(scenario):
        if isinstance(table[key], str):
            with within(place):
                path, use = file_beside(folder, table[key]), place.partition(" ")[0].rstrip(",")
                different.add((path, use))
                if len(different) > MOST_PORTRAITS + MOST_PICTURES + 2:
                    raise BadInput(f"a battle can have at most {MOST_PORTRAITS} different token pictures")
            named.append(_Named(table, key, f"{field}: {place}" if field else place, path, use))
    return named


def _read_fields(scenario: Json, folder: Path) -> list[_Named]:
    """Replace the name of each scenario that is a war's field with its keys, and list their pictures."""
    read: dict[Path, Json] = {}
    named = []
    for number, place in _entries(scenario, "places"):
        for table, key in _find_key(place, "field"):
            with within(field := f"places #{number}, field"):
                if isinstance(table[key], dict):
                    named += _named_pictures(table[key], folder, field)
                elif str(table[key]).lower().endswith((".toml", ".json")):
                    if (path := file_beside(folder, table[key])) not in read:
                        read[path] = read_document(path)
                        named += _named_pictures(read[path], path.parent, field)
                    table[key] = read[path]
    return named


def read_scenario(path: Path) -> Json:
    """Read a scenario, with each picture or other scenario that it names in place of the name."""
    scenario = read_document(path)
    if named := [*_read_fields(scenario, path.parent), *_named_pictures(scenario, path.parent)]:
        watched(partial(_read_pictures, named))
    return scenario


def _read_pictures(named: list[_Named], reading: Reading) -> None:
    """Replace the name of each picture with the picture."""
    # Pillow is loaded only for a scenario that has pictures.
    from battlemap.files.maps import read_handout, read_map, read_token

    readers = {"map": read_map, "beats": read_handout, "climax": read_handout}
    read = dict[tuple[Path, str], Image | None]()
    reading.count = len({(each.path, each.use) for each in named})
    for table, key, place, path, use in named:
        if (path, use) not in read:
            with within(place):
                read[path, use] = readers.get(use, read_token)(path, reading).image
        table[key] = read[path, use]


def _without_shipped(scenario: Json) -> Json:
    """Return a scenario without the definitions that every copy of the app has."""
    system = rule_system(scenario["mode"])
    kinds = ("abilities", "spells", "unit_types", "events", "twists", "perils")
    slim = dict(scenario)
    if by_mode := scenario.get("every_battle"):
        own = {mode: _without_shipped(keys | {"mode": mode}) for mode, keys in by_mode.items()}
        slim["every_battle"] = {mode: keys for mode, keys in own.items() if keys.pop("mode") and keys}
    for kind in filter(scenario.__contains__, kinds):
        usual = shipped(kind)
        slim[kind] = [
            entry
            for entry in scenario[kind]
            if (key := fold(entry["name"])) not in usual or system.written_entry(kind, usual[key]) != entry
        ]
    return {key: value for key, value in slim.items() if value}


def write_scenario(path: Path, scenario: Json) -> dict[Path, Path | None]:
    """Write a scenario and its pictures, unless it could not be opened again.

    Return each file written, with the copy of any that it replaced.
    """
    pictures: dict[Path, Image] = {}

    def name_of(image: Image) -> str:
        # Named by its content, so that it never takes the place of another picture.
        name = f"{path.stem[:50]}-{image.key[:8]}{_SUFFIXES.get(image.content[:2], '.png')}"
        pictures[path.with_name(name)] = image
        return name

    with naming(path):
        with within("is not written, as it could not be opened again"):
            rule_system(scenario["mode"]).set_up(scenario, library)
        plain = json.loads(json.dumps(_without_shipped(scenario), default=name_of))
        as_json = path.suffix.lower() == ".json"
        text = json.dumps(plain, indent=1, ensure_ascii=False) if as_json else tomli_w.dumps(plain)
        content = text.encode(errors="replace")
        if len(content) > MOST_BYTES:
            raise BadInput(f"would be over the limit of {MOST_BYTES // 1_000_000} MB for a scenario")
        files = {each: image.content for each, image in pictures.items()} | {path: content}
        return {target: write_file(target, body) for target, body in files.items()}


def is_scenario(path: Path) -> bool:
    """Whether a file is a scenario, and not creatures, which also come as JSON."""
    try:
        return any(_find_key(read_document(path), "mode"))
    except (BadInput, OSError):
        return path.suffix.lower() == ".toml"
