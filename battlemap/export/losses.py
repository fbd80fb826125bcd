"""Losses as CSV."""

import csv
import io

from battlemap.rules.core.views import Cell, Ledger

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def _as_text(cell: Cell) -> Cell:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell


def as_csv(ledger: Ledger) -> bytes:
    text = io.StringIO()
    rows = ([_as_text(cell) for cell in row] for row in (ledger.columns, *ledger.rows))
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    # Excel reads a file as UTF-8 only if it starts with the mark.
    return text.getvalue().encode("utf-8-sig")
