"""What a check or a loss that an ability causes is likely to come to, from the real rules."""

from collections.abc import Callable, Hashable

from battlemap.rules.core.odds import mean
from battlemap.rules.grid.combat import casualties, morale
from battlemap.rules.grid.definitions.effect import modifier_of
from battlemap.rules.grid.definitions.reasons import Reason, Why
from battlemap.rules.grid.model.unit import Unit
from battlemap.tactics.grid.duels import Duel, Duels, Entrant
from battlemap.tactics.grid.fighters import Fighter, Roster

# The reason given for a check in a duel, which nobody reads.
_WHY = Reason(Why.RULING)


class CheckEstimator:
    """Keeps the odds of what an ability may ask of a unit that stands alone."""

    def __init__(self, roster: Roster, duels: Duels) -> None:
        self._roster, self._duels = roster, duels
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
        rule: Callable[[Duel, str, str], None],
        amount: str,
        measure: Callable[[Duel, Unit], int],
    ) -> float:
        stand_in, like = self._roster.stand_in(fighter), fighter.unit
        key = stand_in, rule, amount, like.at_half_strength, like.br if amount else like.morale
        if (found := self.kept.get(key)) is None:
            duel = self._duels.alone(Entrant(stand_in, like))
            (unit,) = duel.units()
            ends = duel.ends_of(rule, unit.id, amount)
            found = self.kept[key] = float(mean(ends.spread(lambda end: measure(end, unit))))
        return found


def _check(table: Duel, unit: str, _: str) -> None:
    if not morale.morale_check(table, unit, _WHY):
        table.mark("failed")


def _retreat_check(table: Duel, unit: str, _: str) -> None:
    morale.owe_check(table, unit, _WHY)
    morale.check_owed(table, unit)


def _suffer(table: Duel, unit: str, amount: str) -> None:
    casualties.suffer(table, unit, [modifier_of("", amount)], None)
