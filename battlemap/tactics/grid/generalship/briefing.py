"""Each side's plan as the GM reads it. The arrows are what its units would do if it were their turn now."""

from collections.abc import Callable

from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.names import few
from battlemap.rules.grid.model.state import GridBattle, Turn
from battlemap.rules.grid.model.unit import Unit
from battlemap.tactics.grid.generalship.plan import Intent, plan_of
from battlemap.tactics.grid.known_field import KnownField
from battlemap.tactics.grid.turn_planner import TurnPlanner
from battlemap.tactics.pilot import Briefing

_MOST_ARROWS, _MOST_PARTS = 100, 3
_MEANS = {
    Intent.RUSH: "rush at whoever is nearest",
    Intent.ADVANCE: "advance, and fall on flanks where it can",
    Intent.DEFEND: "fight where the ground helps, as it is the weaker",
    Intent.OUTLAST: "hold out, as time is on its side",
    Intent.HOLD_WALLS: "stay behind its walls",
    Intent.CLOSE: "close in, as it is outranged",
    Intent.STORM: "make a breach, and go in by it",
    Intent.EVADE: "keep away, as it has only to last",
    Intent.KITE: "circle and shoot, as it is the faster",
}


def briefings(battle: GridBattle, know: Callable[[GridBattle, Unit], KnownField]) -> list[Briefing]:
    found = []
    for side in battle.sides.values():
        arrows, parts, intent = dict[str, tuple[int, int] | str](), dict[str, list[str]](), None
        for unit in [u for u in battle.units.values() if u.side == side.id and u.fighting][:_MOST_ARROWS]:
            up = {
                "turn": Turn(max(1, battle.turn.round), unit.id),
                "units": battle.units | {unit.id: evolve(unit, {"guarding": False})},
            }
            known = know(evolve(battle, up), unit)
            planner, intent = TurnPlanner(known, ()), plan_of(known).intent
            decision = planner.decide()
            if decision.order.do == "face":
                decision = TurnPlanner(known, [decision.order]).decide()
            keys = vars(decision.order)
            bound = keys.get("target") or keys.get("machine") or (keys["do"] == "move" and keys["to"])
            if bound:
                arrows[unit.id] = bound
            goals = planner.goals
            if unit.id in goals.rams:
                parts.setdefault("go for the wall", []).append(unit.short_name)
            elif goals.purpose:
                parts.setdefault("make for " * bool(goals.goal) + goals.purpose, []).append(unit.short_name)
        if intent:
            told = [
                f" {few(names, 'units')} will {part}." for part, names in list(parts.items())[:_MOST_PARTS]
            ]
            found.append(Briefing(side.id, f"{side.name} means to {_MEANS[intent]}.{''.join(told)}", arrows))
    return found
