"""Scenario and army files, with the pictures that lie beside them."""

import json
import os
from collections.abc import Callable, Iterator
from pathlib import Path, PureWindowsPath
from typing import Any

import tomli_w

from battlemap.controller.systems import rule_system
from battlemap.files.documents import MOST_BYTES, naming, read_document
from battlemap.files.library import library, shipped
from battlemap.files.safe import replacing
from battlemap.rules.core.errors import BadInput, within
from battlemap.rules.core.names import fold
from battlemap.rules.core.pictures import MOST_PORTRAITS, Image
from battlemap.rules.core.schema import key_of
from battlemap.rules.core.story.model import MOST_PICTURES
from battlemap.rules.core.system import Json

_SUFFIXES = {b"\x89P": ".png", b"\xff\xd8": ".jpg", b"RI": ".webp"}


def _part(table: object, key: str) -> Iterator[tuple[Json, str]]:
    if isinstance(table, dict):
        yield from ((table, spelling) for spelling in table if key_of(spelling) == key)


def _pictures(scenario: Json) -> Iterator[tuple[Json, str, str]]:
    """Each table that may name a picture, the key, and the place as a message gives it."""
    for top, spelling in _part(scenario, "map"):
        yield from ((*found, "map, image") for found in _part(top[spelling], "image"))
    for top, spelling in _part(scenario, "climax"):
        yield from ((*found, "climax, picture") for found in _part(top[spelling], "picture"))
    for kind in ("units", "heroes", "beats"):
        for top, spelling in _part(scenario, kind):
            for number, each in enumerate(top[spelling] if isinstance(top[spelling], list) else (), start=1):
                yield from ((*found, f"{kind} #{number}, picture") for found in _part(each, "picture"))


def _beside(folder: Path, name: str) -> Path:
    """A scenario may come from anyone, so it must not carry off the GM's other pictures."""
    written = PureWindowsPath(name)
    if "\0" in name or not name.strip():
        raise BadInput("should be the name of a picture file")
    outside = BadInput(f'"{name[:80]}" should be in the scenario\'s own folder, or in one inside that')
    # By the text alone: even to look for //host/a.png would contact that host.
    inside, path = os.path.abspath(folder), Path(os.path.abspath(folder.joinpath(*written.parts)))  # noqa: PTH100
    if (
        written.anchor
        or any(PureWindowsPath(each).anchor for each in written.parts)
        or not path.is_relative_to(inside)
    ):
        raise outside
    path = Path(os.path.realpath(path))
    if not path.is_relative_to(os.path.realpath(folder)):
        raise outside
    # `Path.is_file` raises for a name that is too long.
    if not os.path.isfile(path):  # noqa: PTH113
        raise BadInput(f'there is no file "{name[:80]}" beside the scenario')
    return path


def _read_picture(path: Path, use: str) -> Image | None:
    # Pillow is loaded only for a scenario that has pictures.
    from battlemap.files.maps import read_handout, read_map, read_token

    return {"map": read_map, "beats": read_handout, "climax": read_handout}.get(use, read_token)(path).image


def _read_fields(scenario: Json, folder: Path) -> None:
    """A war's place may name a scenario file as its field."""
    read: dict[Path, Json] = {}
    for top, spelling in _part(scenario, "places"):
        for number, place in enumerate(top[spelling] if isinstance(top[spelling], list) else (), start=1):
            for table, key in _part(place, "field"):
                with within(f"places #{number}, field"):
                    if isinstance(table[key], dict):
                        _read_pictures(table[key], folder)
                    elif str(table[key]).lower().endswith((".toml", ".json")):
                        path = _beside(folder, table[key])
                        read[path] = table[key] = read.get(path) or _read_pictures(
                            read_document(path), path.parent
                        )


def read_scenario(path: Path) -> Json:
    """With each picture or other scenario that it names in the place of its name."""
    _read_fields(scenario := read_document(path), path.parent)
    return _read_pictures(scenario, path.parent)


def _read_pictures(scenario: Json, folder: Path) -> Json:
    read = dict[tuple[Path, str], Image | None]()
    for table, key, place in list(_pictures(scenario)):
        if not isinstance(table[key], str):
            continue
        with within(place):
            wanted = (_beside(folder, table[key]), place.partition(" ")[0].rstrip(","))
            if wanted not in read:
                if len(read) > MOST_PORTRAITS + MOST_PICTURES + 1:
                    raise BadInput(f"a battle can have at most {MOST_PORTRAITS} different token pictures")
                read[wanted] = _read_picture(*wanted)
            table[key] = read[wanted]
    return scenario


def _plain(value: Any, name_of: Callable[[Image], str]) -> Any:
    return json.loads(json.dumps(value, default=name_of))


def _own_only(scenario: Json) -> Json:
    """Without the definitions that every copy of the app has."""
    system, kinds = (
        rule_system(scenario["mode"]),
        ("abilities", "spells", "unit_types", "events", "twists", "perils"),
    )
    slim = dict(scenario)
    for kind in filter(scenario.__contains__, kinds):
        usual = shipped(kind)
        slim[kind] = [
            entry
            for entry in scenario[kind]
            if (key := fold(entry["name"])) not in usual or system.written_entry(kind, usual[key]) != entry
        ]
    return {key: value for key, value in slim.items() if value}


def write_scenario(path: Path, scenario: Json) -> list[Path]:
    """Returns the pictures written beside it. What could not be opened again is not written."""
    pictures: dict[Path, Image] = {}

    def name_of(image: Image) -> str:
        # Named by its content, so that it never takes the place of another picture.
        name = f"{path.stem[:50]}-{image.key[:8]}{_SUFFIXES.get(image.content[:2], '.png')}"
        pictures[path.with_name(name)] = image
        return name

    with naming(path):
        with within("is not written, as it could not be opened again"):
            rule_system(scenario["mode"]).set_up(scenario, library)
        plain = _plain(_own_only(scenario), name_of)
        as_json = path.suffix.lower() == ".json"
        text = json.dumps(plain, indent=1, ensure_ascii=False) if as_json else tomli_w.dumps(plain)
        content = text.encode(errors="replace")
        if len(content) > MOST_BYTES:
            raise BadInput(f"would be over the limit of {MOST_BYTES // 1_000_000} MB for a scenario")
        for target, body in [*((each, image.content) for each, image in pictures.items()), (path, content)]:
            with replacing(target) as draft:
                draft.write_bytes(body)
    return list(pictures)


def is_scenario(path: Path) -> bool:
    """As against creatures, which also come as JSON."""
    try:
        return any(_part(read_document(path), "mode"))
    except (BadInput, OSError):
        return path.suffix.lower() == ".toml"
