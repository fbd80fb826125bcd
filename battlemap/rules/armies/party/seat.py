"""One row of the party's table."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from battlemap.rules.core.names import fold
from battlemap.rules.core.sides import Roller

# The company of a hero who is with no unit.
ALONE = ""
MOST_SEATS = 100


@dataclass(frozen=True, slots=True)
class Seat:
    """A player, with their character and their company. With no character, they only have a unit."""

    player: str
    character: str = ""
    character_class: str = ""
    level: int = 1
    # A unit's id, or ALONE. None leaves it to the app, which puts them where their class is of use.
    company: str | None = None
    # None is as their side rolls.
    dice: Roller | None = Roller.TYPED
    # Keys of a hero's sheet, which are laid over what the class proposes. If it has a `class` and a `level`,
    # they are those for which its figures were written.
    sheet: Mapping[str, Any] = field(default_factory=dict, hash=False)
    # The id of their character, once that is in the battle.
    hero: str = ""

    @property
    def name(self) -> str:
        """The hero's name, which is the player's unless they have their own. Blank if there is no hero."""
        return self.character or (self.player if self.character_class else "")

    def among(self, units: Container[str]) -> "Seat":
        """Return the seat with its company left to the app, if that is not one of these units."""
        return replace(self, company=None) if self.company and self.company not in units else self


def seat_from(sheet: Mapping[str, Any]) -> Seat:
    """Make a seat from a hero's sheet, such as one of the library's party."""
    level = str(sheet.get("level", 1))
    return Seat(
        str(sheet.get("player") or sheet["name"]),
        str(sheet["name"]),
        str(sheet.get("class") or ""),
        int(level) if level.isdecimal() and len(level) < 5 else 1,
        dice=Roller.APP if fold(str(sheet.get("dice"))) == Roller.APP else Roller.TYPED,
        sheet={key: value for key, value in sheet.items() if key not in ("name", "player", "dice", "away")},
    )


def joined(seats: Iterable[Seat], more: Iterable[Seat]) -> list[Seat]:
    """Add seats. One for a character who is there already brings that row up to date."""
    rows = list(seats)
    unmatched = list(range(len(rows)))
    for new in more:
        at = next((n for n in unmatched if _is_same(rows[n], new)), None)
        if at is None:
            rows.append(new)
        else:
            old = rows[at]
            unmatched.remove(at)
            rows[at] = replace(
                new,
                # A file that names no player gives the character's name for one.
                player=old.player if old.player and new.player in ("", new.character) else new.player,
                company=old.company if new.company is None else new.company,
                dice=old.dice if old.name and old.dice and new.dice is Roller.TYPED else new.dice,
                sheet={**old.sheet, **new.sheet},
                hero=old.hero,
            )
    return rows


def _is_same(old: Seat, new: Seat) -> bool:
    if old.name:
        return fold(old.name) == fold(new.name)
    return bool(new.name) and fold(old.player) == fold(new.player)


def rollers(seats: Iterable[Seat]) -> dict[str, Roller]:
    """Say who rolls for each player. One with several rows has one way of rolling, which is the first's."""
    found: dict[str, tuple[str, Roller]] = {}
    for seat in seats:
        if seat.dice:
            found.setdefault(fold(seat.player), (seat.player, seat.dice))
    return dict(found.values())
