"""The shape of an army's text: its rows, tables and lists, cut into pieces that each hold one entry."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from battlemap.rules.armies.lines.chat import without_chat
from battlemap.rules.armies.lines.counts import SPELT, number_alone, starts_with_a_count
from battlemap.rules.armies.lines.markup import unmarked

_BULLET = re.compile(
    r" *(?:\[[ x]\] |[-–—+·] +|\*(?!\*)|[•◦▪‣●○■►→] *|(?:\(?\d{1,2}\)|\d{1,2}\.|(?:[a-z]"
    r"|[ivx]{2,4})[.)])[ \t]+)"
    r"(?:\[[ x]\] )?",
    re.IGNORECASE,
)
_MARKUP = re.compile(r"\*{2,}|(?<![\d ])\*|\*(?![\d ])|(?<!\w)_+|_+(?!\w)|[`\"“”{}]|^ *#+ ")
_HEADING = re.compile(r" *(?:#+ |(\*\*|__)[^*_]+\1\W*$)")
JOINING = (
    r"and|plus|as well as|(?:along|together) with|(?:led|commanded|backed(?: up)?|supported|escorted"
    r"|accompanied|followed|joined|reinforced|flanked|crewed|manned) by|alongside|(?:leads?|leading"
    r"|commands?|commanding)(?= +\d)|under(?: the command of)?(?= an? )"
)
_BRACKETS = re.compile(r"[(\[](?:[^()\[\]]|\([^()]*\))*[)\]]")
_BETWEEN = re.compile(
    r"[;&•]|(?<!\d)\+|\+(?= ?\d)|(?<!\d),|,(?!\d{3}\b|\d{1,2}k\b)| / |(?<=[a-z])/(?=\d)|(?<=[a-z] )(?:then"
    r"|but) (?=(?:only )?\d)|(?:(?<=[a-z)]{3})|(?<=[ \0]))(?<!approx)(?<!hvy)(?<!lgt)(?<!mtd)[.!?] "
    rf"|\b(?:{JOINING})\b"
    r"|(?<!armed )(?<!equipped )(?<!each )\b(?P<with>with |w/(?!o\b))",
    re.IGNORECASE,
)
_CELLS = re.compile(
    r"[\t|:=→]|(?<= )[-–]+>?(?= )|—|(?<=[a-z)])[-–](?= ?~?\d)|(?<=[a-z)])- |\.{2,}|…| // | # ", re.IGNORECASE
)
_TABLE = re.compile(r"[\t|]")
_NAME_COLUMN = r"units?|troops?|(?:unit |troop )?(?:type|name)s?|creatures?|monsters?|kind|forces?|what|race"
# The later in this list, the surer it is that a column holds the count.
_COUNT_COLUMNS = (
    "#|n|no|units",
    "size|men|heads?|troops|each",
    "count|numbers?|num|qty|quantity|amount|strength|how many|head ?count",
    "total",
)
_HEADER = re.compile(rf"(?:(?:{_NAME_COLUMN}|{'|'.join(_COUNT_COLUMNS)}|notes?|of)\W*){{2,8}}", re.IGNORECASE)
_TOTAL = re.compile(
    r"\W*(?:(?:grand |sub-?)?totals?|sum|in all|altogether)\b|[\d,. ~]+(?:\w+ )?(?:in )?total\W*$",
    re.IGNORECASE,
)
# A row that names troops may be an entry, though it says "total".
_OF_TROOPS = re.compile(
    r"(?i)\d (?!(?:men|troops|soldiers|heads|creatures|units|strong|in|total|xp|gp)\b)[a-z]"
)


@dataclass
class Piece:
    """What may be one entry. Its cells are what colons, dashes or a table's columns divide it into."""

    cells: list[str]
    # What stands in brackets.
    remarks: list[str]
    span: tuple[int, int]
    # It follows the word "with".
    carried: bool = False
    # It is a row of a table, with no number under the heading for one.
    lacks_a_count: bool = False


@dataclass
class Row:
    pieces: list[Piece] = field(default_factory=list)
    # What stands before a colon, or the whole of a heading.
    label: str = ""
    text: str = ""
    bulleted: bool = False
    # It is marked as a heading, by # or by bold type.
    mark: str = ""
    indent: int = 0


def rows_of(text: str) -> list[Row]:
    """Cut a text into rows, leaving out a table's header, rules and total."""
    text = unmarked(text)
    lines = list(re.finditer(r"^.*$", text, re.MULTILINE))
    dashed = sum(line[0].lstrip().startswith("-") for line in lines) > 1
    rows: list[Row] = []
    header: list[str] = []
    for found in lines:
        line, bulleted = _without_marks(found[0], dashed)
        bare = _tidy(line)
        if _is_a_header(line):
            header = [_tidy(cell).lower() for cell in re.split(r"[\t|,;]", line)]
        elif re.search(r"\w", bare) and not (rows and _TOTAL.match(bare) and not _OF_TROOPS.search(bare)):
            row, marked = _row(line, found.start(), header), _HEADING.match(found[0])
            row.text, row.bulleted, row.mark = bare, bulleted, marked[0].strip()[0] if marked else ""
            row.indent = len(found[0]) - len(found[0].lstrip())
            rows += [row] if row.pieces or row.label or row.mark else []
    return _paired_rows(rows)


def _paired_rows(rows: list[Row]) -> list[Row]:
    """Join each count to its name, where they stand on alternate rows."""
    counts = [n for n, row in enumerate(rows) if row.pieces and number_alone(row.text) is not None]
    names = {n for n, row in enumerate(rows) if n not in counts and not re.search(r"\d", row.text)}
    steps = [step for step in (-1, 1) if all(n + step in names for n in counts)]
    if len(steps) > 1:
        steps = [
            step for step in steps if not any(rows[n + step].label or rows[n + step].mark for n in counts)
        ]
    if len(steps) != 1:
        return rows
    for number in counts:
        row, name = rows[number], rows[number + steps[0]]
        spans = [piece.span for piece in (*row.pieces, *name.pieces)]
        row.pieces = [_piece([name.text.rstrip(": "), row.text], min(spans)[0], max(spans)[1])]
        row.text = f"{name.text} {row.text}"
    return [row for n, row in enumerate(rows) if n - steps[0] not in counts]


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _hidden(found: re.Match[str]) -> str:
    return "\0" * len(found[0])


def _tidy(text: str) -> str:
    return " ".join(text.split()).strip(" .!?")


def _without_marks(line: str, dashed: bool) -> tuple[str, bool]:
    # Without a space a dash is a minus sign, unless the other rows have one too.
    bullet = _BULLET.match(line.replace("\t", " ")) or (re.match(r" *-", line) if dashed else None)
    end = bullet.end() if bullet else 0
    # A spreadsheet may write 1200 as 1200.0.
    line = re.sub(r"(?<=\d)\.00?(?= *(?:[\t|,;]|$))", _blank, line)
    return _MARKUP.sub(_blank, " " * end + line[end:]), bool(bullet)


def _is_a_header(line: str) -> bool:
    if re.search(r"\d", line):
        return False
    cells = [_tidy(cell) for cell in re.split(r"[\t|,;]", line)]
    counts = any(re.fullmatch("|".join(_COUNT_COLUMNS), cell, re.IGNORECASE) for cell in cells)
    return (counts and len(cells) > 1) or bool(_HEADER.fullmatch(_tidy(line)[:60]) and " " in _tidy(line))


def _row(line: str, offset: int, header: list[str]) -> Row:
    masked = _BRACKETS.sub(_hidden, line)
    between = (
        _TABLE
        if _TABLE.search(masked.strip())
        else re.compile(";" if ";" in masked else r"(?<!\d),|,(?!\d{3}\b)")
    )
    cells = [line[start:end] for start, end, _ in _cut(masked, between)]
    numbers = [n for n, cell in enumerate(cells) if number_alone(_tidy(cell)) is not None]
    if len(cells) > len(header) > 2 and header[-1].startswith("note"):
        cells[len(header) - 1 :] = [" ".join(cells[len(header) - 1 :])]
        numbers = [n for n in numbers if n < len(header) - 1]
    if len(cells) == len(header) > 1 and not numbers and not any(map(starts_with_a_count, map(_tidy, cells))):
        return Row([replace(_piece(cells, offset, offset + len(line)), lacks_a_count=True)])
    if len(cells) == len(header) and numbers:
        return Row([_piece(_by_header(cells, numbers, header), offset, offset + len(line))])
    if numbers and between is _TABLE:
        return Row([_piece(cells, offset, offset + len(line))])
    label, start = "", 0
    if ":" in masked:
        colon = masked.index(":")
        after = _tidy(_BETWEEN.split(_CELLS.split(masked[colon + 1 :])[0])[0].replace("\0", " "))
        if number_alone(after) is None and not (
            starts_with_a_count(_tidy(line[:colon])) and after[:1].isalpha()
        ):
            label, start = _tidy(line[:colon]), colon + 1
            label = label if without_chat(label) or label.istitle() else ""
    masked = "\0" * start + re.sub(SPELT, _hidden, masked[start:], flags=re.IGNORECASE)
    masked = re.sub(r"(?i)(?<=between )[\d,]+ and|(?<=\d)\+(?= ?[a-z]|\W*$)", _hidden, masked)
    pieces: list[Piece] = []
    for first, end, carried in _cut(masked, _BETWEEN, start):
        cells = [line[first + a : first + b] for a, b, _ in _cut(_keeping_ranges(masked[first:end]), _CELLS)]
        piece = _piece(cells, offset + first, offset + end)
        piece.cells, piece.carried = (
            list(filter(None, map(without_chat, piece.cells))),
            carried and bool(pieces),
        )
        pieces += [piece] if piece.cells or piece.remarks else []
    return Row(_paired(pieces), label)


def _keeping_ranges(text: str) -> str:
    return re.sub(r"(?<=\d) ?[-–—] ?(?=\d)", _hidden, text)


def _cut(masked: str, between: re.Pattern[str], start: int = 0) -> Iterator[tuple[int, int, bool]]:
    """Yield the start and end of each part, and whether "with" stands before it."""
    carried = False
    for found in between.finditer(masked, start):
        yield start, found.start(), carried
        start, carried = found.end(), found.lastgroup == "with"
    yield start, len(masked), carried


def _piece(cells: list[str], start: int, end: int) -> Piece:
    remarks = [_tidy(found[0][1:-1]) for cell in cells for found in _BRACKETS.finditer(cell)]
    # Only a table's cell can still hold a comma: "Infantry, heavy".
    bare = (_tidy(_BRACKETS.sub(" ", cell)) for cell in cells)
    bare = (re.sub(r"(?<=[^\W\d]), ", " ", cell) if not n else cell for n, cell in enumerate(bare))
    return Piece([cell for cell in bare if re.search(r"\w", cell)], remarks, (start, end))


def _by_header(cells: list[str], numbers: list[int], header: list[str]) -> list[str]:
    """Return a table's names, then its count, and then its other words."""

    def sureness(column: int) -> int:
        found = (
            n
            for n, each in enumerate(_COUNT_COLUMNS, 1)
            if re.search(rf"(?<!\w)(?:{each})(?!\w)", header[column])
        )
        return max(found, default=0)

    best = max(numbers, key=sureness)
    counts = [cells[best]] if sureness(best) else [cells[n] for n in numbers]
    if header[best] != "total" and (units := [n for n in numbers if header[n] == "units" and n != best]):
        counts = [f"{_tidy(cells[units[0]])} x {_tidy(cells[best])}"]
    words = [n for n in range(len(cells)) if n not in numbers]
    names = [n for n in words if re.fullmatch(_NAME_COLUMN, header[n])] or [n for n in words if header[n]][:1]
    return [*(cells[n] for n in names), *counts, *(cells[n] for n in words if n not in names)]


def _paired(pieces: list[Piece]) -> list[Piece]:
    """Join each count to its name, where commas divide them too: "Orc,300"."""
    alone = [len(each.cells) == 1 and number_alone(each.cells[0]) is not None for each in pieces]
    pairs = list(zip(pieces[::2], pieces[1::2], strict=False))
    if len(pieces) % 2 or alone not in ([True, False] * len(pairs), [False, True] * len(pairs)):
        return pieces
    if sum(bool(each.cells) and starts_with_a_count(each.cells[0]) for each in pieces) > len(pairs):
        return pieces
    return [Piece(a.cells + b.cells, a.remarks + b.remarks, (a.span[0], b.span[1])) for a, b in pairs]
