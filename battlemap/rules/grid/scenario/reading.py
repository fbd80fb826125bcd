"""A grid scenario, and the battle that it sets up."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from battlemap.rules.core.errors import BadInput, in_entry, require_at_most, within
from battlemap.rules.core.names import find, fold
from battlemap.rules.core.pictures import with_portraits
from battlemap.rules.core.schema import Name, Prose
from battlemap.rules.core.sides import (
    MOST_SIDES,
    Alliances,
    Roller,
    Side,
    SideEntry,
    declare_sides,
    find_side,
    merge_alliances,
    rollers_of,
    with_sides,
)
from battlemap.rules.core.story.beats import note_plot
from battlemap.rules.core.story.specs import ObjectiveEntry, WithStory
from battlemap.rules.grid.definitions.spell import MOST_SPELLS, Spell
from battlemap.rules.grid.definitions.spellbook import Entry, learn_those_known
from battlemap.rules.grid.definitions.uses import AbilityBook, AbilityGiver, WrittenAbilities
from battlemap.rules.grid.derived.figures import initiative
from battlemap.rules.grid.model.condition import MOST_AREAS, Condition
from battlemap.rules.grid.model.geometry import HALF, spot
from battlemap.rules.grid.model.hero import MOST_HEROES, Hero
from battlemap.rules.grid.model.house_rules import HouseRules
from battlemap.rules.grid.model.machine import MOST_MACHINES, Machine
from battlemap.rules.grid.model.markers import MOST_MARKERS
from battlemap.rules.grid.model.measure import Measure
from battlemap.rules.grid.model.state import MOST_UNITS, GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.movement.paths import obstacle
from battlemap.rules.grid.scenario.condition_specs import ConditionEntry
from battlemap.rules.grid.scenario.enrolling import enrol, put_marker
from battlemap.rules.grid.scenario.hero_specs import HeroEntry
from battlemap.rules.grid.scenario.machine_specs import (
    MachineEntry,
    MarkerEntry,
    clashing_wall,
    require_on_field,
    seat_guard,
)
from battlemap.rules.grid.scenario.terrain_specs import (
    MOST_LABELS,
    LabelEntry,
    MapEntry,
    TerrainEntry,
    lay_out,
)
from battlemap.rules.grid.scenario.unit_specs import MeasureEntry, UnitEntry
from battlemap.rules.grid.siege.crews import mend_cloak
from battlemap.rules.grid.turns.story import STORY


class GridScenario(WithStory):
    mode: str = "grid"
    name: Name = "A grid battle"
    description: Prose = ""
    map: MapEntry = Field(default_factory=MapEntry)
    house_rules: HouseRules = Field(default_factory=HouseRules)
    terrain: Annotated[tuple[TerrainEntry, ...], Field(max_length=20_000)] = ()
    labels: Annotated[tuple[LabelEntry, ...], Field(max_length=MOST_LABELS)] = ()
    sides: Annotated[tuple[SideEntry, ...], Field(max_length=MOST_SIDES)] = ()
    alliances: Alliances = ()
    players: dict[Name, Roller] = Field(default_factory=dict)
    gm_dice: Roller = Roller.APP
    units: Annotated[tuple[UnitEntry, ...], Field(max_length=MOST_UNITS)] = ()
    machines: Annotated[tuple[MachineEntry, ...], Field(max_length=MOST_MACHINES)] = ()
    markers: Annotated[tuple[MarkerEntry, ...], Field(max_length=MOST_MARKERS)] = ()
    abilities: WrittenAbilities = ()
    objective: ObjectiveEntry | None = None
    heroes: Annotated[tuple[HeroEntry, ...], Field(max_length=MOST_HEROES)] = ()
    spells: Annotated[tuple[Spell, ...], Field(max_length=MOST_SPELLS)] = ()
    conditions: Annotated[tuple[ConditionEntry, ...], Field(max_length=MOST_UNITS)] = ()
    measures: dict[Name, MeasureEntry] = Field(default_factory=dict)

    def battle(self) -> GridBattle:
        declared = declare_sides(self.sides)
        # A unit may give a declared side's name for its id; that must not found a new, hostile side.
        names = {fold(side.name) for side in declared if side.name}
        named = (each.side for kind in (self.units, self.machines, self.heroes) for each in kind)
        implied = (SideEntry(id=side) for side in named if side and fold(side) not in names)
        sides = with_sides({}, [*declared, *implied])
        giver, taken = AbilityGiver(AbilityBook(_by_id("abilities", self.abilities))), set[str]()
        units, commanders = self._muster(sides, giver, taken)
        machines = self._build(sides, giver, taken)
        sheet = self.map.sized()
        players = [unit.player for unit in self.units] + [hero.player or "" for hero in self.heroes]
        with within("measures"):
            measures = {find_side(k, sides): Measure(**dict(m)) for k, m in self.measures.items()}
        battle = GridBattle(
            name=self.name,
            field=lay_out(sheet, self.terrain, self.labels),
            sides=sides,
            units=units,
            order=tuple(units),
            house_rules=self.house_rules,
            description=self.description,
            alliances=merge_alliances(self.alliances, sides),
            players=rollers_of(self.players, players),
            gm_dice=self.gm_dice,
            book=giver.book,
            machines=machines,
            characters=commanders,
            measures=measures,
            conditions=tuple(each for unit in self.units for each in unit.conditions()),
            image=sheet.image,
            frame=sheet.frame,
            spells=learn_those_known(
                _by_id("spells", self.spells), (n for u in self.units for n in u.spell_names)
            ),
            portraits=with_portraits({}, (each for unit in self.units for each in unit.pictures)),
        )
        table = GridTable(battle)
        self._link(table, taken)
        for number, hero in enumerate(self.heroes, start=1):
            with in_entry("heroes", number, hero.id):
                _claim(taken, hero.id)
                enrol(table, hero)
        table.amend(conditions=(*table.conditions, *self._conditions(table.commit())))
        scores = {key: (initiative(table, table[key]), 1) for key in units}
        scores |= {key: (hero.initiative, 0) for key, hero in table.heroes.items()}
        table.amend(order=tuple(sorted(scores, key=scores.__getitem__, reverse=True)))
        _require_room(table, {each.id for kind in (self.units, self.machines) for each in kind if each.force})
        return table.battle

    def _conditions(self, battle: GridBattle) -> Iterator[Condition]:
        require_at_most(MOST_AREAS, sum(bool(each.area) for each in self.conditions), "lasting areas")
        for number, entry in enumerate(self.conditions, start=1):
            with in_entry("conditions", number, entry.name):
                yield entry.condition(battle)

    def _muster(
        self, sides: Mapping[str, Side], giver: AbilityGiver, taken: set[str]
    ) -> tuple[dict[str, Unit], dict[str, Hero]]:
        """Return the units and their commanders."""
        units, commanders = dict[str, Unit](), dict[str, Hero]()
        for number, entry in enumerate(self.units, start=1):
            with in_entry("units", number, entry.id):
                _claim(taken, entry.id)
                unit = entry.unit(find_side(entry.side, sides), giver, self.house_rules.scale)
                units[entry.id] = entry.commanded(unit, giver, commanders)
        return units, commanders

    def _build(self, sides: Mapping[str, Side], giver: AbilityGiver, taken: set[str]) -> dict[str, Machine]:
        machines: dict[str, Machine] = {}
        guards = {fold(unit.id): unit.side for unit in self.units}
        for number, entry in enumerate(self.machines, start=1):
            with in_entry("machines", number, entry.id):
                side = entry.side or guards.get(fold(entry.guard or ""))
                for machine in entry.machines(
                    find_side(side, sides) if side else "", giver, machines.values()
                ):
                    _claim(taken, machine.id)
                    machines[machine.id] = machine
                require_at_most(MOST_MACHINES, len(machines), "machines and wall sections")
        return machines

    def _link(self, table: GridTable, taken: set[str]) -> None:
        """Resolve each name of another piece, now that all of them are there, and add the markers."""
        for number, unit in enumerate(table.battle.units.values(), start=1):
            with in_entry("units", number, unit.id):
                if (found := linked(table, unit)) is not unit:
                    table.put(found)
            mend_cloak(table, unit.id)
        for number, entry in enumerate(self.machines, start=1):
            if entry.guard:
                with in_entry("machines", number, entry.id):
                    seat_guard(table, table.machines[entry.id], entry.guard, force=entry.force)
        for number, marked in enumerate(self.markers, start=1):
            with in_entry("markers", number, marked.id):
                _claim(taken, marked.id)
                put_marker(table, marked.marker(table))
        table.amend()
        if self.objective:
            with within("objective"):
                note_plot(table, objectives=(self.objective.among(STORY.names(table.commit()), main=True),))


def _by_id(key: str, entries: Sequence[Entry]) -> dict[str, Entry]:
    taken: set[str] = set()
    for number, entry in enumerate(entries, start=1):
        with in_entry(key, number, entry.name):
            _claim(taken, entry.name)
    return {entry.id: entry for entry in entries}


def _claim(taken: set[str], key: str) -> None:
    if fold(key) in taken:
        raise BadInput("an earlier entry has that id")
    taken.add(fold(key))


def linked(table: GridTable, unit: Unit, *, ritual: bool = True) -> Unit:
    """Return the unit with the pieces that it names given by their ids."""
    if ritual and unit.card.bound_to:
        holder = find(unit.card.bound_to, {*table.battle.units, unit.id}, "unit")
        unit = replace(unit, card=replace(unit.card, bound_to=holder))
    if unit.stance and unit.stance.target:
        unit = replace(unit, stance=replace(unit.stance, target=table.find_piece(unit.stance.target).id))
    return unit


def _require_room(table: GridTable, forced: set[str]) -> None:
    battle, field = table.battle, table.battle.field
    for machine in [machine for machine in battle.machines.values() if machine.wall or not machine.guard]:
        require_on_field(table, f'machines: "{machine.id}"', machine.box[:2], machine.box[2:])
        if machine.id not in forced and (other := clashing_wall(table, machine)):
            raise BadInput(f'machines: "{machine.id}" overlaps "{other.id}". A section covers 5×1 squares')
    for number, unit in enumerate(battle.units.values(), start=1):
        place = f'units #{number} ("{unit.id}"), at {spot(unit.at)}'
        if not field.holds(unit.at):
            last = spot((field.width - HALF - 1, field.height - HALF - 1))
            raise BadInput(
                f"{place}: off the map. A unit covers 5×5 squares, so its centre goes from 2, 2 to {last}"
            )
        if unit.on_field and unit.id not in forced and (reason := obstacle(table, unit, unit.at)):
            raise BadInput(f"{place}: {reason}. A unit covers 5×5 squares")
