"""An army as a GM types it: "Isengard: 10k orcs, 300 goblins on worgs, 2 catapults and a ram"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from battlemap.rules.armies.lines.asides import holds_troops, require_no_troops
from battlemap.rules.armies.lines.candidates import of_the_family
from battlemap.rules.armies.lines.counts import counted, is_a_body, number_alone, starts_with_a_count
from battlemap.rules.armies.lines.entries import Entry, Reader
from battlemap.rules.armies.lines.layout import Piece, Row, rows_of
from battlemap.rules.armies.lines.lexicon import Kind, Lexicon, lexicon_of
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import listing
from battlemap.rules.core.schema import Library

MOST_LETTERS, MOST_ENTRIES, MOST_HEADS = 4000, 100, 200_000
# A stat block also pairs names with numbers.
_A_STATISTIC = re.compile(r"(?i)(?:armou?r class|hit points|ac|hp|challenge|cr|speed|str|dex)\b")


class TooMany(BadInput):
    """An army is past one of the limits."""


@dataclass(frozen=True, slots=True)
class ArmyLine:
    name: str
    entries: tuple[Entry, ...]
    # The rows that were taken for its name or for headings by their look alone.
    titles: tuple[str, ...] = ()

    @property
    def note(self) -> str:
        """Words that say which rows were not read as troops, since any might be an unknown creature."""
        named = [f'"{self.name[:60]}" is taken for the army\'s name.'] if self.name in self.titles else []
        if headings := [f'"{each[:60]}"' for each in self.titles if each != self.name]:
            listed = listing([*headings[:2], f"{len(headings) - 2} more"] if headings[3:] else headings)
            named.append(
                f"{listed} {'are taken for headings' if headings[1:] else 'is taken for a heading'}."
            )
        return " ".join([*named, "A creature needs a count."]) if named else ""


def read_line(text: str, library: Library, *, lenient: bool = False) -> ArmyLine:
    """Read an army's name and entries. If `lenient`, pass over an entry whose count cannot be read."""
    if len(text) > MOST_LETTERS:
        raise BadInput(f"an army's line can have at most {MOST_LETTERS:,} characters")
    if re.search(r"(?i) (?:vs\.?|versus) ", text.rpartition(":")[2]):
        raise BadInput("that is two armies. Give each a line of its own")
    lexicon, rows = lexicon_of(library), rows_of(text)
    # A quick refusal, which leaves room for the headings and the other columns of a table.
    if sum(len(piece.cells) for row in rows for piece in row.pieces) > 10 * MOST_ENTRIES:
        raise TooMany(f"an army can have at most {MOST_ENTRIES} entries")
    titles = _mark_headings(rows, lexicon)
    for row in () if lenient else rows:
        require_no_troops(row.label, lexicon)
    entries = _entries(rows, Reader(lexicon), lenient)
    if (heads := sum(entry.count for entry in entries)) > MOST_HEADS:
        raise TooMany(f"an army can have at most {MOST_HEADS:,} creatures, and this has {heads:,}")
    return ArmyLine(_name(rows, lexicon), tuple(entries), tuple(titles))


def is_an_army(text: str) -> bool:
    """Whether text is meant as an army: at least half of its parts are a count and a name."""
    pieces = [piece for row in rows_of(text[:MOST_LETTERS]) for piece in row.pieces]
    if any(piece.cells and _A_STATISTIC.match(piece.cells[0]) for piece in pieces):
        return False
    return 2 * sum(map(_is_counted, pieces)) >= len(pieces) > 0


def _is_counted(piece: Piece) -> bool:
    try:
        numbers = [each for each in (*piece.cells, *piece.remarks) if number_alone(each)]
        names = [counted(cell) for cell in piece.cells if cell not in numbers]
    except BadInput:
        return False
    if not names or not re.fullmatch(r"[^\W\d]\D{1,60}", names[0].name):
        return False
    return len(numbers) == 1 or bool(names[0].heads and re.search(r"^\W?x?\d|[x×*] ?\d", piece.cells[0]))


def _has_a_count(row: Row) -> bool:
    if any(piece.lacks_a_count or any(map(starts_with_a_count, piece.remarks)) for piece in row.pieces):
        return True
    cells = (cell for piece in row.pieces for cell in piece.cells)
    return any(starts_with_a_count(cell) or re.search(r"(?i)^an? |\d$", cell) for cell in cells)


def _is_a_section(label: str, lexicon: Lexicon) -> bool:
    words = re.findall(r"[^\W\d]+", label.partition("(")[0])
    return bool(words) and lexicon.plays("section", words[-1])


def _mark_headings(rows: Sequence[Row], lexicon: Lexicon) -> list[str]:
    """Make a label of each row that has no colon, but stands over others as their title.

    Return those that neither their words nor their marks show to be titles.
    """
    reader, unsure = Reader(lexicon), []
    for row in rows:
        if row.mark == "#" and not holds_troops(row.text, lexicon):
            row.label, row.pieces = row.text.rstrip(": "), []
    bare = [
        n
        for n, row in enumerate(rows[:-1])
        if not (row.label or row.bulleted or holds_troops(row.text, lexicon))
        and (not _has_a_count(row) or (row.mark and not rows[n + 1].mark))
    ]
    sections = [n for n in bare if _is_a_section(rows[n].text, lexicon) and _has_a_count(rows[n + 1])]
    for number in bare:
        row, below = rows[number], rows[number + 1]
        names = [cell for piece in row.pieces for cell in piece.cells]
        known = any(reader.knows(name) or of_the_family(name[:60], lexicon) for name in names)
        # Nothing but its look tells a name from an unknown creature.
        named = row.mark or not re.fullmatch(r"[a-z].*|\S*[^su]s", row.text)
        title = not number and named and not known and (_has_a_count(below) or below.label or 1 in sections)
        term = lexicon.term(row.text)
        lone = reader.names_a_creature(row.text) or (term and term.kind is Kind.CHOICE)
        lone = lone and not row.text.lower().endswith(("s", "men"))
        section = number in sections and (len(sections) > 1 or not known)
        over = below.bulleted or (row.mark and not below.mark)
        side = bool(names) and lexicon.plays("side", names[0].split()[-1])
        if section or side or ((title or over) and not lone):
            row.label, row.pieces = row.text, []
            unsure += [] if section or side or row.mark else [row.text]
    return unsure


def _entries(rows: Sequence[Row], reader: Reader, lenient: bool) -> list[Entry]:
    entries: list[Entry] = []
    several, heading = sum(bool(row.label) for row in rows) > 1, ""
    starts = []
    for row in rows:
        heading, first = row.label or heading, len(entries)
        starts.append(first)
        for piece in row.pieces:
            if len(entries) > MOST_ENTRIES:
                break
            try:
                if _is_the_total(row, entries[:first], last=row is rows[-1]):
                    break
                if len(entries) > first and (
                    longer := reader.added_to(entries[-1], piece) if piece.cells else entries[-1]
                ):
                    entries[-1:] = reader.with_remarks(longer, piece.remarks)
                    continue
                label, found = reader.entries(piece)
                row.label = row.label or (label if len(entries) == first else "")
                entries += [_checked(_under(row.label or heading, each, several, reader)) for each in found]
            except BadInput as error:
                if not lenient:
                    raise type(error)(f'"{" ".join(piece.cells)[:60]}": {error}') from None
        heading = heading if not row.pieces or not row.label else ""
    if len(entries) > MOST_ENTRIES:
        raise TooMany(f"an army can have at most {MOST_ENTRIES} entries")
    return _without_subtotals(rows, [entries[a:b] for a, b in pairwise([*starts, len(entries)])], reader)


def _is_the_total(row: Row, above: Sequence[Entry], *, last: bool) -> bool:
    total, words = sum(entry.count for entry in above), row.text.strip("| ")
    if said := re.match(r"(?i)(?:grand )?total\W+(.*)", words):
        return counted(said[1]).heads == total
    return last and bool(above) and number_alone(words) == total


def _without_subtotals(rows: Sequence[Row], read: list[list[Entry]], reader: Reader) -> list[Entry]:
    """Count them once, where a row such as "Orcs (500)" stands over the troops that make it up."""
    depths = [(not row.mark, row.bulleted, row.indent) for row in rows]
    for number, own in enumerate(read):
        end = next((n for n in range(number + 1, len(rows)) if depths[n] <= depths[number]), len(rows))
        parts = [entry for each in read[number + 1 : end] for entry in each]
        if len(own) == 1 < len(parts) and own[0].count == sum(entry.count for entry in parts):
            whole = own[0].name
            if not (reader.knows(whole) and any(reader.names_a_creature(each.name) for each in parts)):
                inner = [
                    [reader.of_the_people(whole, one) for one in each] for each in read[number + 1 : end]
                ]
                read[number:end] = [[], *inner]
    return [entry for each in read for entry in each]


def _under(label: str, entry: Entry, several: bool, reader: Reader) -> Entry:
    """Let a label say who they are: "Orcs: 200 with bows" or, among several labels, "Orcs: 50 archers"."""
    if label and is_a_body(entry.name) and not reader.knows(entry.name) and reader.knows(label):
        return replace(entry, name=label, of="bodies")
    if label and entry.name.lower() == "men" and reader.knows(label):
        return replace(entry, name=label)
    if label and not reader.knows(entry.name) and reader.is_trimming(entry.name) and reader.knows(label):
        return replace(entry, name=f"{label} {entry.name}")
    if label and entry.name.lower().startswith(("with ", "on ")) and reader.knows(label):
        return replace(entry, name=f"{label} {entry.name}")
    return reader.of_the_people(label, entry) if several and label else entry


def _checked(entry: Entry) -> Entry:
    if not entry.name:
        raise BadInput('say what they are, as in "200 orcs"')
    if entry.count > MOST_HEADS:
        raise TooMany(f"an army can have at most {MOST_HEADS:,} creatures")
    if not entry.count:
        raise BadInput("a count is 1 or more")
    return entry


def _name(rows: Sequence[Row], lexicon: Lexicon) -> str:
    """Return the label at the very start, unless it is only the first of several of its kind."""
    if not rows or not (first := rows[0]).label:
        return ""
    others = [row for row in rows[1:] if row.label]
    if first.text.count(":") > 1 and _is_a_section(first.label, lexicon):
        return ""
    if not others or (rows[1].label and not first.pieces):
        return first.label
    only_whole = all(_is_a_section(row.label, lexicon) != (row is first) for row in (first, *others))
    return first.label if only_whole else ""
