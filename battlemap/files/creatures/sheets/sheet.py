"""Creatures from rows of cells, whether a CSV file's or a workbook's."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice

from battlemap.files.creatures.features import read_features, read_spell_list, read_trait_list
from battlemap.files.creatures.figures.actions import actions_in
from battlemap.files.creatures.figures.phrases import without_markup
from battlemap.files.creatures.figures.values import long_range, modifier_of, plain, shown, whole
from battlemap.files.creatures.library_form import OF_SPELLS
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
_SIZED = re.compile("|".join(rf"\b{size}\b" for size in Size), re.IGNORECASE)
# The columns that can give each of the figures for which a blank means "none".
_GIVEN_BY = {
    "stealth": {"stealth", "skills"},
    "perception": {"perception", "skills", "passive", "senses"},
    "range": {"range", "actions"},
    "powers": {"actions"},
    "attacks": {"actions"},
    "vulnerable": {"vulnerable"},
    "condition_immune": {"conditions"},
    "traits": {"traits"},
    **{key: {"spells", "innate"} for key in OF_SPELLS},
    "resists": {"resists"},
    "immune": {"immune"},
    "saves": {"saves", *(f"{ability} save" for ability in Save)},
}
_IMMUNITIES = ("resists", "immune", "vulnerable", "conditions")
_FEATURES = ("traits", "actions", "spells", "innate")
_PROSE = re.compile(r"[.:]\s++(?:[^\s.]{1,30}+\s++){3}")
_LONGEST_MELEE = 10
_SUMS = ("total", "totals", "grand total", "subtotal", "sum", "average")
_YES, _NO = ("yes", "y", "true", "x", "✓"), ("no", "n", "false")


def heading_row(rows: Iterable[Row]) -> int | None:
    """Return the index of the row that has both a Name and a CR heading, if there is one."""
    for index, row in enumerate(islice(rows, MOST_TITLE_ROWS)):
        if {"name", "cr"} <= columns_of(row[:MOST_COLUMNS]).keys():
            return index
    return None


def _filled(cell: object) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def _is_blank(row: Row) -> bool:
    """Whether a row is empty, or is the rule below the headings of a Markdown table."""
    return not any(not isinstance(cell, str) or cell.strip(" \t\xa0:-") for cell in row)


def _is_0(cell: object) -> bool:
    return str(cell).strip() in ("0", "0.0", "0,0", "0.00", "0,00")


class Sheet:
    """Reads a creature from each row below the headings, which are at the index `top`."""

    def __init__(self, rows: Sequence[Row], top: int, prefix: str = "Row") -> None:
        self._headings, self._prefix = rows[top], prefix
        require_within(len(self._headings), MOST_COLUMNS, "columns")
        self._columns = columns_of(self._headings)
        below = enumerate(rows[top + 1 :], top + 2)
        self._rows = [(n, row) for n, row in below if row != self._headings and not _is_blank(row)]
        require_within(len(self._rows), MOST_CREATURES, "creatures")
        self._modifiers: dict[str, bool] = {name: self._holds_modifiers(name) for name in Save}
        self._scored = [a for a in Save if self._columns.keys() & {a, f"{a} modifier", f"{a} score"}]
        self._saving = [ability for ability in Save if f"{ability} save" in self._columns]
        self._zero_means_none = any(map(self._has_a_zero_for_none, (row for _, row in self._rows)))
        self._lacks = frozenset(
            figure for figure, meanings in _GIVEN_BY.items() if not self._columns.keys() & meanings
        )

    def read_into(self, reading: Reading) -> None:
        reading.notes += [note for note in self._notes() if note not in reading.notes]
        for number, row in self._rows:
            if self._name(row).lower().strip(" :") in _SUMS:
                reading.notes.append(f'{self._prefix} {number} ("{shown(self._name(row))}") is passed over.')
                continue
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
        return self._cell(row, meaning)[0] if meaning in self._columns else None

    def _name(self, row: Row) -> str:
        name = self._value(row, "name")
        if isinstance(name, str):
            return without_markup(name) if "**" in name or "[" in name else name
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
        block = StatBlock(self._name(row), self._value(row, "cr"), size, lacks=self._lacks)
        self._abilities(row, block)
        block.read_defences(*(self._value(row, key) for key in ("hp", "ac", "saves")))
        block.read_immunities(*(self._value(row, key) for key in _IMMUNITIES))
        block.read_type(kind)
        self._saves(row, block)
        block.read_initiative(self._value(row, "initiative"))
        block.read_skills(self._value(row, "skills"))
        block.read_skills({skill: self._bonus(row, skill) for skill in ("stealth", "perception")})
        block.passive = block.number(self._value(row, "passive"), "Passive Perception")
        block.read_senses(self._value(row, "senses"))
        if (
            block.passive is None
            and block.perception
            and block.is_a_score(self._value(row, "perception"), "wis")
        ):
            block.passive, block.perception = block.perception, block.perception - 10
            block.assumed.append("its Perception is a passive score")
        if not self._columns.keys().isdisjoint(_FEATURES):
            self._features(row, block)
        with block.figure():
            if (reach := long_range(*self._cell(row, "range")) or 0) > _LONGEST_MELEE:
                block.range = reach
        with block.figure():
            self._move(row, block)
        if "stealth" in self._lacks:
            block.assumed.append("not proficient in Stealth, as there is no such column")
        if "range" in self._lacks:
            block.assumed.append("no ranged attack, as there is no such column")
        if Save.WISDOM in block.abilities and not self._columns.keys() & {"perception", "skills"}:
            block.assumed.append("Perception is its Wisdom modifier")
        return block

    def _features(self, row: Row, block: StatBlock) -> None:
        traits, actions = (without_markup(str(self._value(row, key) or "")) for key in ("traits", "actions"))
        # The column holds a stat block's paragraphs, or else only names.
        is_prose = bool(_PROSE.search(traits))
        if is_prose or actions:
            read_features(block, actions_in(traits) if is_prose else [], actions_in(actions))
        if not is_prose:
            read_trait_list(block, traits)
        read_spell_list(block, self._value(row, "spells"), self._value(row, "slots"))
        read_spell_list(block, self._value(row, "innate"))
        block.casting.dc = block.number(self._value(row, "spell dc"), "The spell DC") or block.casting.dc

    def _abilities(self, row: Row, block: StatBlock) -> None:
        for ability in self._scored:
            with block.figure():
                # Only these two are figures of the creature's own.
                remarks = block.assumed if ability in (Save.DEXTERITY, Save.WISDOM) else []
                if (modifier := self._ability(row, ability, remarks)) is not None:
                    block.abilities[ability] = modifier
        block.dexterity = block.abilities.get(Save.DEXTERITY)

    def _bonus(self, row: Row, meaning: str) -> object:
        """Return a skill's or a save's cell, or True if it only says that the creature is proficient."""
        word = str(value := self._value(row, meaning)).strip().lower()
        return True if word in _YES else None if word in _NO else value

    def _saves(self, row: Row, block: StatBlock) -> None:
        cells = {ability: self._bonus(row, f"{ability} save") for ability in self._saving}
        block.read_saves(
            {a: cell for a, cell in cells.items() if not (self._zero_means_none and _is_0(cell))}
        )

    def _has_a_zero_for_none(self, row: Row) -> bool:
        """Whether a row has a save of 0 that cannot be its bonus, and so must mean "not proficient"."""
        # A spreadsheet drops the + of +0, so the whole sheet decides what a plain 0 means.
        with suppress(BadInput):
            for ability in self._saving:
                if _is_0(self._value(row, f"{ability} save")):
                    proficiency = StatBlock("", self._value(row, "cr")).proficiency
                    if self._ability(row, ability, []) not in (0, -proficiency):
                        return True
        return False

    def _move(self, row: Row, block: StatBlock) -> None:
        for way in ("walk", "swim", "fly"):
            value, unit = self._cell(row, way)
            word = None if way == "walk" else plain(value, "Speed")
            if word in (*_YES, "1", "1.0") and way == "fly" and "fly" not in block.speeds:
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
            return modifier_of(score, title)
        if (text := plain(self._value(row, name), title)) is None:
            return None
        if text[0] in "+-" or (self._modifiers[name] and "(" not in text):
            if text[0] not in "+-0":
                assumed.append(f"{title} is a modifier, not a score")
            return whole(text, title)
        if (number := whole(text, title)) is not None and number <= 5 and "(" not in text:
            assumed.append(f"{title} {number} is a score, like the rest of its column")
        return modifier_of(number, title)
