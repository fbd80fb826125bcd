"""The sheet of a seat's hero."""

from battlemap.rules.armies.party.seat import Seat, seat_from
from battlemap.rules.core.characters import Character
from battlemap.rules.core.characters.sheets import written_sheet
from battlemap.rules.core.names import fold
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json
from battlemap.rules.grid.heroes.classes import class_names, proposal, regrown, usual_damage

_PASSING = ("id", "current_hp", "temp_hp", "slots_left", "spent", "wounds", "raised_for", "harm")


def sheet_of(seat: Seat, library: Library) -> Json:
    """Return the keys of a seat's hero. Figures that were only proposed follow a new class or level."""
    sheet, now = dict(seat.sheet), (seat.character_class, seat.level)
    if "level" in sheet:
        was = seat_from(sheet | {"name": ""})
        sheet |= regrown(sheet, (was.character_class, was.level), now, library)
    own = {"name": seat.name, "player": seat.player, "class": seat.character_class, "level": seat.level}
    return own | sheet | own


def whole_sheet(seat: Seat, library: Library) -> Json:
    """Return a new hero's keys, with what their class proposes. They will do for a battle of either mode."""
    sheet, proposed = sheet_of(seat, library), {"damage": usual_damage(seat.level)}
    if fold(seat.character_class) in class_names(library):
        proposed = proposal(seat.character_class, seat.level, library)
    return with_ids(sheet | {key: value for key, value in proposed.items() if key not in sheet})


def with_ids(sheet: Json) -> Json:
    """Spell a sheet's spells, features and abilities as ids, which a location battle keeps as they are."""
    lists = (key for key in ("spells", "features", "abilities") if isinstance(sheet.get(key), list | tuple))
    return sheet | {key: [fold(str(name)) for name in sheet[key]] for key in lists}


def lasting_sheet(hero: Character) -> Json:
    """Return a hero's figures, without what a battle has done to them."""
    return {key: value for key, value in written_sheet(hero, {}, whole=True).items() if key not in _PASSING}
