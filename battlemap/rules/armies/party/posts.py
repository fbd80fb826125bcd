"""Choosing a company for each player: one that stands where their class is of use."""

from collections.abc import Mapping, Sequence

from battlemap.rules.armies.party.seat import ALONE, Seat, rollers
from battlemap.rules.core.gm.preparing import filled
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json
from battlemap.rules.grid.heroes.classes import Post, posts_of


def companies_for(
    seats: Sequence[Seat], posts: Mapping[Post, Sequence[str]], free: Sequence[str], library: Library
) -> list[str]:
    """Return each seat's company. `posts` lists the units at each, best first, and `free` have no player.

    Once every unit is led, a hero rides along with one, and a player who has no hero has no company.
    """
    chosen = {number: seat.company for number, seat in enumerate(seats) if seat.company is not None}
    left = [unit for unit in free if unit not in chosen.values()]
    wishes = {
        number: [posts.get(post, ()) for post in (*posts_of(seat.character_class, library), *Post)]
        for number, seat in enumerate(seats)
        if seat.name and number not in chosen
    }
    bare = [number for number in range(len(seats)) if number not in chosen and number not in wishes]
    # Everyone's first choice comes before anyone's second. A hero can ride along, so leaves the last units.
    for rank in range(max(map(len, wishes.values()), default=0)):
        for number, wanted in wishes.items():
            unit = next((each for units in wanted[rank : rank + 1] for each in units if each in left), None)
            if unit and number not in chosen and len(left) > len(bare):
                chosen[number] = unit
                left.remove(unit)
    # From all along the list, so that their troops differ.
    for place, number in enumerate(bare[: len(left)]):
        chosen[number] = left[place * len(left) // min(len(bare), len(left))]
    for number, wanted in wishes.items():
        if number not in chosen:
            units = next((units for units in wanted if units), [ALONE])
            chosen[number] = min(units, key=list(chosen.values()).count)
    return [chosen.get(number, ALONE) for number in range(len(seats))]


def commanders(seats: Sequence[Seat], companies: Sequence[str]) -> dict[str, int]:
    """Return the number of the seat that commands each company, which is the first to have it."""
    # A player who has no hero cannot ride along.
    by_claim = sorted(range(len(seats)), key=lambda number: (bool(seats[number].name), number), reverse=True)
    return {companies[number]: number for number in by_claim if companies[number]}


def handed_out(scenario: Json, seats: Sequence[Seat], led: Mapping[str, int]) -> Json:
    """Return a scenario in which the `commanders` have their units, out of any brigade, and their dice."""
    units = [dict(unit) for unit in scenario["units"]]
    for unit in (each for each in units if each["id"] in led):
        unit["player"] = seats[led[unit["id"]]].player
        unit.pop("brigade", None)
    playing = (seat for number, seat in enumerate(seats) if seat.name or number in led.values())
    return scenario | {"units": units} | filled({"players": rollers(playing)})
