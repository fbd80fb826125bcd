"""A character's file as a row of the party."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from battlemap.files.library import library
from battlemap.rules.armies.party.reading import read_party
from battlemap.rules.armies.party.seat import Seat, joined
from battlemap.rules.armies.party.sheets import sheet_of
from battlemap.rules.core.names import fold

if TYPE_CHECKING:
    from battlemap.files.characters.hero_sheet import Imported

_FILE = re.compile(r"\.(?:json|txt|pdf)$", re.IGNORECASE)
_DRIVE = re.compile(r"[a-zA-Z]:[\\/]")


def with_character(seats: Sequence[Seat], found: "Imported", player: str = "") -> list[Seat]:
    """Return the party with this character in it. One who is there keeps their player, company and dice."""
    calling = {"class": found.character_class, "level": found.level}
    by_default = player or found.player or found.name
    for number, old in enumerate(seats):
        if fold(old.name) == fold(found.name) and fold(player) in ("", fold(old.player)):
            new = replace(
                old, player=old.player or by_default, character_class=found.character_class, level=found.level
            )
            # What their class proposed grows with them, and what the GM added stays.
            kept = {key: value for key, value in sheet_of(new, library).items() if key in old.sheet}
            return [*seats[:number], replace(new, sheet=kept | found.sheet | calling), *seats[number + 1 :]]
    seat = Seat(by_default, found.name, found.character_class, found.level, sheet=found.sheet | calling)
    return joined(seats, [seat])


def read_players(lines: Sequence[str]) -> tuple[list[Seat], list[str]]:
    """Read lines of which any may name a file, as "Ana: ilsa.json". Say too what was left out of those."""
    seats: list[Seat] = []
    left_out = []
    for line in (each.strip() for each in lines):
        if not _FILE.search(line.rstrip("\"'")):
            seats += read_party(line, library)
            continue
        # The readers are slow to load.
        from battlemap.files.characters.reading import read_character

        player, colon, name = line.partition(":")
        # `Path.is_file` raises for a name that is too long.
        if not colon or _DRIVE.match(line) or os.path.isfile(line):  # noqa: PTH113
            player, name = "", line
        found = read_character(Path(os.path.expanduser(name.strip(" \"'"))))  # noqa: PTH111
        seats = with_character(seats, found, " ".join(player.split()))
        left_out += [found.left_out] if found.left_out else []
    return seats, left_out
