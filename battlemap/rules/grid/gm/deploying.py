"""Preparing the armies: many pieces brought on, or rearranged, in one step."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from battlemap.rules.core.common_events import Added, Removed
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.events import Who
from battlemap.rules.core.gm.unit_names import UnitNamer
from battlemap.rules.core.names import Namer, few, find, fold
from battlemap.rules.core.schema import Name, OneOrMore, Order, Whole
from battlemap.rules.core.sides import MOST_SIDES, SideEntry, find_side, with_sides
from battlemap.rules.grid import orders
from battlemap.rules.grid.definitions.spell import MOST_SPELLS, Spell
from battlemap.rules.grid.definitions.spellbook import learn
from battlemap.rules.grid.definitions.uses import WrittenAbilities
from battlemap.rules.grid.gm import machine_edits, unit_edits
from battlemap.rules.grid.gm.events import Arranged
from battlemap.rules.grid.model.geometry import Square
from battlemap.rules.grid.model.hero import MOST_HEROES, Hero
from battlemap.rules.grid.model.machine import MOST_MACHINES
from battlemap.rules.grid.model.state import MOST_UNITS
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status, Unit
from battlemap.rules.grid.scenario.enrolling import enrol, put_marker
from battlemap.rules.grid.scenario.hero_specs import HeroEntry
from battlemap.rules.grid.scenario.machine_specs import MachineEntry, clashing_wall, require_on_field
from battlemap.rules.grid.scenario.reading import linked
from battlemap.rules.grid.scenario.unit_specs import SquareEntry, UnitEntry
from battlemap.rules.grid.siege import crews
from battlemap.rules.grid.turns import rounds


class Deploy(Order, do="deploy"):
    """Brings on many pieces. Taken ids and names get a number; known sides and abilities stay as they are."""

    units: Annotated[tuple[UnitEntry, ...], Field(max_length=MOST_UNITS)] = ()
    machines: Annotated[tuple[MachineEntry, ...], Field(max_length=MOST_MACHINES)] = ()
    sides: Annotated[tuple[SideEntry, ...], Field(max_length=MOST_SIDES)] = ()
    abilities: WrittenAbilities = ()
    heroes: Annotated[tuple[HeroEntry, ...], Field(max_length=MOST_HEROES)] = ()
    spells: Annotated[tuple[Spell, ...], Field(max_length=MOST_SPELLS)] = ()
    # Pieces that make way, as a section of wall does for a gate.
    instead_of: Annotated[tuple[Name, ...], OneOrMore, Field(max_length=MOST_UNITS)] = ()


class Arrange(Order, do="arrange"):
    """Moves, turns or changes many pieces together, so that they are never in each other's way."""

    pieces: orders.Names
    by: SquareEntry = (0, 0)
    # Quarter turns clockwise.
    turn: Annotated[Whole, Field(ge=-3, le=3)] = 0
    side: Name | None = None
    hidden: bool | None = None
    reserve: bool | None = None
    # 0 is at the GM's word.
    arrives: Annotated[Whole, Field(ge=0, le=10_000)] = 0
    # Whether the players know of those that are in reserve.
    announced: bool | None = None


class RemoveSide(Order, do="remove-side"):
    side: Name


def _renamed(table: GridTable, order: Deploy) -> tuple[list[UnitEntry], list[MachineEntry], list[HeroEntry]]:
    """Return the order's entries with ids and names that are free, and still naming each other."""
    battle, ids = table.battle, dict[str, str]()
    # A line of sections has its id with a number after it.
    taken = [*battle.piece_ids(), *(key.rpartition("-")[0] for key in battle.machines)]
    names = {each.name for kind in (battle.units, battle.machines, battle.heroes) for each in kind.values()}
    namer, made = Namer(taken, names), UnitNamer(names)
    entries: list[UnitEntry | MachineEntry] = [*order.units, *order.machines]
    for entry in entries:
        if fold(entry.id) in ids:
            raise BadInput(f'"{entry.id}" is given twice')
        ids[fold(entry.id)] = namer.id_for(entry.id)

    def own(entry: UnitEntry | MachineEntry) -> dict[str, object]:
        keys: dict[str, object] = {"id": ids[fold(entry.id)]}
        if getattr(entry, "sections", 1) == 1:
            keys["name"] = namer.name_for(made.for_a_copy(entry.name or entry.id))
        for link in ("guard", "bound_to"):
            if name := getattr(entry, link, None):
                keys[link] = ids.get(fold(name), name)
        stance = getattr(entry, "stance", None)
        if stance and stance.target:
            keys["stance"] = stance.model_copy(update={"target": ids.get(fold(stance.target), stance.target)})
        return keys

    def with_the_army(hero: HeroEntry) -> HeroEntry:
        led = tuple(ids.get(fold(name), name) for name in hero.away_from or ())
        unit = hero.unit and ids.get(fold(hero.unit), hero.unit)
        keys = {"id": namer.id_for(hero.id), "name": namer.name_for(hero.name or hero.id)}
        return hero.model_copy(update=keys | {"unit": unit, "away_from": led})

    # There is only one of each player's character.
    pcs = {(fold(hero.name), fold(hero.player)) for hero in battle.heroes.values() if hero.player}
    return (
        [entry.model_copy(update=own(entry)) for entry in order.units],
        [entry.model_copy(update=own(entry)) for entry in order.machines],
        [with_the_army(h) for h in order.heroes if (fold(h.name or h.id), fold(h.player or "")) not in pcs],
    )


def deploy(table: GridTable, order: Deploy) -> None:
    """Bring the pieces on, and log them as one edit, since the GM may be about to hide them."""
    if order.instead_of:
        unit_edits.remove(table, orders.Remove(units=order.instead_of), recorded=False)
    book, known = table.battle.book, table.battle.sides
    for ability in order.abilities:
        book = book if ability.id in book.abilities else book.learn(ability)
    spells = learn(table.battle.spells, [each for each in order.spells if each.id not in table.battle.spells])
    table.amend(book=book, spells=spells, sides=with_sides(known, order.sides))
    units, machines, heroes = _renamed(table, order)
    unit_edits.enlist(table, [entry.model_copy(update={"bound_to": None, "stance": None}) for entry in units])
    for machine in machines:
        machine_edits.add(table, orders.AddMachine.model_construct(machine=machine), recorded=False)
    for entry in (each for each in units if each.bound_to or each.stance):
        unit = table[entry.id]
        card = replace(unit.card, bound_to=entry.bound_to or "")
        stance = entry.stance.stance() if entry.stance else None
        table.put(linked(table, replace(unit, card=card, stance=stance)))
    added = [side.who for key, side in table.battle.sides.items() if key not in known]
    added += [table.who(table[unit.id]) for unit in units]
    added += [Who(each.id, each.name or each.id) for each in machines]
    added += [table.who(enrol(table, hero)) for hero in heroes]
    if added:
        table.record(Added(tuple(added)))


def _shifted(square: Square, by: Square) -> Square:
    return square[0] + by[0], square[1] + by[1]


def _rearranged(unit: Unit, order: Arrange, side: str | None) -> Unit:
    unit = replace(
        unit,
        at=_shifted(unit.at, order.by),
        facing=unit.facing.turned(order.turn),
        side=side or unit.side,
        hidden=unit.hidden if order.hidden is None else order.hidden,
    )
    waited = unit.status is Status.RESERVE
    announced = waited and unit.announced if order.announced is None else order.announced
    if order.reserve and unit.br:
        waiting = replace(unit, status=Status.RESERVE, arrives=order.arrives or None, guarding=False)
        return replace(waiting, announced=announced, unheard_of=False)
    if order.reserve is False and waited:
        return replace(unit, status=Status.FIGHTING, arrives=None, announced=False)
    return replace(unit, announced=announced) if waited else unit


def _moved_hero(hero: Hero, order: Arrange, side: str | None) -> Hero:
    waits = hero.reserve if order.reserve is None else order.reserve
    arrives = hero.arrives if order.reserve is None else (waits and order.arrives) or None
    announced = waits and (hero.announced if order.announced is None else order.announced)
    moved = replace(hero, at=_shifted(hero.at, order.by), side=side or hero.side)
    return replace(moved, reserve=waits, arrives=arrives, announced=announced)


def _require_room(table: GridTable, units: Iterable[str], machines: Sequence[str]) -> None:
    """Refuse if a piece that has moved, or a unit that a wall has come to, has no room."""
    units = dict.fromkeys(units)
    for machine in map(table.machine, machines):
        require_on_field(table, machine.name, machine.box[:2], machine.box[2:])
        if other := machine.on_field and clashing_wall(table, machine):
            table.refuse(f"{machine.name} would overlap {other.name}")
        units |= {unit.id: None for unit in table.near(machine.at, 4) if machine.blocks}
    for unit in map(table.__getitem__, units):
        unit_edits.require_room(table, unit, unit.at)


def arrange(table: GridTable, order: Arrange) -> None:
    before = table.commit()
    known = before.piece_ids()
    keys = dict.fromkeys(find(name, known, "unit, machine or marker") for name in order.pieces)
    # A manned machine goes with its guard unit.
    keys |= {m.guard: None for m in before.machines.values() if m.id in keys and m.guard and not m.wall}
    side = find_side(order.side, before.sides) if order.side else None
    units = {key: _rearranged(unit, order, side) for key, unit in before.units.items() if key in keys}
    machines = {
        key: replace(m, at=_shifted(m.at, order.by), facing=m.facing.turned(order.turn), side=side or m.side)
        for key, m in before.machines.items()
        if key in keys and (m.wall or not m.guard)
    }
    markers = [marker for key, marker in before.markers.items() if key in keys and not marker.unit]
    heroes = {k: _moved_hero(h, order, side) for k, h in before.heroes.items() if k in keys and not h.unit}
    table.amend(
        units=before.units | units,
        machines=before.machines | machines,
        characters=before.characters | heroes,
    )
    for marker in markers:
        require_on_field(table, marker.name, at := _shifted(marker.at, order.by))
        put_marker(table, replace(marker, at=at))
    if table.commit() == before:
        table.lay_over(before)
        return
    for hero in heroes.values():
        require_on_field(table, hero.name, hero.at)
    placed = order.by != (0, 0) or side or order.reserve is False
    _require_room(table, units if placed else (), list(machines) if placed or order.turn else ())
    for key in {*units, *(machine.guard for machine in machines.values() if machine.guard)}:
        crews.leave_wall(table, key)
    pieces = [table.who(table.bearer(key)) for key in (*units, *machines, *heroes)]
    pieces += map(table.marker_who, markers)
    asked = order.model_dump(include={"by", "turn", "hidden", "reserve", "arrives", "announced"})
    table.record(Arranged(tuple(pieces), side=side, **asked))
    _mend_turn(table, units, order.by)


def _mend_turn(table: GridTable, units: dict[str, Unit], by: Square) -> None:
    """Keep the turn right after the active unit is moved or withdrawn, or the first unit comes on."""
    turn = table.turn
    if turn.active in units and turn.began_at:
        # Putting a unit right is not a move, so it must not count as circling a target.
        table.note_turn(turn.active, began_at=_shifted(turn.began_at, by))
    withdrawn = turn.active in units and table[turn.active].status is Status.RESERVE
    if withdrawn or (turn.round and not turn.active and any(unit.on_field for unit in units.values())):
        rounds.next_turn(table)


def remove_side(table: GridTable, order: RemoveSide) -> None:
    battle = table.battle
    side = battle.sides[find_side(order.side, battle.sides)]
    if len(battle.sides) == 1:
        raise Refusal("A battle needs a side", final=True)
    everything = map(table.bearer, (*battle.units, *battle.machines, *battle.heroes))
    if names := {piece.id: piece.name for piece in everything if piece.side == side.id}:
        table.refuse(f"{side.name} still has {few(list(names.values()), 'pieces')}")
        unit_edits.remove(table, orders.Remove.model_construct(units=tuple(names)))
    battle = table.commit()
    alliances = (tuple(each for each in allies if each != side.id) for allies in battle.alliances)
    table.amend(
        sides={key: each for key, each in battle.sides.items() if key != side.id},
        measures={key: each for key, each in battle.measures.items() if key != side.id},
        alliances=tuple(allies for allies in alliances if len(allies) > 1),
        # A manned machine still bears the side that it had before its guard unit changed sides.
        machines={key: table.machine(key) for key in battle.machines},
        characters=battle.characters | {key: table.hero(key) for key in battle.heroes},
        verdict=None if battle.verdict and battle.verdict.winner == side.id else battle.verdict,
    )
    table.record(Removed(Who(side.id, side.name)))
