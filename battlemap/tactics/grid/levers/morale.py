"""Shifting whole armies' morale, which decides how soon their units run."""

from statistics import median_low

from battlemap.rules.core.names import mid_sentence
from battlemap.tactics.grid.levers.army import Army
from battlemap.tactics.levers import Change, Plan

# From `normal` to `unbreakable`.
_MOST_RAISED = 4


def shifts(plan: Plan) -> tuple[int, int]:
    """Return the levels by which a plan shifts our army's morale and theirs, raising it if it can."""
    low = max(0, -plan.pace)
    high = min(_MOST_RAISED, low + abs(plan.heart))
    low = high - abs(plan.heart)
    return (high, low) if plan.heart > 0 else (low, high)


def heartened(armies: tuple[Army, Army], plan: Plan) -> Change:
    moved = [(army, by) for army, by in zip(armies, shifts(plan), strict=True) if by and army.mortal]
    orders = [
        {"do": "edit", "unit": unit.id, "morale": level.value}
        for army, by in moved
        for unit in army.units
        if (level := unit.morale.shifted(by)) is not unit.morale
    ]
    levels = [median_low(unit.morale.modifier for unit in army.mortal) for army, _ in moved]
    said = {
        mid_sentence(army.name): next(u.morale for u in army.mortal if u.morale.modifier == usual).shifted(by)
        for (army, by), usual in zip(moved, levels, strict=True)
    }
    if len(moved) > len(set(said.values())):
        return Change(f"Both armies are {said.popitem()[1]}.", orders)
    words = ", and ".join(f"{level} for {name}" for name, level in said.items())
    return Change(f"Morale is {words}." if orders else "", orders)
