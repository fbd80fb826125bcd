"""Each side's plan as the GM reads it. The arrows are what its units would do if it were their turn now."""

from collections.abc import Callable

from battlemap.rules.core.directives import Tactic
from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.names import few
from battlemap.rules.grid.model.geometry import Square
from battlemap.rules.grid.model.state import GridBattle, Turn
from battlemap.rules.grid.model.unit import Unit
from battlemap.tactics.grid.generalship.plan import plan_of
from battlemap.tactics.grid.known_field import KnownField
from battlemap.tactics.grid.turn_planner import TurnPlanner
from battlemap.tactics.pilot import Briefing

_MOST_ARROWS, _MOST_PARTS = 100, 3
_MEANS = {
    Tactic.ATTACK: "rush at whoever is nearest",
    Tactic.ADVANCE: "advance, and fall on flanks where it can",
    Tactic.DEFEND: "fight where the ground helps, as it is the weaker",
    Tactic.OUTLAST: "hold out, as time is on its side",
    Tactic.HOLD_WALLS: "stay behind its walls",
    Tactic.CLOSE_IN: "close in, as it is outranged",
    Tactic.STORM: "make a breach, and go in by it",
    Tactic.EVADE: "keep away, as it has only to last",
    Tactic.KITE: "circle and shoot, as it is the faster",
}


def briefings(battle: GridBattle, know: Callable[[GridBattle, Unit], KnownField]) -> list[Briefing]:
    """Return the plan of each side that has units fighting. `know` gives the field as a unit knows it."""
    found = []
    for side in battle.sides.values():
        units = [unit for unit in battle.units.values() if unit.side == side.id and unit.fighting]
        arrows, parts = dict[str, Square | str](), dict[str, list[str]]()
        for unit in units[:_MOST_ARROWS]:
            ready = battle.units | {unit.id: evolve(unit, {"guarding": False})}
            turn = Turn(max(1, battle.turn.round), unit.id)
            known = know(evolve(battle, {"turn": turn, "units": ready}), unit)
            bound_for, part = _intention(known)
            if bound_for:
                arrows[unit.id] = bound_for
            if part:
                parts.setdefault(part, []).append(unit.short_name)
        if units:
            said = [f"{side.name} means to {_MEANS[plan_of(known).directive.kind]}."]
            said += [f"{few(names, 'units')} will {part}." for part, names in parts.items()][:_MOST_PARTS]
            found.append(Briefing(side.id, " ".join(said), arrows))
    return found


def _intention(known: KnownField) -> tuple[Square | str | None, str]:
    """Return the square or the piece that the unit is bound for, and its part in the plan in words."""
    planner = TurnPlanner(known, ())
    order, goals = planner.decide().order, planner.goals
    if order.do == "face":
        order = TurnPlanner(known, [order]).decide().order
    keys = vars(order)
    bound_for = keys["to"] if order.do == "move" else keys.get("target") or keys.get("machine")
    if known.unit.id in goals.rams:
        return bound_for, "go for the wall"
    return bound_for, f"make for {goals.purpose}" if goals.goal and goals.purpose else goals.purpose
