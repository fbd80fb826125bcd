"""Changing a unit's head count, and splitting and merging units. Each keeps its share of losses."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from math import floor
from operator import or_
from typing import Annotated

from pydantic import Field

from battlemap.rules.core.errors import BadInput, Refusal, require_at_most
from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.gm.unit_names import UnitNamer
from battlemap.rules.core.names import Namer
from battlemap.rules.core.schema import Order, Whole
from battlemap.rules.grid import orders
from battlemap.rules.grid.combat.survivors import counted_as, heads_left
from battlemap.rules.grid.effects.foe import require_not_called_out
from battlemap.rules.grid.fitting import fitted_card
from battlemap.rules.grid.gm import unit_edits
from battlemap.rules.grid.gm.events import Merged, Recounted, Split
from battlemap.rules.grid.heroes import riding
from battlemap.rules.grid.model.interlude import FoeKind
from battlemap.rules.grid.model.state import MOST_UNITS
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import (
    MOST_SPACE,
    Card,
    Creature,
    Group,
    card_of,
    is_rated,
    rating_of,
    space_of,
)
from battlemap.rules.grid.movement.room import Room
from battlemap.rules.grid.siege import crews
from battlemap.rules.grid.turns import rounds

Heads = Annotated[Whole, Field(ge=1, le=100_000)]


class Recount(orders.UnitOrder, do="recount"):
    """Changes a unit's heads at full strength to `count`. Mounts change along with their riders."""

    count: Heads


class SplitUnit(orders.UnitOrder, do="split"):
    """Splits off `count` heads, or else half. Of a unit with no creatures, `count` is BR."""

    count: Heads | None = None


class Merge(Order, do="merge"):
    """Merges units into the first of them."""

    units: orders.Names


def heads_of(card: Card) -> int:
    return sum(group.count for group in card.groups if not group.mount) or sum(g.count for g in card.groups)


def _part(card: Card, heads: int) -> list[Group]:
    """Return groups of so many of the card's heads, with each kind of creature in its proportion."""
    whole, running, part = heads_of(card), {False: 0, True: 0}, []
    for group in card.groups:
        before, running[group.mount] = running[group.mount], running[group.mount] + group.count
        part.append(replace(group, count=running[group.mount] * heads // whole - before * heads // whole))
    return part


def _made_of(table: GridTable, unit: Unit, groups: Sequence[Group], share: Fraction) -> Unit:
    """Return the unit with these creatures. A BR that was typed or fitted changes by `share`."""
    card, scale, groups = unit.card, table.battle.house_rules.scale, [each for each in groups if each.count]
    book = rating_of(groups, scale) if is_rated(card.unfitted, scale) else max(1, round(card.book * share))
    br = max(1, round(card.br * share)) if card.book_br else book
    if groups and card.groups:
        was, now = card_of("", card.groups, card.br), card_of("", groups, card.br)
        # A figure follows the creatures unless the GM has typed over it.
        untouched = (key for key in Card.__dataclass_fields__ if getattr(card, key) == getattr(was, key))
        card = replace(card, **{key: getattr(now, key) for key in untouched})
    card = replace(card, groups=tuple(groups), book_br=card.book_br and book)
    return replace(unit, card=card, head_count=None).rerated(br)


def _sharing(unit: Unit, one: Unit, other: Unit) -> tuple[Unit, Unit]:
    """Return a unit's two parts with its exact strength between them. The smaller has a round figure."""
    if one.card.br > other.card.br:
        return _sharing(unit, other, one)[::-1]
    share = unit.exact_br / unit.card.br
    both, exact = share * (one.card.br + other.card.br), Fraction(one.br - one.raised)
    if monster := one.card.great_monster:
        a_point = Fraction(one.card.br, monster.hit_points)
        exact = floor(exact / a_point) * a_point
    exact = max(exact, both - other.card.br) if exact < both else share * one.card.br
    return one.with_exact_br(exact), other.with_exact_br(both - exact)


def _require_space(table: GridTable, unit: Unit) -> None:
    if unit.machine:
        machine = table.machine(unit.machine)
        spare = MOST_SPACE - space_of(unit.card.groups) - crews.space_taken(table, machine)
        table.require(spare >= 0, f"{unit.name} would have no space left for {machine.name}")


def recount(table: GridTable, order: Recount) -> None:
    unit = table.find(order.unit)
    if not (before := heads_of(unit.card)):
        raise BadInput(f"{unit.name} has no creatures to count. Edit its BR")
    if order.count != before:
        unit = _made_of(table, unit, _part(unit.card, order.count), Fraction(order.count, before))
        if unit.card.book_br and table.battle.measures:
            summoned = unit.id in table.battle.summoned
            unit = unit.rerated(fitted_card(table.battle, unit.side, unit.card, summoned=summoned).br)
        _require_space(table, unit)
        table.put(unit)
        table.record(Recounted(table.who(unit), before, order.count))


def split(table: GridTable, order: SplitUnit) -> None:
    unit, battle = table.find(order.unit), table.battle
    whole = (heads_of(unit.card) or unit.card.br) if unit.br else 0
    if not 0 < (leaving := order.count or whole // 2) < whole:
        raise BadInput(f"{unit.name} has {whole:,}, and each part needs some")
    require_at_most(MOST_UNITS, len(battle.units) + 1, "units")
    part = _part(unit.card, leaving)
    rest, going, staying = [], [], []
    for group, gone, now in zip(unit.card.groups, part, heads_left(unit, battle.house_rules), strict=True):
        rest.append(replace(group, count=group.count - gone.count))
        up, alive = now.standing * gone.count // group.count, now.total * gone.count // group.count
        if gone.count:
            going.append((up, alive - up))
        if gone.count < group.count:
            staying.append((now.standing - up, now.escaped - alive + up))
    share = Fraction(leaving, whole)
    left, new = _sharing(unit, _made_of(table, unit, rest, 1 - share), _made_of(table, unit, part, share))
    left, new = counted_as(left, staying), counted_as(new, going)
    if not (at := Room(battle, unit.side, unit.at).take(unit.at)):
        raise Refusal(f"There is no room beside {unit.name}", final=True)
    namer = Namer(battle.piece_ids())
    names = UnitNamer(name for each in battle.units.values() for name in (each.name, each.short_name))
    kind = " ".join(group.creature.name for group in unit.card.groups)
    card = replace(new.card, name=names.another(unit.short_name, kind), short_name="")
    new = replace(
        new, id=namer.id_for(unit.id), card=card, at=at, commander="", leader=None, machine=None, player=""
    )
    table.put(left)
    rounds.join_order(table, replace(new, guarding=False, flanked=False, amid=None, cloak=None))
    crews.mend_cloak(table, new.id)
    # Splitting frees neither part from what holds it.
    table.conditions += tuple(replace(c, on=new.id) for c in table.conditions if c.on == unit.id and c.status)
    # Splitting gains it no turn.
    table.change(new.id, last_round=max(unit.last_round, table[new.id].last_round))
    table.record(Split(table.who(left), table.who(table[new.id]), leaving))


def merge(table: GridTable, order: Merge) -> None:
    first, *others = units = list({unit.id: unit for unit in map(table.find, order.units)}.values())
    if not others:
        raise BadInput("name two units or more to merge")
    if len({unit.side for unit in units}) > 1 or len({bool(unit.card.groups) for unit in units}) > 1:
        raise Refusal("Only units of one side can merge, and all with creatures or all without", final=True)
    if table.battle.summoned.intersection(unit.id for unit in units):
        raise Refusal("A unit that was summoned cannot merge", final=True)
    if not all(unit.br for unit in units):
        raise Refusal("A unit that is destroyed cannot merge", final=True)
    for unit in others:
        require_not_called_out(table, unit, *FoeKind)
    counts, standing, escaped = (Counter[tuple[Creature, bool]]() for _ in range(3))
    for unit in units:
        for group, now in zip(unit.card.groups, heads_left(unit, table.battle.house_rules), strict=True):
            counts[kind := (group.creature, group.mount)] += group.count
            standing[kind] += now.standing
            escaped[kind] += now.escaped
    groups = [Group(creature, count, mount) for (creature, mount), count in counts.items()]
    if (space := space_of(groups)) > MOST_SPACE:
        raise Refusal(f"Together they take {space:,} space, and a unit has {MOST_SPACE}", final=True)
    whole = sum(unit.card.br for unit in units)
    totals = {key: sum(getattr(unit, key) for unit in units) for key in ("br", "raised", "fatal")}
    lost_for = tuple((side, lost / whole) for unit in units for side, lost in unit.losses_elsewhere().items())
    first = replace(first, lost_for=lost_for, burned=any(unit.burned for unit in units))
    cast = reduce(or_, (Counter(unit.cast) for unit in units))
    first = replace(first, cast=tuple(cast.elements()))
    book = Fraction(sum(unit.card.book for unit in units), first.card.book)
    made = _made_of(table, replace(first, card=first.card.unfitted), groups, book)
    if any(unit.card.book_br for unit in units):
        made = replace(made, card=replace(made.card, br=whole, book_br=made.card.br))
    merged = evolve(made, {"card": replace(made.card, br=whole), **totals}).rerated(made.card.br)
    merged = merged.with_exact_br(Fraction(made.card.br, whole) * sum(unit.exact_br for unit in units))
    merged = counted_as(merged, [(standing[kind], escaped[kind]) for kind in counts])
    _require_space(table, merged)
    table.record(Merged(table.who(first), tuple(map(table.who, others))))
    table.put(merged)
    for hero in [hero for unit in others for hero in table.riders(unit.id)]:
        riding.mount(table, hero.id, first.id)
    table.amend()
    unit_edits.remove(table, orders.Remove(units=tuple(unit.id for unit in others)), recorded=False)
