"""Creatures from other tools' files and from spreadsheets. The format is recognised from the content."""

import re
from pathlib import Path
from typing import Any, Protocol

from battlemap.files.creatures import (
    critterdb,
    five_e_bits,
    five_e_tools,
    foundry,
    improved_initiative,
    kobold_plus,
    native,
    open5e_v1,
    open5e_v2,
    tetra_cube,
)
from battlemap.files.creatures.markup import obsidian, pasted, plain_yaml
from battlemap.files.creatures.reading import Found, Reading
from battlemap.files.creatures.sheets import delimited
from battlemap.files.creatures.sheets.sheet import NO_HEADINGS
from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.documents import as_text, naming, parse_json, read_bytes, within_limit
from battlemap.rules.core.errors import BadInput, within
from battlemap.rules.core.system import Json

__all__ = ["SUFFIXES", "Found", "Reading", "read_creatures", "read_pasted"]

MOST_BYTES = 50_000_000
# For file dialogs and drops only.
SUFFIXES = (
    ".json",
    ".csv",
    ".tsv",
    ".txt",
    ".xlsx",
    ".xlsm",
    ".md",
    ".xml",
    ".monster",
    ".db",
    ".yml",
    ".yaml",
)
_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*+(?:\{(?!\{)|\[(?!\[\w)\s*+(?:[\[\]{"\d]|null|$))')
_XML = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+<(?:\?xml|!DOCTYPE compendium|compendium|monster)|\xff\xfe<\0|\xfe\xff\0<"
)
# A whole file in one Markdown fence, as it is copied from a chat or a forum.
_FENCED = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+```+ ?(?!(?i:statblock))\w*+\s*?\n((?:[^`]++|`(?!``))*+)```+\s*+"
)
_FOUNDRY_YAML = re.compile(r"^system: *$", re.MULTILINE)
_YAML_START = re.compile(r"(?:\s*+(?:#.*|---)\n)*+\s*+(?:- +)?[\w-]+:")
_YAML_KEYS = re.compile(
    r"^[ -]*(?:(?i:stats): *(?:\[|$)|(?:cr|challenge_rating|monster|extends): )", re.MULTILINE
)
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class Format(Protocol):
    NAME: str

    def recognises(self, record: Json) -> bool: ...

    def read(self, record: Json) -> StatBlock: ...


# The most particular first.
_FORMATS: tuple[Format, ...] = (
    foundry,
    improved_initiative,
    tetra_cube,
    critterdb,
    obsidian,
    five_e_tools,
    open5e_v2,
    five_e_bits,
    open5e_v1,
    kobold_plus,
    native,
)


def read_creatures(path: Path) -> Reading:
    """Read the creatures in a file, without adding them to the library. Raises `BadInput` if it has none."""
    with naming(path):
        return _require_creatures(_read(read_bytes(path, MOST_BYTES), path.stem))


def read_pasted(text: str) -> Reading:
    """Read the creatures in text from the clipboard. Raises `BadInput` if it has none."""
    with within("The pasted text"):
        return _require_creatures(_read(within_limit(text.encode(errors="replace"), MOST_BYTES)))


def _require_creatures(reading: Reading) -> Reading:
    if reading.found:
        return reading
    if reading.bad:
        raise BadInput(f"none of its creatures can be read. {reading.bad[0]}")
    raise BadInput("holds no creatures")


def _read(content: bytes, unnamed: str = "") -> Reading:
    """Recognise the format of a file's content, and read it. `unnamed` is for a creature with no name."""
    if content.startswith(b"PK\3\4"):
        from battlemap.files.creatures.sheets import workbook

        return workbook.read(content)
    if content.startswith(_OLD_EXCEL):
        raise BadInput("is an old .xls workbook, or has a password; save it as a plain .xlsx or as CSV")
    if fenced := _FENCED.fullmatch(content):
        content = fenced[1]
    if not content.strip():
        raise BadInput("is empty")
    if _XML.match(content):
        from battlemap.files.creatures.markup import fight_club

        return fight_club.read(content)
    if _JSON.match(content):
        return _read_json(parse_json(foundry.as_one_document(content)))
    if table := delimited.read(content, ",;\t"):
        return table
    text = as_text(content).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    # A Markdown table may only be the index of the stat blocks below it, so bars are tried last.
    reading = obsidian.read_notes(text, unnamed) or _read_yaml(text, unnamed) or pasted.read(text, unnamed)
    if reading := reading or delimited.read(content, "|") or obsidian.read_front_matter(text, unnamed):
        return reading
    if pasted.is_in_another_language(text):
        raise BadInput("seems to be a stat block in another language, and only English is read")
    raise BadInput(f"is not JSON, and {NO_HEADINGS}. Nor has it a stat block: {pasted.LOOKED_FOR}")


def _read_yaml(text: str, unnamed: str) -> Reading | None:
    """Read text that is YAML from end to end, or return None."""
    if "```" in text:
        return None
    if _FOUNDRY_YAML.search(text):
        return _read_json(list(plain_yaml.documents(text)))
    if not _YAML_START.match(text) or not _YAML_KEYS.search(text):
        return None
    try:
        documents = [each for each in plain_yaml.documents(obsidian.without_links(text)) if each]
    except BadInput:
        # Front matter above a printed block is not YAML all through, but a bare block may be just broken.
        return pasted.read(text, unnamed) if text.startswith("---") else obsidian.read_bare(text, unnamed)
    if not all(isinstance(each, dict | list) for each in documents):
        return None
    records = [record for document in documents for record in _records(document)]
    if all(_format_of(each) not in (None, obsidian, native) for each in records):
        return _read_json(records)
    return obsidian.read_records(records, unnamed)


def _read_json(document: Any) -> Reading:
    inner = document.get("data", document.get("character", document)) if isinstance(document, dict) else None
    if isinstance(inner, dict) and "baseHitPoints" in inner:
        raise BadInput("holds a character from D&D Beyond, who belongs in the party")
    reading, names = Reading(""), dict[str, None]()
    for number, record in enumerate(_records(document), 1):
        if form := _format_of(record):
            names[form.NAME] = None
            with reading.row(f"Creature {number}", record.get("name", record.get("Name"))) as add:
                add(form.read(record))
        else:
            reading.refuse(f"Creature {number}", "", "is not a creature in any format that is known")
    if reading.bad and not names:
        raise BadInput(
            f"holds no creatures from {', '.join(form.NAME for form in _FORMATS[:-1])} or Battlemap"
        )
    if isinstance(document, dict) and (document.get("next") or document.get("previous")):
        reading.notes.append("This is one page of a longer list; the other pages are not in the file.")
    reading.format = ", ".join(names)
    return reading


def _format_of(record: Any) -> Format | None:
    if type(record) is not dict:
        return None
    return next((form for form in _FORMATS if form.recognises(record)), None)


def _records(document: Any) -> list[Any]:
    """Return the creatures' records, wherever in a JSON document its tool keeps them."""
    if isinstance(document, list):
        return five_e_tools.with_originals(open5e_v2.from_rows(document))
    if type(document.get("monster")) is list:
        return five_e_tools.with_originals(document["monster"], document.get("monsterTemplate"))
    if _format_of(document):
        return [document]
    for key in ("results", "creatures", "monsters"):
        if isinstance(listed := document.get(key), list):
            return listed
    return improved_initiative.backed_up(document) or open5e_v2.from_rows([document])
