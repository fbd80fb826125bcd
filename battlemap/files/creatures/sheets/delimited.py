"""CSV, with commas, semicolons, tabs or bars between the cells."""

import csv
import io
import re
from collections.abc import Iterator

from battlemap.files.creatures.reading import Reading
from battlemap.files.creatures.sheets.sheet import Sheet, heading_row
from battlemap.files.documents import as_text, require_within
from battlemap.rules.core.errors import BadInput

MOST_LINES = 200_000
# Of any text, as a stat block takes many lines.
MOST_TEXT_LINES = 1_000_000
MOST_CELLS = 2_000_000
_MOST_BROKEN = 50


def read(content: bytes, delimiters: str) -> Reading | None:
    """Read CSV with one of these delimiters, or return None if the content is not a table of creatures."""
    text = as_text(content)
    if "\0" in text:
        raise BadInput("is not UTF-8 text, JSON or an .xlsx workbook")
    if "|" in delimiters:
        # In a Markdown table, the bar inside a link has a backslash before it.
        text = re.sub(r"\[\[[^\[\]|\n]{0,200}\\\|", "[[", text)
    count = max(text.count("\n"), text.count("\r"))
    require_within(count, MOST_TEXT_LINES, "lines")
    lines = io.StringIO(text, newline="").readlines()
    for delimiter in delimiters:
        require_within(text.count(delimiter), MOST_CELLS, "cells")
        if (top := heading_row(row or [] for row in _rows(lines, delimiter))) is not None:
            require_within(count, MOST_LINES, "lines")
            return _read(lines, delimiter, top)
    return None


def _read(lines: list[str], delimiter: str, top: int) -> Reading:
    reading, rows = Reading("CSV"), list[list[str]]()
    for number, row in enumerate(_rows(lines, delimiter), 1):
        rows.append(row or [])
        if row is None and number > top:
            reading.refuse(f"Row {number}", "", "has a quotation mark out of place, or a cell far too long")
            if len(reading.bad) > _MOST_BROKEN:
                raise BadInput(f"{reading.bad[0]}, and so have over {_MOST_BROKEN - 1} more")
    Sheet(rows, top).read_into(reading)
    reading.bad.sort(key=lambda bad: int(bad.place.split()[-1]))
    return reading


def _rows(lines: list[str], delimiter: str) -> Iterator[list[str] | None]:
    """Yield each row, or None for a broken one. Reading goes on from that row's next line."""
    start = 0
    while start < len(lines):
        rest = (lines[n].rstrip(" \r\n") + "\n" for n in range(start, len(lines)))
        reader, taken = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True), 0
        try:
            for row in reader:
                taken = reader.line_num
                yield row
            return
        except csv.Error:
            yield None
            start += taken + 1
