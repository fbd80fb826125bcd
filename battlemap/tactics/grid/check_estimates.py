"""What a check or a loss that an ability causes is likely to come to, from the real rules."""

from collections.abc import Callable, Hashable

from battlemap.rules.core.odds import mean
from battlemap.rules.grid.combat import casualties, morale
from battlemap.rules.grid.definitions.effect import modifier_of
from battlemap.rules.grid.definitions.reasons import Reason, Why
from battlemap.rules.grid.model.unit import Unit
from battlemap.tactics.grid.fighters import Fighter, Roster
from battlemap.tactics.grid.mock_fights import Entrant, MockFight, MockFights

# The reason given for a check in a mock fight, which nobody reads.
_WHY = Reason(Why.RULING)


class CheckEstimator:
    """Keeps the odds of what an ability may ask of a unit that stands alone."""

    def __init__(self, roster: Roster, mocks: MockFights) -> None:
        self._roster, self._mocks = roster, mocks
        self.kept: dict[Hashable, float] = {}

    def fails_check(self, fighter: Fighter) -> float:
        """Return the chance that the unit fails a morale check."""
        return self._mean(fighter, _check, "", lambda end, unit: "failed" in end.marks)

    def routs_on_check(self, fighter: Fighter) -> float:
        """Return the chance that the unit routs when it is made to take a retreat check."""
        return self._mean(fighter, _retreat_check, "", lambda end, unit: end[unit.id].routing > unit.routing)

    def loss_from(self, fighter: Fighter, amount: str) -> float:
        """Return the BR that the unit loses on average to so many casualties."""
        return self._mean(fighter, _suffer, amount, lambda end, unit: unit.br - end[unit.id].br)

    def _mean(
        self,
        fighter: Fighter,
        rule: Callable[[MockFight, str, str], None],
        amount: str,
        measure: Callable[[MockFight, Unit], int],
    ) -> float:
        stand_in, like = self._roster.stand_in(fighter), fighter.unit
        key = stand_in, rule, amount, like.at_half_strength, like.br if amount else like.morale
        if (found := self.kept.get(key)) is None:
            mock = self._mocks.alone(Entrant(stand_in, like))
            (unit,) = mock.units()
            ends = mock.ends_of(rule, unit.id, amount)
            found = self.kept[key] = float(mean(ends.spread(lambda end: measure(end, unit))))
        return found


def _check(table: MockFight, unit: str, _: str) -> None:
    if not morale.morale_check(table, unit, _WHY):
        table.mark("failed")


def _retreat_check(table: MockFight, unit: str, _: str) -> None:
    morale.owe_check(table, unit, _WHY)
    morale.check_owed(table, unit)


def _suffer(table: MockFight, unit: str, amount: str) -> None:
    casualties.suffer(table, unit, [modifier_of("", amount)], None)
