"""Reading a character's file. The format is recognised from the content."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from battlemap.files.characters import beyond, foundry
from battlemap.files.characters.figures import Figures
from battlemap.files.characters.hero_sheet import Imported, imported
from battlemap.files.documents import naming, parse_json, read_bytes
from battlemap.rules.core.errors import BadInput

MOST_BYTES = 20_000_000
_WANTED = "a character that was saved as JSON from Foundry (dnd5e) or D&D Beyond"


def read_character(path: Path) -> Imported:
    """Read the character in a file. Raises `BadInput` that names the file and the cause."""
    with naming(path):
        figures = _figures(_record(read_bytes(path, MOST_BYTES)))
        # D&D Beyond lets a character go unnamed.
        figures.name = figures.name.strip() or path.stem
        return imported(figures)


def read_characters(paths: Iterable[Path]) -> tuple[list[Imported], list[str]]:
    """Read those of these files that can be read, and say what is wrong with each of the others."""
    found, faults = [], []
    for path in paths:
        try:
            found.append(read_character(path))
        except BadInput as error:
            faults.append(str(error).replace(str(path), f'"{path.name}"', 1))
    return found, faults


def holds_character(path: Path) -> bool:
    """Whether a file is meant as a character, even if `read_character` would find fault with it."""
    try:
        record = _record(read_bytes(path, MOST_BYTES))
    except (BadInput, OSError):
        return False
    return beyond.recognises(record) or foundry.recognises(record)


def _record(content: bytes) -> dict[str, Any]:
    if not content.strip():
        raise BadInput("is empty")
    try:
        document = parse_json(content)
    except BadInput as error:
        if b"{" not in content[:20]:
            raise BadInput(f"should be {_WANTED}") from None
        raise BadInput(f"seems to be cut short or damaged, as it {error}") from None
    records = document if isinstance(document, list) else [document]
    if len(records) > 1:
        raise BadInput(f"holds a list of {len(records):,} entries, and should hold one character")
    if not records or not isinstance(record := records[0], dict):
        raise BadInput(f"should be {_WANTED}")
    return record


def _figures(record: dict[str, Any]) -> Figures:
    if beyond.recognises(record):
        return beyond.read(record)
    if foundry.recognises(record):
        return foundry.read(record)
    if record.get("type") == "npc" or record.keys() & {"cr", "challenge_rating", "monster", "Challenge"}:
        raise BadInput("holds a monster, and not a player's character. Monsters go into the bestiary")
    raise BadInput(f"should be {_WANTED}")
