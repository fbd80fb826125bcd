"""What the levers need to know of each army, such as its BR at every level."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from itertools import product
from statistics import median

from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.names import listing
from battlemap.rules.grid.combat.morale import PASS_MARK, steadfast
from battlemap.rules.grid.fitting import fitted, fitted_card
from battlemap.rules.grid.gm.regrouping import heads_of
from battlemap.rules.grid.model.measure import LEAST_FITTED, MOST_FITTED
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status, Unit
from battlemap.rules.grid.model.unit_card import UnitType
from battlemap.tactics.grid.levers.attrition import Might

LEVELS = [half / 2 for half in range(2 * LEAST_FITTED, 2 * MOST_FITTED + 1)]


class Army:
    """One army's units, and its BR at each level."""

    def __init__(self, battle: GridBattle, sides: Collection[str], by_level: dict[float, GridBattle]) -> None:
        """`by_level` has the battle with every side's measure at each level."""
        present = (Status.FIGHTING, Status.RESERVE)
        self.units = [unit for unit in battle.mustered() if unit.side in sides and unit.status in present]
        self.sides = list(dict.fromkeys(unit.side for unit in self.units))
        self.name = listing(battle.sides[side].name for side in self.sides) if self.sides else ""
        self.heroes = [
            hero
            for hero in battle.heroes.values()
            if (battle.units[hero.unit].side if hero.unit else hero.side) in sides and hero.fighting
        ]
        machines = [each for each in battle.machines.values() if each.side in sides and each.hp]
        shots = [parse_dice(each.casualties).average for each in machines if each.casualties]
        self.walled = any(each.wall for each in machines)
        self._might = Might(
            len(self.units),
            sum(UnitType.SKIRMISHER in unit.card.types for unit in self.units),
            sum(bool(unit.card.great_monster) for unit in self.units),
            sum(shots),
            sum(hero.level for hero in self.heroes),
            self.walled,
        )
        table = GridTable(battle, quiet=True)
        # Those that can rout.
        self.mortal = [unit for unit in self.units if not steadfast(table, unit)]
        self.heads = sum(heads_of(unit.card) or unit.br for unit in self.units)
        self.br = sum(unit.br for unit in self.units)
        # By level: the BR of its great monsters, and of the rest.
        self.monsters, self.troops = Counter[float](), Counter[float]()
        self._measure(by_level)
        measures = by_level[LEVELS[0]].measures
        # The lowest level that makes a difference.
        self.least = min((measures[s].least for s in self.sides if s in measures), default=LEAST_FITTED)

    @property
    def level(self) -> float:
        ordinary = [unit.card.br for unit in self.units if not unit.card.great_monster]
        return min(MOST_FITTED, max(LEAST_FITTED, median(ordinary or [u.card.br for u in self.units])))

    def _measure(self, by_level: dict[float, GridBattle]) -> None:
        kinds: dict[object, tuple[Unit, float]] = {}
        for unit in self.units:
            key = unit.side, unit.card.book, bool(unit.card.great_monster)
            kinds[key] = unit, kinds.get(key, (unit, 0))[1] + unit.br / unit.card.br
        for (level, battle), (unit, count) in product(by_level.items(), kinds.values()):
            br = fitted_card(battle, unit.side, unit.card).br
            if unit.card.great_monster:
                self.monsters[level] += round(br * count)
            else:
                self.troops[level] += round(br * count)

    def br_at(self, level: float, other: float) -> int:
        return max(1, self.troops[level] + self.monsters[max(level, other)])

    def might(self, morale: int, delay: float) -> Might:
        """Return what the guess knows of it but its BR, with its morale shifted by so many levels."""
        failing = (
            sum(max(0, PASS_MARK - 1 - unit.morale.shifted(morale).modifier) for unit in self.mortal) / 20
        )
        return self._might._replace(nerve=max(0.05, 1 - failing / len(self.units)), delay=delay)


def ours_and_theirs(battle: GridBattle, helped: Collection[str]) -> tuple[Army, Army]:
    """Return the army of those sides, and that of all the others."""
    measures = fitted(battle, {}).measures
    by_level = {
        level: replace(battle, measures={side: replace(each, level=level) for side, each in measures.items()})
        for level in LEVELS
    }
    return Army(battle, helped, by_level), Army(battle, battle.sides.keys() - helped, by_level)
