"""What the rules ask. They never roll or choose for themselves."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import prod

from battlemap.rules.core.dice import dice_text, ways_by_total
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.modifiers import Edge
from battlemap.rules.core.names import counted

# Where a player has called out a total, it stands first in its throw, and the other faces are 0.
Faces = tuple[int, ...]
Answer = Faces | str
# The first word of the purpose of a roll that a unit passes or fails.
CHECK = "check"
# The answer that leaves it to the app's dice, where a choice asks how a roll at the table went.
ROLL_FOR_IT = "roll"


def kept(faces: Faces, edge: Edge) -> int:
    """Return the total that counts. With an edge, `faces` is two throws, and one is kept."""
    if edge is Edge.NONE:
        return sum(faces)
    both = sum(faces[: len(faces) // 2]), sum(faces[len(faces) // 2 :])
    return max(both) if edge is Edge.ADVANTAGE else min(both[0], both[1] or both[0])


@dataclass(slots=True, eq=False)
class Roll:
    """A request for dice. With an edge, all of `dice` are thrown twice, and one total is kept."""

    dice: tuple[int, ...]
    title: str
    detail: str = ""
    edge: Edge = Edge.NONE
    # Whose roll it is. With neither, it is the GM's.
    unit: str | None = None
    side: str | None = None
    # The lowest total on the dice that succeeds, where there is such a thing.
    needed: int | None = None
    # Totals in one band are alike to the rule, so the odds need try only one of them.
    band: Callable[[int], Hashable] | None = None
    # The same, for a rule that reads the faces and not only their total.
    face_band: Callable[[Faces], Hashable] | None = None
    # What it is for, in ids, as no code may read the title. A part of a roll adds a word to its purpose.
    purpose: tuple[str, ...] = ()
    # Too tedious for real dice, so at the table the app rolls it.
    chore: bool = False
    # What the rule will add to the dice. Whoever rolls them is told, so that they do not add it too.
    bonus: int = 0

    @property
    def thrown(self) -> tuple[int, ...]:
        """The sides of every die to throw, twice over with an edge."""
        return self.dice if self.edge is Edge.NONE else self.dice * 2

    @property
    def label(self) -> str:
        return dice_text(self.thrown)

    @property
    def wanted(self) -> str:
        """What the GM and the player are both asked for. It leaves out the bonus, which the app adds."""
        keep = "higher" if self.edge is Edge.ADVANTAGE else "lower"
        return dice_text(self.dice) + ("" if self.edge is Edge.NONE else f" twice, and keep the {keep}")

    @property
    def on_the_dice(self) -> str:
        return "on the die" if len(self.dice) == 1 else "on the dice"

    def total(self, faces: Faces) -> int:
        return kept(faces, self.edge)

    def is_part_of(self, whole: "Roll") -> bool:
        """Return whether this roll belongs to another, as the 1s that are thrown again do."""
        return self.unit == whole.unit and self.purpose[:-1] == whole.purpose

    def chance(self) -> Fraction | None:
        """Return the chance of reaching what is needed, or None if nothing is."""
        if self.needed is None:
            return None
        ways = kept_totals(self.dice, self.edge)
        return Fraction(sum(n for total, n in ways.items() if total >= self.needed), prod(self.thrown))

    def can_make(self, total: int) -> bool:
        return len(self.dice) <= total <= sum(self.dice)

    def called(self, *totals: int) -> Faces:
        """Turn a total that a player calls out, or one for each throw, into an answer."""
        faces = tuple(face for total in totals for face in (total, *[0] * (len(self.dice) - 1)))
        return faces + (0,) * (len(self.thrown) - len(faces))

    def _is_called(self, faces: Faces) -> bool:
        totals = [face for face in faces if face]
        alike = 1 <= len(totals) <= len(self.thrown) // len(self.dice) and faces == self.called(*totals)
        return alike and not self.face_band and all(map(self.can_make, totals))

    def check(self, answer: Answer) -> None:
        """Raise BadInput unless these dice could give this answer."""
        thrown = self.thrown
        if isinstance(answer, str) or len(answer) != len(thrown):
            raise BadInput(f"{self.label} takes {counted(len(thrown), 'face')}")
        if 0 in answer and self._is_called(answer):
            return
        for face, sides in zip(answer, thrown, strict=True):
            if not 1 <= face <= sides:
                raise BadInput(f"a d{sides} cannot show {face}")


@dataclass(slots=True, eq=False)
class Choice:
    """A decision. `options` maps each answer to its label; the odds assume the first."""

    title: str
    options: dict[str, str]
    detail: str = ""
    unit: str | None = None
    side: str | None = None
    # What it is about, in ids; and the answer of a script that has none left, if it may go on without one.
    purpose: tuple[str, ...] = ()
    otherwise: str | None = None
    # The d20 roll whose outcome it asks for, such as "DC 15 Dexterity save". Its player adds their own bonus.
    rolled: str = ""

    def check(self, answer: Answer) -> None:
        if answer not in self.options:
            raise BadInput(f'"{answer}" is not one of the choices: {", ".join(self.options)}')


Question = Roll | Choice
Answerer = Callable[[Question], Answer]


class Unanswered(Exception):
    """Raised by an answerer to stop the rules until somebody has the answer."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.title)
        self.question = question


@lru_cache(maxsize=64)
def kept_totals(dice: tuple[int, ...], edge: Edge) -> dict[int, int]:
    """Count the ways in which each total is the one that is kept."""
    ways = ways_by_total(dice)
    if edge is Edge.NONE:
        return ways
    kept, beaten = {}, 0
    for total in sorted(ways, reverse=edge is Edge.DISADVANTAGE):
        kept[total] = ways[total] * (ways[total] + 2 * beaten)
        beaten += ways[total]
    return kept
