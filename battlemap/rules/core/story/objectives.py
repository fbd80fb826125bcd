"""The rules of objectives. A mode says who stands where, and what has become of a piece."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from battlemap.rules.core.common_events import ObjectiveMet, ObjectivesChanged
from battlemap.rules.core.errors import in_entry
from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.gm.preparing import filled
from battlemap.rules.core.schema import Library, Order
from battlemap.rules.core.sides import Side
from battlemap.rules.core.story.beats import AnyTable, BeatRules, S, note_plot
from battlemap.rules.core.story.model import Aim, Objective, Plot
from battlemap.rules.core.story.names import Names
from battlemap.rules.core.story.orders import SetObjectives
from battlemap.rules.core.story.specs import ObjectiveEntry, WithStory, written_objective
from battlemap.rules.core.system import Json


@dataclass(frozen=True, slots=True)
class Goal:
    """An objective as it is shown."""

    objective: Objective
    text: str
    colour: str


def points(objectives: Sequence[Objective], armies: Mapping[str, str]) -> Counter[str]:
    """Return the points that each army has scored."""
    scored = Counter[str]()
    for each in objectives:
        scored[armies[each.side]] += each.points if each.met else 0
    return scored


def ahead(objectives: Sequence[Objective], armies: Mapping[str, str]) -> str | None:
    """Return the army with the most points, or None for a tie."""
    (first, most), (_, next_most) = [*points(objectives, armies).most_common(2), ("", 0), ("", 0)][:2]
    return first if most > next_most else None


def scores(plot: Plot, known: Sequence[Objective], sides: Mapping[str, Side], period: str) -> tuple[str, ...]:
    """Return the lines that say how the points stand, from the objectives that are `known`."""
    scored = points([each for each in known if each.points], {side: side for side in sides})
    lines = []
    if scored:
        lines.append("Points: " + " · ".join(f"{sides[side].name} {score}" for side, score in scored.items()))
    if plot.last_round:
        lines.append(f"It ends after {period} {plot.last_round}")
    return tuple(lines)


def is_whole(objective: Objective, names: Names) -> bool:
    """Whether the objective's side, piece and place are all still in the battle."""
    return (
        objective.side in names.sides
        and objective.unit in (None, *names.pieces)
        and objective.at in (None, *names.places)
    )


def _what_remains(objective: Objective, names: Names) -> Objective:
    """Return the objective for a scenario with only these names, counting what has been done towards it."""
    if not objective.met:
        return replace(objective, count=objective.count - len(objective.escaped))
    return objective if objective.unit in names.pieces else replace(objective, unit=None)


def _update(table: AnyTable, index: int, **changes: Any) -> Objective:
    """Change the objective at that place in the list, and return it."""
    objectives: list[Objective] = list(table.battle.plot.objectives)
    objectives[index] = replace(objectives[index], **changes)
    note_plot(table, objectives=tuple(objectives))
    return objectives[index]


class StoryRules(BeatRules[S]):
    """Beats and objectives, for a mode in which sides fight."""

    @abstractmethod
    def armies(self, state: S) -> Mapping[str, str]:
        """Return each side's army."""

    @abstractmethod
    def armies_at(self, state: S, objective: Objective) -> Collection[str]:
        """Return the armies with a unit fighting at the objective's place or, if it has none, anywhere."""

    @abstractmethod
    def is_lost(self, state: S, objective: Objective) -> bool:
        """Whether its piece is out of the battle. For a breach of any wall, whether an enemy's is."""

    @abstractmethod
    def get_away(self, table: AnyTable, objective: Objective, before: S, order: Order) -> list[str]:
        """Take off the field the units that have just reached its way out, and return their ids."""

    def rules(self) -> dict[type[Order], Callable[[Any, Any], None]]:
        return super().rules() | {SetObjectives: self._set}

    def _read(self, state: S, entries: Sequence[ObjectiveEntry]) -> list[Objective]:
        names, found = self.names(state), []
        for number, entry in enumerate(entries, start=1):
            with in_entry("objectives", number, entry.name):
                found.append(entry.among(names))
        return found

    def with_story(self, state: Any, scenario: WithStory, library: Library) -> S:
        """Return the state with a scenario's objectives, last round and beats."""
        objectives = (*state.plot.objectives, *self._read(state, scenario.objectives))
        planned: S = evolve(state, {"plot": Plot(objectives=objectives, last_round=scenario.last_round)})
        return self.taken_in(planned, scenario.beats, library) if scenario.beats else planned

    def written_story(self, state: Any, names: Names) -> tuple[Json, list[str]]:
        """Return the keys for a scenario that has only these `names`, and a list of what they leave out."""
        (beats, cut), plot = self.written(state, names), state.plot
        kept = [left for each in plot.objectives if is_whole(left := _what_remains(each, names), names)]
        if len(kept) < len(plot.objectives):
            cut.append("objectives whose piece is gone")
        keys = {
            "objective": next((written_objective(each) for each in kept if each.main), None),
            "beats": beats,
            "objectives": [written_objective(each) for each in kept if not each.main],
            "last_round": plot.last_round,
        }
        return filled(keys), cut

    def story_report(self, state: Any) -> Json:
        aims = [
            written_objective(each) | {"met": each.met} for each in state.plot.objectives if not each.main
        ]
        scored = points(state.plot.objectives, armies := self.armies(state))
        return {
            "beats": self.report(state),
            "objectives": aims,
            "points": {s: scored[a] for s, a in armies.items()},
        }

    def goals(self, state: Any) -> tuple[Goal, ...]:
        """Return the objectives as they are shown, each with its words and its side's colour."""
        if not state.plot.objectives:
            return ()
        names, shown = self.names(state), []
        for each in state.plot.objectives:
            piece, place = names.pieces.get(each.unit, ""), names.places.get(each.at, "")
            side = state.sides[each.side]
            shown.append(Goal(each, each.text(side.name, piece, place, self.period), side.colour))
        return tuple(shown)

    def _set(self, table: AnyTable, order: SetObjectives) -> None:
        """Replace the listed objectives or the last round. An unchanged objective keeps its progress."""
        plot = before = table.battle.plot
        if order.objectives is not None:
            # One that is given again keeps its progress, whether or not it says that it is met.
            so_far = {replace(e, met=met, escaped=()): e for e in plot.objectives for met in (False, e.met)}
            listed = [so_far.get(each, each) for each in self._read(table.commit(), order.objectives)]
            plot = replace(plot, objectives=(*(each for each in plot.objectives if each.main), *listed))
        if "last_round" in order.model_fields_set:
            plot = replace(plot, last_round=order.last_round)
        if plot != before:
            table.amend(plot=plot)
            table.record(ObjectivesChanged(sum(not each.main for each in plot.objectives), plot.last_round))

    def _meet(self, table: AnyTable, index: int) -> None:
        """Mark an objective as met, and announce its points to those who know of it."""
        battle, objective = table.commit(), _update(table, index, met=True)
        if objective.points:
            armies, side = self.armies(battle), battle.sides[objective.side]
            allies = tuple(each for each in armies if armies[each] == armies[side.id])
            who = side.who._replace(known_to=None if objective.shown_to_all else allies)
            table.record(ObjectiveMet(who, objective.name, objective.points))

    def watch(self, table: AnyTable, before: S, order: Order) -> None:
        """After an order, drop the objectives that name what has been removed, and mark those now met."""
        state = table.commit()
        if order.do not in self.not_the_gms and (listed := state.plot.objectives):
            names = self.names(state)
            escaped = {key: key for each in listed for key in each.escaped}
            names = replace(names, units={**names.units, **escaped})
            if len(kept := tuple(each for each in listed if is_whole(each, names))) < len(listed):
                note_plot(table, objectives=kept)
        for index, objective in enumerate(table.battle.plot.objectives if self.now(state) else ()):
            if objective.met:
                continue
            if objective.kind is Aim.ESCAPE and (gone := self.get_away(table, objective, before, order)):
                if len(_update(table, index, escaped=(*objective.escaped, *gone)).escaped) >= objective.count:
                    self._meet(table, index)
            elif objective.kind in (Aim.DESTROY, Aim.BREACH) and self._has_fallen(table.commit(), objective):
                self._meet(table, index)

    def _has_fallen(self, state: Any, objective: Objective) -> bool:
        """Whether the objective's piece is out of the battle, other than by escaping."""
        away = any(objective.unit in each.escaped for each in state.plot.objectives)
        return not away and self.is_lost(state, objective)

    def end_round(self, table: AnyTable) -> None:
        """Mark the objectives that are met as this round ends."""
        state = table.commit()
        for index, objective in enumerate(state.plot.objectives):
            if objective.met or self.now(state) < (objective.round or 0):
                continue
            if objective.kind is Aim.PROTECT:
                met = not self._has_fallen(state, objective) and self.now(state) == objective.round
            elif met := objective.kind in (Aim.HOLD, Aim.TAKE):
                # Ground is taken only if no enemy is still fighting there.
                there, army = self.armies_at(state, objective), self.armies(state)[objective.side]
                met = army in there and (objective.kind is Aim.HOLD or len(there) == 1)
            if met:
                self._meet(table, index)
