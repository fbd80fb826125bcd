"""What a mode offers to the search for odds: plans, and for each a ladder of settings."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from battlemap.rules.core.system import Json


class Change(NamedTuple):
    # What it does to the story.
    words: str
    orders: list[Json]
    # What it does to the figures.
    details: str = ""

    @property
    def in_full(self) -> str:
        return f"{self.words} {self.details}".strip()


class Plan(NamedTuple):
    """The coarse levers, which shape the story of a battle."""

    # The side that wins if it lasts until the round `clock` ends. Blank if there is no clock.
    holder: str = ""
    clock: int = 0
    # How many rounds the later part of the larger army is held back.
    delay: int = 0
    # How many levels of morale the helped army gains on the enemy or, if it is negative, the enemy on it.
    heart: int = 0
    # How many steps quicker the battle is made or, if it is negative, slower.
    pace: int = 0


@dataclass(frozen=True, slots=True)
class Setting:
    """One position of the fine lever."""

    # A guess at the logarithm of the helped army's odds, made without playing.
    lean: float
    # How far it is from what the GM would choose, and negative if it changes nothing but the plan.
    strain: float
    change: Callable[[], Change]
    # A guess at how long the battle lasts, where the length can be changed.
    rounds: float = 0


class Levers:
    """The changes that can give the `helped` sides of a battle another chance."""

    def __init__(self, battle: Any, helped: Collection[str]) -> None:
        self.battle, self.helped = battle, helped

    @property
    def effort(self) -> float:
        """About how many seconds a play-out takes on a slow core. It is 0 if there is nothing to balance."""
        return 0

    @property
    def own_plan(self) -> Plan | None:
        """The plan of a battle whose story the GM has written. It is played before any other."""
        return None

    def first(self, lean: float, error: float = 0) -> Plan:
        """Return the plan that is likeliest to give these odds, if every guess is too low by `error`."""
        return Plan()

    def further(self, plan: Plan, *, helping: bool) -> Plan | None:
        """Return the plan to try when no setting of this one helps, or hinders, the army enough."""
        return None

    def paced(self, plan: Plan, rounds: float) -> Plan | None:
        """Return another plan to try, if so many rounds are too many or too few for an evening."""
        return None

    def settings(self, plan: Plan) -> Iterable[Setting]:
        return ()
