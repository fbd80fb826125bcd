"""The GM's party in the library, from which it is offered in every later battle."""

from collections.abc import Iterable

from battlemap.files.library import keep, library, own
from battlemap.rules.armies.party.seat import Seat, seat_from
from battlemap.rules.armies.party.sheets import sheet_of
from battlemap.rules.core.names import fold
from battlemap.rules.core.sides import Roller


def seats() -> list[Seat]:
    return [seat_from(sheet) for sheet in own("party").values()]


def remember(party: Iterable[Seat]) -> None:
    """Keep these heroes, with whatever else the library already has on their sheets."""
    known, sheets = own("party"), []
    for seat in party:
        if seat.name:
            sheet = sheet_of(seat, library)
            sheets.append(sheet | ({"dice": seat.dice} if seat.dice is Roller.APP else {}))
    if changed := [sheet for sheet in sheets if sheet != known.get(fold(sheet["name"]))]:
        keep("party", changed)
