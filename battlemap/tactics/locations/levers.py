"""The lever of a location battle, which is the number of units on each side."""

from collections.abc import Collection, Iterator
from functools import partial
from itertools import product
from math import log, sqrt

from battlemap.rules.armies.muster import shares
from battlemap.rules.core.gm.unit_names import UnitNamer
from battlemap.rules.core.names import counted, mid_sentence
from battlemap.rules.core.system import Json
from battlemap.rules.locations.model.book import ANY_RANGE
from battlemap.rules.locations.model.state import LocationBattle, Unit
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.scenario.writing import written_unit
from battlemap.tactics.levers import Change, Levers, Plan, Setting
from battlemap.tactics.locations.estimates import worth

# Each unit is moved by hand, so a side is given no more than this, unless it has them already.
_MOST_UNITS = 20
# A unit is divided into no more parts than this, each of at least so many heads.
_THINNEST, _FEWEST_HEADS = 3, 10
# A new unit has the figures of its model, but not its people.
_PERSONAL = ("player", "short_name", "picture", "notes")


class _Army:
    """One side's units, and the order in which it would gain or lose them."""

    def __init__(self, battle: LocationBattle, sides: Collection[str]) -> None:
        self._battle, table = battle, LocationTable(battle, quiet=True)
        self.units = [
            u for u in battle.everyone.values() if u.side in sides and (u.on_field or u.id in battle.reserves)
        ]
        self.name = mid_sentence(battle.sides[self.units[0].side].name) if self.units else ""
        self._worth = {unit.id: worth(table, unit) for unit in self.units}
        # Heads pass only between the units of one entry, which are of a size and have like ids.
        self._kinds: dict[object, list[Unit]] = {}
        for unit in self.units:
            if not (unit.boss or table.kind(unit).colossal or unit.range == ANY_RANGE):
                entry = unit.id.rstrip("-0123456789") if unit.count else ""
                size = unit.count + ((unit.type, entry, unit.count + 1) in self._kinds)
                self._kinds.setdefault((unit.type, entry, size), []).append(unit)
        self._gains, self._losses = list(self._to_gain()), list(self._to_lose())
        self.steps = range(-len(self._losses), len(self._gains) + 1)

    def _to_gain(self) -> Iterator[Unit]:
        """Yield the model of each new unit. The largest are divided first, and none into a mere handful."""
        sizes = {key: len(kind) for key, kind in self._kinds.items()}
        heads = {key: sum(unit.count for unit in kind) for key, kind in self._kinds.items()}

        def most(key: object) -> int:
            thinnest = _THINNEST * len(self._kinds[key])
            return min(thinnest, heads[key] // _FEWEST_HEADS) if heads[key] else thinnest

        for _ in range(_MOST_UNITS - len(self.units)):
            if not (roomy := [key for key in sizes if sizes[key] < most(key)]):
                return
            key = max(roomy, key=lambda each: (heads[each] or len(self._kinds[each])) / (sizes[each] + 1))
            yield self._kinds[key][sizes[key] % len(self._kinds[key])]
            sizes[key] += 1

    def _to_lose(self) -> Iterator[Unit]:
        """Yield the units that can be spared. One of each kind stays, and any that the story needs."""
        battle = self._battle
        needed = {pc.unit for pc in battle.party.values()} | {aim.unit for aim in battle.plot.objectives}
        needed |= {when.name for beat in battle.story.beats.values() for when in beat.when}
        left = [list(kind) for kind in self._kinds.values()]
        while spare := [(k, u) for k in left for u in k if k[1:] and not u.player and u.id not in needed]:
            kind, unit = max(reversed(spare), key=lambda each: len(each[0]))
            kind.remove(unit)
            yield unit

    def is_furthest(self, step: int) -> bool:
        return step in (self.steps[0], self.steps[-1])

    def worth(self, step: int) -> float:
        changed = sum(
            self._worth[unit.id] for unit in (self._gains if step > 0 else self._losses)[: abs(step)]
        )
        return sum(self._worth.values()) + (changed if step > 0 else -changed)

    def orders(self, step: int) -> Iterator[Json]:
        """Yield the orders that give it so many more units, or fewer, with its heads shared out anew."""
        models, gone = self._gains[: max(0, step)], self._losses[: max(0, -step)]
        if gone:
            yield {"do": "remove", "units": [unit.id for unit in gone]}
        names = UnitNamer(unit.name for unit in self._battle.everyone.values())
        for kind in self._kinds.values():
            kept, added = [u for u in kind if u not in gone], [u for u in models if u in kind]
            if len(kept) + len(added) == len(kind):
                continue
            heads = shares(sum(unit.count for unit in kind), len(kept) + len(added))
            for unit, count in zip(kept, heads, strict=False):
                if count != unit.count:
                    yield {"do": "edit", "unit": unit.id, "count": count}
            if added:
                copies = [self._copy(*each, names) for each in zip(added, heads[len(kept) :], strict=True)]
                yield {"do": "deploy", "units": copies}

    def _copy(self, model: Unit, heads: int, names: UnitNamer) -> Json:
        entry = {k: v for k, v in written_unit(self._battle, model).items() if k not in _PERSONAL}
        entry["name"] = names.another(model.short_name, model.type)
        return entry | ({"count": heads} if heads else {})


class LocationLevers(Levers):
    def __init__(self, battle: LocationBattle, helped: Collection[str]) -> None:
        super().__init__(battle, helped)
        self.ours, self.theirs = _Army(battle, helped), _Army(battle, battle.sides.keys() - helped)
        self._size = len(self.ours.units) + len(self.theirs.units)

    @property
    def effort(self) -> float:
        return self._size / 100 if self.ours.units and self.theirs.units else 0

    def settings(self, plan: Plan) -> Iterator[Setting]:
        for ours, theirs in product(self.ours.steps, self.theirs.steps):
            # The battle keeps about its size, until one side can change no more.
            at_an_end = self.ours.is_furthest(ours) or self.theirs.is_furthest(theirs)
            if ours * theirs <= 0 and (abs(ours + theirs) <= 3 or at_an_end):
                lean = sqrt(self._size) * log(self.ours.worth(ours) / self.theirs.worth(theirs))
                strain = abs(ours) + abs(theirs) + abs(ours + theirs) / 2 or -1
                yield Setting(lean, strain, partial(self._change, ours, theirs))

    def _change(self, ours: int, theirs: int) -> Change:
        said = [
            f"{counted(len(army.units) + step, 'unit')} for {army.name} in place of {len(army.units)}"
            for army, step in ((self.ours, ours), (self.theirs, theirs))
            if step
        ]
        words = f"The troops form {', and '.join(said)}." if said else ""
        return Change(words, [*self.ours.orders(ours), *self.theirs.orders(theirs)])
