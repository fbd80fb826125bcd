"""The GM's party in the library, from which it is offered in every later battle."""

from collections.abc import Iterable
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


def _keep(entries: Iterable[Json]) -> Path | None:
    changed = [each for each in entries if each != own("party").get(fold(each["name"]))]
    return keep("party", changed) if changed else None


def update(party: Iterable[Seat]) -> Path | None:
    """Keep these heroes. Return the file that holds any entries which they replace."""
    return _keep(_entry(seat) for seat in party if seat.name and seat.player)


def remember(party: Iterable[Seat]) -> Path | None:
    """Keep these heroes as the whole party. The others stay in the library, but must be asked for."""
    entries = {fold(seat.name): _entry(seat) for seat in party if seat.name}
    away = {key: each | {"away": True} for key, each in own("party").items() if entries}
    return _keep((away | entries).values())
