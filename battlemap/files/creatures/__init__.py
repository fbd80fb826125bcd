"""Creatures from other tools' files and from spreadsheets. The format is recognised from the content."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Protocol

from battlemap.files.creatures import (
    delimited,
    five_e_bits,
    foundry,
    improved_initiative,
    native,
    open5e_v1,
    open5e_v2,
)
from battlemap.files.creatures.reading import BadRow, Found, Reading
from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.documents import naming, parse_json, read_bytes
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.system import Json

__all__ = ["MOST_BYTES", "SUFFIXES", "BadRow", "Found", "Reading", "read_creatures"]

MOST_BYTES = 50_000_000
# For file dialogs and drops only.
SUFFIXES = (".json", ".csv", ".tsv", ".txt", ".xlsx", ".xlsm")
_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*+(?:\{|\[\s*+(?:[\[\]{"\d]|null|$))')
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class Format(Protocol):
    NAME: str

    def recognises(self, record: Json) -> bool: ...

    def read(self, record: Json) -> StatBlock: ...


# The most particular first.
_FORMATS: tuple[Format, ...] = (foundry, improved_initiative, open5e_v2, five_e_bits, open5e_v1, native)


def read_creatures(path: Path) -> Reading:
    """What the file holds; nothing is added to the library. `BadInput` if it holds no creature at all."""
    with naming(path):
        reading = _read(read_bytes(path, MOST_BYTES))
        if not reading.found:
            why = (
                f"none of its creatures can be read. {reading.bad[0]}"
                if reading.bad
                else "holds no creatures"
            )
            raise BadInput(why)
        return reading


def _read(content: bytes) -> Reading:
    if content.startswith(b"PK\3\4"):
        from battlemap.files.creatures import workbook

        return workbook.read(content)
    if content.startswith(_OLD_EXCEL):
        raise BadInput("is an old .xls workbook, or has a password; save it as a plain .xlsx or as CSV")
    if not content.strip():
        raise BadInput("is empty")
    return _read_json(parse_json(content)) if _JSON.match(content) else delimited.read(content)


def _read_json(document: Any) -> Reading:
    reading, names = Reading(""), dict[str, None]()
    for number, record in enumerate(_records(document), 1):
        if form := _format_of(record):
            names[form.NAME] = None
            with reading.row(f"Creature {number}", record.get("name", record.get("Name"))) as add:
                add(form.read(record))
        else:
            reading.refuse(f"Creature {number}", "", "is not a creature in any format that is known")
    if reading.bad and not names:
        raise BadInput("holds no creatures from 5e-bits, Open5e, Foundry's dnd5e or Improved Initiative")
    if isinstance(document, dict) and (document.get("next") or document.get("previous")):
        reading.notes.append("This is one page of a longer list; the other pages are not in the file.")
    reading.format = ", ".join(names)
    return reading


def _format_of(record: Any) -> Format | None:
    return (
        next((form for form in _FORMATS if form.recognises(record)), None) if type(record) is dict else None
    )


def _records(document: Json | list[Any]) -> Iterator[Any]:
    if isinstance(document, list):
        yield from document
    elif _format_of(document):
        yield document
    elif key := next(
        (key for key in ("results", "creatures", "monsters") if type(document.get(key)) is list), ""
    ):
        yield from document[key]
    else:
        yield from improved_initiative.backed_up(document) or [document]
