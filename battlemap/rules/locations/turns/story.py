"""What beats and objectives mean in a location battle."""

from collections.abc import Callable, Collection, Mapping
from functools import cache

from battlemap.rules.core.characters import Fate
from battlemap.rules.core.common_events import Escaped, Won, WonBy
from battlemap.rules.core.gm.battle_settings import Verdict
from battlemap.rules.core.names import names_of
from battlemap.rules.core.schema import Order
from battlemap.rules.core.story.beats import AnyTable
from battlemap.rules.core.story.model import BeatCondition, Cause, Objective
from battlemap.rules.core.story.names import Names
from battlemap.rules.core.story.objectives import StoryRules, ahead
from battlemap.rules.locations.gm.unit_edits import take_off
from battlemap.rules.locations.model.state import LocationBattle, Unit
from battlemap.rules.locations.model.table import LocationTable


def _mover(battle: LocationBattle, before: LocationBattle, order: Order) -> Unit | None:
    moved = (u for key, u in battle.units.items() if key in before.units and u.at != before.units[key].at)
    return next((unit for unit in moved if unit.on_field), None) if order.do == "move" else None


def result(battle: LocationBattle) -> tuple[str | None, WonBy] | None:
    """Return the winner and how they won, if the objectives have decided the battle."""
    plot = battle.plot
    if met := next((each for each in plot.objectives if each.met and not each.points), None):
        return met.side, WonBy.OBJECTIVE
    if plot.last_round and battle.turn.number > plot.last_round:
        return ahead(plot.objectives, STORY.armies(battle)), WonBy.POINTS
    return None


def announce(table: LocationTable, before: LocationBattle) -> None:
    """End the battle when the objectives first decide it. It happens once, so that the GM can play on."""
    battle = table.commit()
    decided_before = not before.plot.due and result(before)
    if not (battle.verdict or battle.plot.due or decided_before) and (won := result(battle)):
        table.amend(verdict=Verdict(won[0]))
        table.record(Won((battle.sides[won[0]].who,) if won[0] else (), won[1]))


class LocationStory(StoryRules[LocationBattle]):
    period = "turn"
    causes = tuple(each for each in Cause if each is not Cause.TAKEN)
    not_the_gms = frozenset({"shoot", "attack", "hasten", "engage", "move", "pass", "reroll"})

    def now(self, state: LocationBattle) -> int:
        return state.turn.number if state.started else 0

    def names(self, state: LocationBattle) -> Names:
        kinds = (state.sides, state.everyone, state.party, state.region.locations, state.book.events)
        sides, units, heroes, places, events = map(names_of, kinds)
        return Names(sides, units, heroes=heroes, places=places, events=events)

    def is_decided(self, state: LocationBattle) -> bool:
        return bool(state.verdict or (not state.plot.due and result(state)))

    def judge(
        self, state: LocationBattle, before: LocationBattle, order: Order
    ) -> Callable[[BeatCondition], bool]:
        mover = cache(lambda: _mover(state, before, order))
        # The order that ends the spotlight may also have ended the turn.
        ended = {(s.event, s.outcome.won) for s in (*before.turn.scenes, *state.turn.scenes) if s.outcome}

        @cache
        def strength(side: str) -> list[bool]:
            return [unit.on_field for unit in state.units.values() if unit.side == side]

        def holds(each: BeatCondition) -> bool:
            unit = state.units.get(each.name)
            match each.cause:
                case Cause.FALLS if each.name in state.party:
                    return state.party[each.name].fate is not Fate.WELL
                case Cause.DESTROYED | Cause.FALLS:
                    return unit is not None and not unit.on_field
                case Cause.ROUTS:
                    return unit is not None and unit.broken
                case Cause.ENTERS:
                    return (moved := mover()) is not None and (moved.side, moved.at) == (each.side, each.at)
                case Cause.STRENGTH:
                    return 100 * sum(strength(each.side)) < each.number * len(strength(each.side))
                case Cause.WON | Cause.LOST:
                    return (each.name, each.cause is Cause.WON) in ended
                case Cause.EVENT_POINTS:
                    return state.event_points >= each.number
            return state.victory_points >= each.number

        return holds

    def armies(self, state: LocationBattle) -> Mapping[str, str]:
        return {side: side for side in state.sides}

    def armies_at(self, state: LocationBattle, objective: Objective) -> Collection[str]:
        return {
            u.side
            for u in state.units.values()
            if u.on_field and not u.broken and objective.at in (None, u.at)
        }

    def is_lost(self, state: LocationBattle, objective: Objective) -> bool:
        key = objective.unit or ""
        return (
            state.party[key].fate is not Fate.WELL if key in state.party else not state.everyone[key].on_field
        )

    def get_away(
        self, table: AnyTable, objective: Objective, before: LocationBattle, order: Order
    ) -> list[str]:
        """Take a unit that has reached its escape off the map, to wait like a reserve. Return its id."""
        assert isinstance(table, LocationTable)
        unit = _mover(table.commit(), before, order)
        if (
            not unit
            or (unit.side, unit.at) != (objective.side, objective.at)
            or objective.unit not in (None, unit.id)
        ):
            return []
        table.record(Escaped(table.who(unit)))
        table.amend(reserves=table.battle.reserves | take_off(table, [unit.id]))
        return [unit.id]


STORY = LocationStory()
