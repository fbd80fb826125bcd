"""An .xlsx workbook. Every visible sheet that has the headings is read."""

import io
import lzma
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from battlemap.files.creatures.figures.values import shown
from battlemap.files.creatures.reading import Reading
from battlemap.files.creatures.sheets.delimited import MOST_CELLS, MOST_LINES
from battlemap.files.creatures.sheets.sheet import NO_HEADINGS, Row, Sheet, heading_row
from battlemap.files.documents import failing_as, require_within
from battlemap.rules.core.errors import BadInput

MOST_UNPACKED = 50_000_000
MOST_PARTS = 1000
MOST_SHEETS = 50
_DAMAGED = "is a damaged workbook"
_TOO_MUCH_TEXT = f"its text is over the limit of {MOST_UNPACKED // 1_000_000} MB"
_CELL = re.compile(r"([A-Za-z]{1,3})([0-9]{1,7})")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError)


def read(content: bytes) -> Reading:
    with failing_as(_DAMAGED, *_ZIP_FAULTS, expat.ExpatError, ValueError, LookupError):
        extent = _measure(content)
    reading, sheets = Reading("xlsx"), []
    for name, rows in _sheets(content):
        if (top := heading_row(rows)) is not None:
            sheets.append((name, rows, top))
        elif rows:
            reading.notes.append(f'The sheet "{name}" has no Name and CR headings, and is passed over.')
    if not sheets:
        raise BadInput(NO_HEADINGS)
    if extent.errors:
        reading.notes.append(f"Cells that show an error, such as #REF!, are read as blank: {extent.errors}.")
    for name, rows, top in sheets:
        Sheet(rows, top, f'Sheet "{name}", row' if len(sheets) > 1 else "Row").read_into(reading)
    return reading


def _sheets(content: bytes) -> Iterator[tuple[str, list[Row]]]:
    """Yield the name and the rows of each visible sheet."""
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            require_within(len(book.sheets_metadata), MOST_SHEETS, "sheets")
            cells = text = 0
            for sheet in book.sheets_metadata:
                if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
                    rows = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                    cells += sum(map(len, rows))
                    require_within(cells, MOST_CELLS, "cells")
                    # Several sheets can be one and the same part of the file.
                    text += sum(len(cell) for row in rows for cell in row if isinstance(cell, str))
                    if text > MOST_UNPACKED:
                        raise BadInput(_TOO_MUCH_TEXT)
                    yield shown(sheet.name), list(rows)
    except BadInput:
        raise
    except BaseException as error:
        # A panic in the library's Rust arrives as an exception that cannot be imported.
        if isinstance(error, CalamineError | ValueError | OverflowError) or "Panic" in type(error).__name__:
            raise BadInput(_DAMAGED) from None
        raise


def _measure(content: bytes) -> "_Extent":
    """Measure a workbook's sheets and text, and raise `BadInput` if they are over the limits."""
    # calamine makes room for a sheet's whole rectangle, and aborts if it cannot.
    extent = _Extent()
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts, names = archive.infolist(), {name.lower() for name in archive.namelist()}
        if "xl/workbook.xml" not in names or names & {"content.xml", "xl/workbook.bin"}:
            raise BadInput("is not an .xlsx workbook; save it as .xlsx or as CSV")
        if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > MOST_UNPACKED:
            raise BadInput(
                f"unpacks to over the limit of {MOST_UNPACKED // 1_000_000} MB or {MOST_PARTS:,} parts"
            )
        for part in parts:
            with archive.open(part) as stream:
                # Read only as far as its stated size, where a part that lies fails its checksum.
                data = stream.read(part.file_size + 1)
            if part.filename.lower().endswith(".xml") or b"sheetData" in data:
                extent.add(data, texts="sharedstrings" in part.filename.lower())
    if sum(length * extent.uses[n] for n, length in enumerate(extent.lengths)) > MOST_UNPACKED:
        raise BadInput(_TOO_MUCH_TEXT)
    return extent


class _Extent:
    """How far a workbook's values reach, and how often each of its shared texts is used."""

    def __init__(self) -> None:
        self.lengths: list[int] = []
        self.uses: Counter[int] = Counter()
        self.errors = 0

    def add(self, part: bytes, *, texts: bool) -> None:
        self._row = self._column = self._height = self._width = 0
        self._tag = self._kind = ""
        self._texts, self._shared = texts, False
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._text
        parser.StartDoctypeDeclHandler = self._doctype
        parser.Parse(part, True)

    def _doctype(self, *_: object) -> None:
        raise BadInput(_DAMAGED)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = self._tag = name.rpartition(":")[2]
        if tag == "c":
            self._kind, self._column = attributes.get("t", ""), self._column + 1
            self.errors += self._kind == "e"
            if place := attributes.get("r"):
                self._go_to(place)
        elif tag in ("v", "is") and (self._row > self._height or self._column > self._width):
            self._height, self._width = max(self._height, self._row), max(self._width, self._column)
            if self._height > MOST_LINES or self._height * self._width > MOST_CELLS:
                raise BadInput(
                    f"a value in row {self._row:,}, column {self._column:,} takes a sheet over the limit of"
                    f" {MOST_LINES:,} rows or {MOST_CELLS:,} cells"
                )
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif tag == "si" and self._texts:
            self._shared = True
            self.lengths.append(0)
        elif tag == "sst":
            require_within(int(attributes.get("uniqueCount", 0)), MOST_CELLS, "cells")

    def _go_to(self, place: str) -> None:
        if not (found := _CELL.fullmatch(place)):
            raise BadInput(_DAMAGED)
        self._row, self._column = int(found[2]), 0
        for letter in found[1].upper():
            self._column = 26 * self._column + ord(letter) - 64

    def _text(self, text: str) -> None:
        if self._shared:
            self.lengths[-1] += len(text)
        elif self._tag == "v" and self._kind == "s" and text.strip():
            self.uses[abs(int(text))] += 1
