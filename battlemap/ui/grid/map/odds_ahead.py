"""The odds against each marked target, worked out in idle moments so that a hover finds them ready."""

from collections.abc import Iterator
from time import perf_counter

from PySide6.QtCore import QObject

from battlemap.rules.core.odds import Job
from battlemap.rules.core.schema import Order
from battlemap.rules.grid.attacks.odds import AttackOdds, attack_odds
from battlemap.rules.grid.options import Plan, Planner
from battlemap.rules.grid.rulebook import rehearse
from battlemap.ui.widgets.basics import timer

# In seconds: how long an event may have to wait for this work.
_SLICE = 0.002
# In milliseconds: the order that has just been given is drawn first.
_PAUSE = 50
_MOST_TARGETS = 12


class OddsAhead(QObject):
    def __init__(self, parent: QObject, planner: Planner) -> None:
        super().__init__(parent)
        self._timer = timer(self, self._work)
        self.look_ahead(planner)

    def look_ahead(self, planner: Planner) -> None:
        """Forget the odds of the last state of the battle, and start working out this one's."""
        self._planner = planner
        self._known: dict[Order, AttackOdds] = {}
        self._steps = self._work_ahead()
        self._timer.start(_PAUSE)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def odds(self, plan: Plan) -> Job[AttackOdds]:
        assert plan.target
        known = self._known
        if plan.order not in known:
            table = rehearse(self._planner.battle, plan.order)
            known[plan.order] = yield from attack_odds(table, plan.unit.id, plan.target)
        return known[plan.order]

    def _work_ahead(self) -> Iterator[None]:
        planner = self._planner
        for target in [*planner.marks, *planner.targets, *planner.charges][:_MOST_TARGETS]:
            assert planner.active
            plan = planner.attack(planner.active, planner.table.piece(target))
            yield
            if not plan.objection:
                yield from self.odds(plan)

    def _work(self) -> None:
        began = perf_counter()
        for _ in self._steps:
            if perf_counter() - began > _SLICE:
                self._timer.start(0)
                return
