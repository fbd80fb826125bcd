"""What beats and objectives mean on a grid."""

from collections.abc import Callable, Collection, Mapping

from battlemap.rules.core.common_events import Escaped
from battlemap.rules.core.names import find, names_of
from battlemap.rules.core.schema import Order
from battlemap.rules.core.story.beats import AnyTable
from battlemap.rules.core.story.model import BeatCondition, Cause, Objective
from battlemap.rules.core.story.names import Names
from battlemap.rules.core.story.objectives import StoryRules
from battlemap.rules.grid.model.geometry import box_around, shared_squares
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status, Unit
from battlemap.rules.grid.siege import crews
from battlemap.rules.grid.turns import victory


def _mover(battle: GridBattle, before: GridBattle, order: Order) -> Unit | None:
    """Return the unit that has ended a move with this order, if any has."""
    if order.do not in ("move", "charge"):
        return None
    key = find(vars(order)["unit"], before.everyone, "unit")
    unit = battle.units.get(key)
    return unit if unit and unit.on_field and unit.at != before.units[key].at else None


class GridStory(StoryRules[GridBattle]):
    causes = (
        Cause.ROUND,
        Cause.DESTROYED,
        Cause.ROUTS,
        Cause.FALLS,
        Cause.ENTERS,
        Cause.STRENGTH,
        Cause.AFTER,
    )

    def now(self, state: GridBattle) -> int:
        return state.turn.round

    def names(self, state: GridBattle) -> Names:
        kinds = (state.sides, state.units, state.machines, state.heroes, state.markers)
        sides, units, machines, heroes, markers = (names_of(kind) for kind in kinds)
        return Names(sides, units, machines, heroes, markers, size=(state.field.width, state.field.height))

    def is_decided(self, state: GridBattle) -> bool:
        return victory.outcome(state) is not None

    def judge(self, state: GridBattle, before: GridBattle, order: Order) -> Callable[[BeatCondition], bool]:
        units, moved, strengths = state.units, _mover(state, before, order), dict[str, tuple[int, int]]()

        def strength(side: str) -> tuple[int, int]:
            fighting = brought = 0
            for unit in state.mustered():
                if (unit.side == side or unit.lost_for) and unit.status is not Status.RESERVE:
                    brought += unit.brought_for(side)
                    fighting += unit.br if unit.side == side and unit.fighting else 0
            return fighting, brought

        def holds(each: BeatCondition) -> bool:
            unit, cause = units.get(each.name), each.cause
            if cause is Cause.DESTROYED:
                return (
                    not unit.br if unit else each.name in state.machines and not state.machines[each.name].hp
                )
            if cause is Cause.STRENGTH:
                now, brought = strengths[each.side] = strengths.get(each.side) or strength(each.side)
                return 100 * now < each.number * brought
            if cause is Cause.ENTERS:
                return bool(
                    moved
                    and each.area
                    and moved.side == each.side
                    and shared_squares(each.area, box_around(moved.at, 0))
                )
            if not unit or not (was := before.units.get(each.name)):
                return each.name in state.heroes and not state.heroes[each.name].fighting
            if cause is Cause.ROUTS:
                return unit.routing or (was.routing and unit.status is Status.FLED)
            return bool(before.leader_of(was) and was.br and not (state.leader_of(unit) and unit.br))

        return holds

    def armies(self, state: GridBattle) -> Mapping[str, str]:
        return state.armies

    def armies_at(self, state: GridBattle, objective: Objective) -> Collection[str]:
        area, units = objective.area, state.mustered()
        return {
            state.armies[u.side]
            for u in units
            if u.fighting and (not area or shared_squares(area, box_around(u.at)))
        }

    def is_lost(self, state: GridBattle, objective: Objective) -> bool:
        if not (key := objective.unit):
            ours = state.armies[objective.side]
            return any(
                m.wall and not m.hp and state.armies.get(m.side) != ours for m in state.machines.values()
            )
        if key in state.units:
            return state.units[key].status in (Status.DESTROYED, Status.FLED)
        if key in state.heroes:
            return not state.heroes[key].fighting
        # Removing the active unit can end the round before its objective has been dropped.
        return key not in state.machines or not state.machines[key].hp

    def get_away(self, table: AnyTable, objective: Objective, before: GridBattle, order: Order) -> list[str]:
        assert isinstance(table, GridTable)
        unit = _mover(table.commit(), before, order)
        if (
            not unit
            or not unit.fighting
            or unit.id in before.summoned
            or unit.side != objective.side
            or objective.unit not in (None, unit.id)
        ):
            return []
        if not objective.area or not shared_squares(objective.area, box_around(unit.at)):
            return []
        crews.release(table, unit.id)
        table.record(Escaped(table.who(table.change(unit.id, status=Status.FLED, guarding=False))))
        return [unit.id]


STORY = GridStory()
