"""The party as people type or paste it: "Ana: Ilsa, wizard 7", a list of such lines, or columns."""

import csv
import re
from collections.abc import Sequence
from dataclasses import replace

from battlemap.rules.armies.party.callings import Callings
from battlemap.rules.armies.party.seat import MOST_SEATS, Seat
from battlemap.rules.core.errors import BadInput, require_at_most, within
from battlemap.rules.core.names import fold
from battlemap.rules.core.schema import Library
from battlemap.rules.core.sides import Roller

_MOST_TEXT, _MOST_LINE, _MOST_NAME = 50_000, 400, 120
_BULLET = re.compile(r"^\s*(?:[•◦▪‣·●>#]+\s*|[-–—*+]\s+|\d{1,2}[.)]\s+)(?:\[[ xX]?\]\s*)?")
_RULE = re.compile(r"[\s|:=+_*,;\-–—]*")
_AFTER_PLAYER = re.compile(r"\s*[:：=]\s*|\s+(?:[-–—]|->|→|plays|as)\s+|[–—]")
_PLAYED_BY = re.compile(r"[,;(\s\-–—]*\b(?:played by|player:)\s*([^,;()]+)\)?", re.IGNORECASE)
_BRACKETED = re.compile(r"([^()]+?)\s*\(([^()\d]+)\)")
_WHO_ROLLS = re.compile(
    r"[,;(\s]*\b(?:(?P<app>(?:the )?(?:app|computer) rolls|auto(?:matic)?[- ]?(?:rolls?|dice))"
    r"|(?:real|own) dice|rolls (?:their|her|his) own(?: dice)?)\b\)?",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"\b(ac|hp)\b:?\s*(\d+)|\b(\d+)\s*(ac|hp)\b", re.IGNORECASE)
# A comma or a semicolon after a level, and before another player's name and colon.
_NEXT_PLAYER = re.compile(r";\s*(?=[^,;:]+:)|(?<=[\d)]),\s*+(?!(?i:ac|hp|player|level)\b)(?=[^,;:\d]+:)")
_TITLE = re.compile(r".*:\s*|[^:,\t]*\b(?:party|players|heroes|characters|pcs)\s*", re.IGNORECASE)
_NO_CLASS = re.compile(r"\bno class\b", re.IGNORECASE)
_HEADINGS = {
    "player": "player players player-name played-by who",
    "character": "character characters character-name char pc pc-name hero",
    "name": "name",
    "class": "class classes class-and-level class-&-level class/level class-level",
    "level": "level levels lvl lv",
    "dice": "dice rolls who-rolls",
    "ac": "ac armor-class armour-class",
    "hp": "hp max-hp hit-points",
}
_COLUMNS = {word: column for column, words in _HEADINGS.items() for word in words.split()}


def read_party(text: str, library: Library, *, several_names: bool = False) -> list[Seat]:
    """Read a seat from each line. Raises BadInput that quotes the first line which is not understood.

    With `several_names`, "Ada, Ben and Cy" is three players.
    """
    require_at_most(_MOST_TEXT, len(text), "characters", holder="a party's list")
    lines = [_BULLET.sub("", line).replace("**", "") for line in text.lstrip("\ufeff").splitlines()]
    lines = [
        part for line in lines if not _RULE.fullmatch(line) for part in _parted(line, names_too=several_names)
    ]
    require_at_most(MOST_SEATS, len(lines), "lines", holder="a party's list")
    callings, seats = Callings(library), []
    top, gap, columns = _header(lines)
    for line in lines[top:]:
        with within(f'"{" ".join(line.split())[:80]}"'):
            require_at_most(_MOST_LINE, len(line), "characters", holder="a line")
            if columns:
                seats.append(_from_cells(dict(zip(columns, _cells(line, gap), strict=False)), callings))
            elif len(lines) == 1 or not _TITLE.fullmatch(line):
                seats.append(_from_line(line, callings))
    return seats


def _parted(line: str, *, names_too: bool) -> list[str]:
    """Part several players who are on one line."""
    if names_too and not re.search(r"[:：\d\t|(]", line) and not _header([line])[0]:
        return [name.strip() for name in re.split("[,;]| and ", line) if name.strip()]
    return _NEXT_PLAYER.split(line) if ":" in line and len(line) <= _MOST_TEXT // 10 else [line]


def _cells(line: str, gap: str) -> list[str]:
    if gap == " ":
        return re.split(r"\s{2,}", line.strip())
    row = line.strip().strip("|") if gap == "|" else line
    return [cell.strip() for cell in next(csv.reader([row], delimiter=gap, skipinitialspace=gap != "\t"))]


def _header(lines: Sequence[str]) -> tuple[int, str, list[str]]:
    """Find a row of headings. Return the number of the line after it, its separator and its columns."""
    for number, line in enumerate(lines[:4], start=1):
        for gap in "\t|,; ":
            columns = [_COLUMNS.get(fold(cell), "") for cell in _cells(line, gap)]
            if len(set(columns) - {""}) > 1:
                named = "character" if "player" in columns else "player"
                return number, gap, [named if column == "name" else column for column in columns]
    return 0, "", []


def _from_cells(cells: dict[str, str], callings: Callings) -> Seat:
    character, calling = cells.get("character", ""), cells.get("class", "")
    player, level = cells.get("player") or character, cells.get("level", "")
    if calling or level:
        calling, number, sheet = callings.read(f"{calling} {level}")
        sheet |= {key: cells[key] for key in ("ac", "hp") if cells.get(key, "").isdecimal()}
        seat = Seat(player, character or ("" if calling else player), calling, number, sheet=sheet)
    else:
        seat = Seat(player, character, dice=Roller.TYPED if character else None)
    by_the_app = re.search(r"\b(app|auto\w*|computer)\b", cells.get("dice", ""), re.IGNORECASE)
    return _checked(replace(seat, dice=Roller.APP) if by_the_app else seat)


def _from_line(line: str, callings: Callings) -> Seat:
    rolls = _WHO_ROLLS.search(line)
    figures = {(each[1] or each[4]).lower(): int(each[2] or each[3]) for each in _FIGURE.finditer(line)}
    player, rest = _player_and_rest(_FIGURE.sub("", _WHO_ROLLS.sub("", line)).strip(), callings)
    seat = Seat(player, dice=None)
    if rest.strip(" ,"):
        character, words = callings.character_in(rest, names_have_capitals=not player.islower())
        if both := _BRACKETED.fullmatch(player):
            player, character = both[1], character or both[2]
        calling, level, sheet = callings.read(_NO_CLASS.sub("", words))
        if not (calling or (character and _NO_CLASS.search(words))):
            raise BadInput('the class is missing. Write it as in "Ana: Ilsa, wizard 7"')
        seat = Seat(player, character, calling, level, sheet=sheet | figures)
    return _checked(replace(seat, dice=Roller.APP if rolls["app"] else Roller.TYPED) if rolls else seat)


def _player_and_rest(line: str, callings: Callings) -> tuple[str, str]:
    """Part the player's name from what is said of their character, of which there may be nothing."""
    if by := _PLAYED_BY.search(line):
        return by[1].strip(), _AFTER_PLAYER.sub(", ", _PLAYED_BY.sub(",", line))
    if "\t" in line or "|" in line:
        first, *others = [cell.strip() for cell in re.split("[\t|]", line) if cell.strip()]
        line = ", ".join([first, *others]) if ":" in first else f"{first}: {', '.join(others)}"
    if not re.search(r"[:：]|\d", line):
        return line, ""
    if mark := _AFTER_PLAYER.search(line) or re.search("[,;]", line):
        return line[: mark.start()].strip(), _AFTER_PLAYER.sub(", ", line[mark.end() :])
    words = re.findall(r"[^\s(]+(?:\s*\([^()\d]+\))?|\(", line)
    # "Player 2" is only a name.
    return (words[0], line[len(words[0]) :]) if len(words) > 2 or callings.named_in(line) else (line, "")


def _checked(seat: Seat) -> Seat:
    if not seat.player:
        raise BadInput('the player has no name. Write it as in "Ana: Ilsa, wizard 7"')
    require_at_most(_MOST_NAME, max(len(seat.player), len(seat.character)), "characters", holder="a name")
    return replace(seat, player=" ".join(seat.player.split()), character=" ".join(seat.character.split()))
