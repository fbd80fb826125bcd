"""Dice expressions, such as 2d6+3, and how often each total comes up."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, groupby

from battlemap.rules.core.errors import BadInput

MOST_DICE = 100
MOST_FACES = 1000
_TERM = re.compile(r"\s*([+-]?)\s*(?:(\d{0,6})\s*d\s*(\d{1,6})|(\d{1,6}))\s*", re.ASCII)
_FACTOR = re.compile(r"(?:\((.*)\)|([^()]*?))\s*([*x×/÷])\s*(\d{1,3})", re.ASCII)
# What a roll is multiplied by, and then divided by, rounding down.
Factor = tuple[int, int] | None


def scaled(total: int, factor: Factor) -> int:
    """Multiply and divide a total by a factor, rounding down."""
    return total * factor[0] // factor[1] if factor else total


@dataclass(frozen=True, slots=True)
class Dice:
    """The sides of each die, in the order rolled, a flat bonus, and a factor on the whole."""

    sides: tuple[int, ...] = ()
    bonus: int = 0
    factor: Factor = None

    @property
    def highest(self) -> int:
        return scaled(sum(self.sides) + self.bonus, self.factor)

    @property
    def average(self) -> float:
        times, over = self.factor or (1, 1)
        return (self.bonus + (sum(self.sides) + len(self.sides)) / 2) * times / over

    def __str__(self) -> str:
        dice = "+".join(f"{len(list(run))}d{sides}" for sides, run in groupby(self.sides))
        if not dice:
            return str(self.bonus)
        text = f"{dice}{self.bonus:+}" if self.bonus else dice
        if not self.factor:
            return text
        text = f"({text})" if self.bonus or "+" in dice else text
        return f"{text}/{self.factor[1]}" if self.factor[1] > 1 else f"{text}*{self.factor[0]}"


def dice_text(sides: tuple[int, ...]) -> str:
    """Return "d20" for one die, or "2d6+1d4" for several."""
    return f"d{sides[0]}" if len(sides) == 1 else str(Dice(sides))


@lru_cache(maxsize=256)
def parse_dice(text: str) -> Dice:
    """Read "3", "d6", "2d6+1", "1d6 + 1d4", "8d6/2" or "(2d6+1)*2"."""
    tidy = text.strip().lower().replace("−", "-")
    if len(tidy) > 200 or not (found := _FACTOR.fullmatch(tidy)):
        return _added_up(tidy, text)
    dice, by = _added_up(found[1] or found[2] or "", text), int(found[4])
    if found[2] and re.search(r".[+-]", found[2]):
        raise BadInput(f'"{text[:40]}" could mean two things. Use brackets, as in (2d6+1)/2')
    if not by:
        raise BadInput(f'"{text[:40]}" has a factor of 0')
    factor = (1, by) if found[3] in "/÷" else (by, 1)
    if not dice.sides or by == 1:
        return Dice(dice.sides, scaled(dice.bonus, factor))
    return Dice(dice.sides, dice.bonus, factor)


def _added_up(tidy: str, text: str) -> Dice:
    """Read a sum of dice and numbers. `text` is what was typed, for any complaint."""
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
    """Count the ways in which these dice make each total."""
    ways = [1]
    for die in sides:
        sums = [0] * die + list(accumulate(ways + [0] * (die - 1)))
        ways = [sums[index + die] - sums[index] for index in range(len(sums) - die)]
    return dict(enumerate(ways, start=len(sides)))


def faces_making(total: int, sides: tuple[int, ...]) -> tuple[int, ...]:
    """Return one set of faces that add up to this total."""
    spare = total - len(sides)
    faces = []
    for die in sides:
        faces.append(1 + min(spare, die - 1))
        spare -= faces[-1] - 1
    return tuple(faces)
