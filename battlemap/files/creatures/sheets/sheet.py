"""Creatures from rows of cells, whether a CSV file's or a workbook's."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice

from battlemap.files.creatures.figures.actions import actions_in
from battlemap.files.creatures.figures.values import long_range, modifier_of, plain, shown, whole
from battlemap.files.creatures.reading import MOST_CREATURES, Reading
from battlemap.files.creatures.sheets.columns import columns_of
from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.documents import require_within
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import listing
from battlemap.rules.grid.definitions.vocabulary import Save
from battlemap.rules.grid.model.unit_card import Size

Row = Sequence[object]
MOST_TITLE_ROWS = 50
MOST_COLUMNS = 1000
NO_HEADINGS = f'has no row of headings with both "Name" and "CR" in its first {MOST_TITLE_ROWS} rows'
_BOTH = re.compile(r"(\d+) ?\( ?[+-]? ?\d+ ?\)")
_SIZED = re.compile("|".join(rf"\b{size}\b" for size in Size), re.IGNORECASE)
_YES, _NO = ("yes", "y", "true", "x", "✓"), ("no", "n", "false")


def heading_row(rows: Iterable[Row]) -> int | None:
    """Return the index of the row that has both a Name and a CR heading, if there is one."""
    for index, row in enumerate(islice(rows, MOST_TITLE_ROWS)):
        if {"name", "cr"} <= columns_of(row[:MOST_COLUMNS]).keys():
            return index
    return None


def _filled(cell: object) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


class Sheet:
    """Reads a creature from each row below the headings, which are at the index `top`."""

    def __init__(self, rows: Sequence[Row], top: int, prefix: str = "Row") -> None:
        self._headings, self._prefix = rows[top], prefix
        require_within(len(self._headings), MOST_COLUMNS, "columns")
        self._columns = columns_of(self._headings)
        below = enumerate(rows[top + 1 :], top + 2)
        self._rows = [(n, row) for n, row in below if row != self._headings and any(map(_filled, row))]
        require_within(len(self._rows), MOST_CREATURES, "creatures")
        self._modifiers: dict[str, bool] = {name: self._holds_modifiers(name) for name in Save}

    def read_into(self, reading: Reading) -> None:
        reading.notes += [note for note in self._notes() if note not in reading.notes]
        for number, row in self._rows:
            with reading.row(f"{self._prefix} {number}", self._name(row)) as add:
                add(self._block(row))

    def _notes(self) -> Iterable[str]:
        used = {column.place for columns in self._columns.values() for column in columns}
        unused = [shown(cell) for n, cell in enumerate(self._headings) if n not in used and _filled(cell)]
        if unused:
            more = [f"{len(unused) - 30} more"] if len(unused) > 30 else []
            yield f"Columns not used: {listing(unused[:30] + more)}."
        for name in (Save.DEXTERITY, Save.WISDOM):
            if name in self._columns and f"{name} modifier" not in self._columns:
                heading = self._columns[name][0].heading
                yield f'"{heading}" is read as {"modifiers" if self._modifiers[name] else "ability scores"}.'

    def _cell(self, row: Row, meaning: str) -> tuple[object, str]:
        """Return the first filled cell with this meaning, and its column's unit."""
        for column in self._columns.get(meaning, ()):
            if column.place < len(row) and _filled(row[column.place]):
                return row[column.place], column.unit
        return None, ""

    def _value(self, row: Row, meaning: str) -> object:
        return self._cell(row, meaning)[0]

    def _name(self, row: Row) -> str:
        name = self._value(row, "name")
        return "" if name is None else str(name).removesuffix(".0" if isinstance(name, float) else "")

    def _holds_modifiers(self, ability: str) -> bool:
        """Whether an ability's column holds modifiers, and not scores."""
        # A spreadsheet drops the + of +2, so one cell cannot tell, and the whole column decides.
        numbers = []
        for _, row in self._rows if ability in self._columns else ():
            with suppress(BadInput):
                if (number := whole(self._value(row, ability), ability)) is not None:
                    numbers.append(number)
        return sum(number <= 5 for number in numbers) * 2 > len(numbers) and max(numbers) <= 10

    def _block(self, row: Row) -> StatBlock:
        if any(map(_filled, row[len(self._headings) :])):
            raise BadInput(
                "has more cells than there are headings; put quotes round a value with a comma in it"
            )
        kind = self._value(row, "type")
        size = self._value(row, "size") or (kind if _SIZED.search(str(kind)) else None)
        block = StatBlock(self._name(row), self._value(row, "cr"), size)
        block.dexterity = self._ability(row, "dexterity", block.assumed)
        wisdom = self._ability(row, "wisdom", block.assumed)
        self._defences(row, block)
        block.stealth, block.perception = self._skill(row, "stealth"), self._skill(row, "perception")
        block.passive = whole(self._value(row, "passive"), "Passive Perception")
        block.read_senses(self._value(row, "senses"))
        block.read_actions(actions_in(str(self._value(row, "actions") or "")))
        block.range = long_range(*self._cell(row, "range")) or block.range
        self._move(row, block)
        if not self._columns.keys() & {"stealth", "skills"}:
            block.assumed.append("not proficient in Stealth, as there is no such column")
        if not self._columns.keys() & {"range", "actions"}:
            block.assumed.append("no ranged attack, as there is no such column")
        if wisdom is not None and not self._columns.keys() & {"perception", "skills"}:
            block.assumed.append("Perception is its Wisdom modifier")
        return block

    def _defences(self, row: Row, block: StatBlock) -> None:
        """Read a row's defences and saves. A bad ability or save is passed over here."""
        block.read_defences(*(self._value(row, key) for key in ("hp", "ac", "saves", "resists", "immune")))
        for ability in Save:
            with suppress(BadInput):
                if self._has(ability) and (modifier := self._ability(row, ability, [])) is not None:
                    block.abilities[ability] = modifier
                # Some sheets put 0 for a save that the creature is not proficient in.
                if bonus := whole(self._value(row, f"{ability} save"), "A save"):
                    block.saves[ability] = bonus

    def _has(self, ability: str) -> bool:
        return any(ability + meaning in self._columns for meaning in ("", " modifier", " score"))

    def _move(self, row: Row, block: StatBlock) -> None:
        for way in ("walk", "swim", "fly"):
            value, unit = self._cell(row, way)
            word = None if way == "walk" else plain(value, "Speed")
            if word in _YES and way == "fly" and "fly" not in block.speeds:
                block.speeds["fly"] = block.speeds.get("walk") or 30
                block.assumed.append(f"flies at {'its speed' if block.speeds.get('walk') else 30}")
            elif word not in _YES + _NO:
                block.read_speed(value, way, unit)
        if self._value(row, "walk") is None and not any(block.speeds.values()):
            block.speeds.clear()

    def _ability(self, row: Row, name: str, assumed: list[str]) -> int | None:
        """Return an ability's modifier, from whichever column gives it."""
        title = name.capitalize()
        if modifier := plain(self._value(row, f"{name} modifier"), title):
            return whole(modifier.strip("()"), title)
        if score := plain(self._value(row, f"{name} score"), title):
            return modifier_of(both[1] if (both := _BOTH.fullmatch(score)) else score, title)
        if (text := plain(self._value(row, name), title)) is None:
            return None
        if both := _BOTH.fullmatch(text):
            return modifier_of(both[1], title)
        if text[0] in "+-" or self._modifiers[name]:
            if text[0] not in "+-0":
                assumed.append(f"{title} is a modifier, not a score")
            return whole(text, title)
        if (number := whole(text, title)) is not None and number <= 5:
            assumed.append(f"{title} {number} is a score, like the rest of its column")
        return modifier_of(number, title)

    def _skill(self, row: Row, name: str) -> int | None:
        if (bonus := whole(self._value(row, name), name.capitalize())) is not None:
            return bonus
        skills = plain(self._value(row, "skills"), "Skills") or ""
        if name not in skills:
            return None
        found = re.search(rf"{name}\W{{0,4}}?([+-]? ?\d+)", skills)
        if not found or re.match(r"[+-]? ?\d", skills):
            raise BadInput(f'Skills "{shown(skills)}" should be written as "{name.capitalize()} +4"')
        return whole(found[1], name.capitalize())
