"""The house rule by which a beaten army breaks as a whole."""

from collections import Counter

from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status
from battlemap.rules.grid.siege.crews import release
from battlemap.rules.grid.turns.events import ArmyBroke
from battlemap.rules.grid.turns.victory import outcome


def percent_left(battle: GridBattle) -> dict[str, int]:
    """Return how much of its starting BR each army still has in the fight or in reserve."""
    left, brought = Counter[str](), Counter[str]()
    away = {key for each in battle.plot.objectives for key in each.escaped}
    for unit in battle.mustered():
        army = battle.armies[unit.side]
        if unit.id not in away:
            brought[army] += unit.card.br
            left[army] += unit.br if unit.status in (Status.FIGHTING, Status.RESERVE) else 0
    return {army: 100 * left[army] // whole for army, whole in brought.items()}


def reminder(battle: GridBattle, *, in_full: bool) -> tuple[str, ...]:
    """Return the line that gives the breaking point and, `in_full`, how near each army is to it."""
    if not (point := battle.house_rules.breaking_point):
        return ()
    armies = percent_left(battle).items() if in_full and battle.turn.round else ()
    figures = " · ".join(f"{battle.sides[army].name} {percent}%" for army, percent in armies)
    return (f"An army that begins a round below {point}% breaks{figures and ': '}{figures}",)


def break_the_beaten(table: GridTable) -> None:
    """Break each army that is below the breaking point, unless no other is better off."""
    if outcome(battle := table.commit()):
        return
    left = percent_left(battle)
    point = min(battle.house_rules.breaking_point, max(left.values(), default=0))
    for army, percent in left.items():
        if 0 < percent < point and army not in battle.broken:
            _break(table, army, percent)


def _break(table: GridTable, army: str, percent: int) -> None:
    sides = table.battle.allies_of(army)
    # It breaks only once, so that whoever is rallied may make a last stand.
    table.amend(broken=(*table.battle.broken, army))
    table.record(ArmyBroke(table.battle.sides[army].who, percent, table.battle.house_rules.breaking_point))
    for unit in [each for each in table.units() if each.side in sides and not each.last_line]:
        if unit.status is Status.RESERVE:
            table.change(unit.id, status=Status.FLED, unheard_of=True, arrives=None, announced=False)
        elif unit.fighting:
            table.change(unit.id, status=Status.ROUTING, guarding=False)
            release(table, unit.id)
