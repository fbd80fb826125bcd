"""The GM's party in the library, from which it is offered in every later battle."""

from collections.abc import Container, Iterable, Sequence
from pathlib import Path

from battlemap.files.library import keep, library, own
from battlemap.rules.armies.party.seat import Seat, seat_from
from battlemap.rules.armies.party.sheets import sheet_of
from battlemap.rules.core.names import fold
from battlemap.rules.core.sides import Roller
from battlemap.rules.core.system import Json

_SHELVES = {"spells": "spells", "features": "spells", "abilities": "abilities"}


def seats(*, away_too: bool = False) -> list[Seat]:
    """Return those who were in the last new battle or have been added since, or else all that are kept."""
    return [seat_from(sheet) for sheet in own("party").values() if away_too or not sheet.get("away")]


def _entry(seat: Seat) -> Json:
    sheet = sheet_of(seat, library)
    for key in (key for key in _SHELVES if isinstance(sheet.get(key), list | tuple)):
        # What only one battle defines would be unknown in the next.
        sheet[key] = [name for name in sheet[key] if fold(str(name)) in library(_SHELVES[key])]
    return sheet | ({"dice": seat.dice} if seat.dice is Roller.APP else {})


def update(party: Iterable[Seat], gone: Container[str] = ()) -> Path | None:
    """Keep these heroes, and note by their folded names who is away. Return the file of what is replaced."""
    known = own("party")
    away = {key: each | {"away": True} for key, each in known.items() if key in gone}
    entries = away | {fold(seat.name): _entry(seat) for seat in party if seat.name and seat.player}
    changed = [each for key, each in entries.items() if each != known.get(key)]
    return keep("party", changed) if changed else None


def remember(party: Sequence[Seat]) -> Path | None:
    """Keep these heroes as the whole party. The others stay in the library, but must be asked for."""
    return update(party, own("party") if any(seat.name for seat in party) else ())
