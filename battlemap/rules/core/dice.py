"""Dice expressions, such as 2d6+3, and how often each total comes up."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, groupby

from battlemap.rules.core.errors import BadInput

MOST_DICE = 100
MOST_FACES = 1000
_TERM = re.compile(r"\s*([+-]?)\s*(?:(\d{0,6})\s*d\s*(\d{1,6})|(\d{1,6}))\s*", re.ASCII)


@dataclass(frozen=True, slots=True)
class Dice:
    """The sides of each die, in the order rolled, and a flat bonus."""

    sides: tuple[int, ...] = ()
    bonus: int = 0

    @property
    def highest(self) -> int:
        return sum(self.sides) + self.bonus

    def __str__(self) -> str:
        dice = "+".join(f"{len(list(run))}d{sides}" for sides, run in groupby(self.sides))
        if not dice:
            return str(self.bonus)
        return f"{dice}{self.bonus:+}" if self.bonus else dice


@lru_cache(maxsize=256)
def parse_dice(text: str) -> Dice:
    """Read "3", "d6", "2d6+1" or "1d6 + 1d4"."""
    tidy = text.strip().lower().replace("−", "-")
    sides: list[int] = []
    bonus = position = 0
    while position == 0 or position < len(tidy):
        term = _TERM.match(tidy, position) if len(tidy) <= 200 else None
        if not term or (position and not term[1]) or (term[3] and term[1] == "-"):
            raise BadInput(f'"{text[:40]}" is neither a number nor dice such as 2d6+1')
        if term[4]:
            bonus += int(term[1] + term[4])
        else:
            count, faces = int(term[2] or 1), int(term[3])
            if not 1 <= count <= MOST_DICE - len(sides) or not 1 <= faces <= MOST_FACES:
                raise BadInput(f'"{text}" must be 1 to {MOST_DICE} dice of 1 to {MOST_FACES:,} sides')
            sides += [faces] * count
        position = term.end()
    return Dice(tuple(sides), bonus)


@lru_cache(maxsize=64)
def ways_by_total(sides: tuple[int, ...]) -> dict[int, int]:
    """In how many ways these dice make each total."""
    ways = [1]
    for die in sides:
        sums = [0] * die + list(accumulate(ways + [0] * (die - 1)))
        ways = [sums[index + die] - sums[index] for index in range(len(sums) - die)]
    return dict(enumerate(ways, start=len(sides)))


def faces_making(total: int, sides: tuple[int, ...]) -> tuple[int, ...]:
    """One set of faces with this total."""
    spare = total - len(sides)
    faces = []
    for die in sides:
        faces.append(1 + min(spare, die - 1))
        spare -= faces[-1] - 1
    return tuple(faces)
