"""What a battle did to each troop, machine and hero. Next battle and a war both go on from this."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple, TypeVar, cast

from battlemap.rules.armies.force import Definitions, Force, Member
from battlemap.rules.armies.leaving import (
    AnyBattle,
    definitions_in,
    heroes_in,
    machines_in,
    still_hidden,
    troop_in,
    yet_to_come,
)
from battlemap.rules.armies.troop import Troop, given_keys, joined
from battlemap.rules.core.common_events import Removed, WentOver
from battlemap.rules.core.events import Event
from battlemap.rules.core.questions import Answerer, Faces, Roll
from battlemap.rules.core.schema import Library, Schema
from battlemap.rules.grid.combat import events as grid_events
from battlemap.rules.grid.gm.events import Merged, Split
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.locations import orders as location_orders
from battlemap.rules.locations.combat import events as location_events
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.turns.after_battle import roll_survivors

V = TypeVar("V")
_FELLINGS = (grid_events.Routed, grid_events.Destroyed, location_events.Broke, location_events.Destroyed)


class PlayedStep(NamedTuple):
    """One order's events, the piece that it was given to, and a way to get the battle as it was before."""

    doer: str
    events: Sequence[Event]
    before: Callable[[], AnyBattle]


@dataclass(frozen=True)
class Played:
    """A battle from its set-up to where it stands."""

    first: AnyBattle
    last: AnyBattle
    steps: Sequence[PlayedStep]
    # The battle's own dice, for survivors who have not been rolled for.
    roll: Callable[[Roll], Faces]
    # A sentence for each hero, by id.
    deeds: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class BattleResult:
    """All who took part in a battle, as they came out of it. Every table is by a member's id."""

    # Each with the side that it ended on.
    members: dict[str, tuple[str, Member]]
    # The machines that no steady unit manned at the end.
    abandoned: frozenset[str] = frozenset()
    # The troop that each part was split from, and the one that took in each that was merged.
    split_from: dict[str, str] = field(default_factory=dict)
    merged_into: dict[str, str] = field(default_factory=dict)
    # Each of the roster's troops that changed sides, as it was at that moment.
    went_over: dict[str, Troop] = field(default_factory=dict)
    # How many enemy units each broke or destroyed.
    felled: Mapping[str, int] = field(default_factory=dict)
    deeds: Mapping[str, str] = field(default_factory=dict)
    book: Definitions = field(default_factory=Definitions)
    # Those who stayed hidden or in secret reserve to the end, each with whether it was in reserve.
    unseen: Mapping[str, bool] = field(default_factory=dict)

    def force_of(self, side: str, winner: str | None = None) -> Force:
        """Return what a side has now. Wrecks are gone, and the winner has the machines that were left."""
        return Force().with_members(
            member
            for own, member in self.members.values()
            if not isinstance(member, Machine) or member.hp
            if side == (winner if winner and member.id in self.abandoned else own)
        )

    def renamed(self, ids: Mapping[str, str]) -> "BattleResult":
        """Give members these new ids. The roster's own ids, that they were split or merged from, stay."""

        def by_new_id(table: Mapping[str, V]) -> dict[str, V]:
            return {ids.get(key, key): value for key, value in table.items()}

        sides = by_new_id({key: side for key, (side, _) in self.members.items()})
        force = Force().with_members(member for _, member in self.members.values()).renamed(ids)
        return replace(
            self,
            members={each.id: (sides[each.id], each) for each in force.members},
            abandoned=frozenset(ids.get(key, key) for key in self.abandoned),
            split_from=by_new_id(self.split_from),
            merged_into={gone: ids.get(into, into) for gone, into in self.merged_into.items()},
            felled=by_new_id(self.felled),
            deeds=by_new_id(self.deeds),
            unseen=by_new_id(self.unseen),
        )


def result_of(played: Played, library: Library, went_in: Force | None = None) -> BattleResult:
    """Work out a battle's result. `went_in` is the roster that it was drawn up from, if it was."""
    books = _Books(played.first, went_in or Force(), library)
    for step in played.steps:
        for event in step.events:
            books.note(event, step)
    last = _with_survivors_rolled(played)
    books.enter(last, [*_units_of(last), *heroes_in(last), *machines_in(last)])
    return BattleResult(
        books.members,
        abandoned=frozenset(key for key, (_, each) in machines_in(last).items() if not each.guard),
        split_from=books.split_from,
        merged_into=books.merged_into,
        went_over=books.went_over,
        felled=_felled(played),
        deeds=played.deeds,
        book=books.book | definitions_in(last),
        unseen=_unseen(last, Force().with_members(member for _, member in books.members.values())),
    )


def _unseen(battle: AnyBattle, force: Force) -> dict[str, bool]:
    unseen = dict.fromkeys(still_hidden(battle), False)
    unseen |= {key: True for key, announced in yet_to_come(battle).items() if not announced}
    unseen |= {key: unseen[troop.id] for troop in force.units if troop.id in unseen for key in troop.riders}
    return unseen | {each.id: unseen[each.guard] for each in force.machines if each.guard in unseen}


def _units_of(battle: AnyBattle) -> Mapping[str, Any]:
    if not isinstance(battle, GridBattle):
        return battle.everyone
    return {unit.id: unit for unit in battle.mustered()} if battle.summoned else battle.units


def awaits_survivors(battle: AnyBattle) -> bool:
    """Whether it is a location battle with a destroyed unit whose survivors have not been rolled for."""
    return not isinstance(battle, GridBattle) and any(
        not (u.on_field or u.survivors) for u in battle.units.values()
    )


def _with_survivors_rolled(played: Played) -> AnyBattle:
    battle = played.last
    if isinstance(battle, GridBattle) or not awaits_survivors(battle):
        return battle
    table = LocationTable(battle, cast("Answerer", played.roll), force=True, quiet=True)
    roll_survivors(table, location_orders.RollSurvivors())
    return table.commit()


def _felled(played: Played) -> Counter[str]:
    """Count the enemy units that each piece broke or destroyed. One that broke and then died counts once."""
    sides = {
        key: unit.side for battle in (played.first, played.last) for key, unit in _units_of(battle).items()
    }
    sides |= {key: side for key, (side, _) in heroes_in(played.last).items()}
    fallen = {
        (step.doer, event.who.id)
        for step in played.steps
        for event in step.events
        if isinstance(event, _FELLINGS) and step.doer in sides and event.who.side != sides[step.doer]
    }
    return Counter(doer for doer, _ in fallen)


class _Books:
    """Follows the roster's troops through a battle's splits, merges and removals."""

    def __init__(self, first: AnyBattle, went_in: Force, library: Library) -> None:
        self._library, self._roster = library, {each.id: each for each in went_in.members}
        # For each unit that came of the roster: its troop, and what the battle first made of that.
        self._sources = {
            troop.id: (troop, troop_in(first, troop.id, library, troop))
            for troop in went_in.units
            if troop.id in _units_of(first)
        }
        self.members: dict[str, tuple[str, Member]] = {}
        self.split_from: dict[str, str] = {}
        self.merged_into: dict[str, str] = {}
        self.went_over: dict[str, Troop] = {}
        self.book = Definitions()

    def note(self, event: Event, step: PlayedStep) -> None:
        if isinstance(event, Split) and event.who.id in self._sources:
            troop, fielded = self._sources[event.who.id]
            self._sources[event.part.id] = troop.detached(), fielded.detached()
            self.split_from[event.part.id] = self.split_from.get(event.who.id, event.who.id)
        elif isinstance(event, Merged):
            for other in event.others:
                self._merge(other.id, event.who.id)
        elif isinstance(event, WentOver) and event.who.id in self._roster and event.who.id in self._sources:
            self.went_over[event.who.id] = self._troop(step.before(), event.who.id)
        elif isinstance(event, Removed) and (event.who.id in self._sources or event.who.id in self._roster):
            # What the GM takes off the field goes back to its army as it was then.
            self.enter(before := step.before(), [event.who.id])
            self.book |= definitions_in(before)

    def _merge(self, gone: str, taker: str) -> None:
        self.merged_into = {key: taker if into == gone else into for key, into in self.merged_into.items()}
        if gone in self._roster and self.split_from.pop(gone, None) is None:
            self.merged_into[gone] = taker
        if source := self._sources.pop(gone, None):
            troop, fielded = self._sources.get(taker, (replace(source[0], heads=()), source[1]))
            self._sources[taker] = replace(troop, heads=troop.heads + source[0].heads), fielded

    def enter(self, battle: AnyBattle, keys: Sequence[str]) -> None:
        """Enter these pieces as they are in that battle."""
        others: dict[str, tuple[str, Member]] = {**heroes_in(battle), **machines_in(battle)}
        for key in keys:
            if key in _units_of(battle):
                self.members[key] = _units_of(battle)[key].side, self._troop(battle, key)
            elif key in others:
                self.members[key] = others[key]

    def _troop(self, battle: AnyBattle, key: str) -> Troop:
        """Return the roster's troop with what the battle changed, and with those who sat the battle out."""
        if key not in self._sources:
            return troop_in(battle, key, self._library)
        troop, fielded = self._sources[key]
        now = troop_in(battle, key, self._library, troop)
        heads = joined((*(replace(each, fit=0) for each in troop.heads), *now.heads))
        changed: Troop = _with_changes(troop, fielded, now)
        # A common commander takes over from one who fell.
        return replace(changed, heads=heads, unorganized=changed.unorganized and troop.unorganized)


def _with_changes(original: Any, before: Any, after: Any) -> Any:
    """Return `original` with each field that differs between `before` and `after`, a card's fields too."""
    if before == after:
        return original
    if isinstance(original, Troop):
        names = (each.name for each in fields(Troop))
        return Troop(**{n: _with_changes(*(getattr(t, n) for t in (original, before, after))) for n in names})
    if not isinstance(original, Schema):
        return after
    was, now = given_keys(before), given_keys(after)
    kept = {key: value for key, value in given_keys(original).items() if key in now or key not in was}
    return type(original).model_construct(
        **kept | {k: v for k, v in now.items() if k not in was or was[k] != v}
    )
