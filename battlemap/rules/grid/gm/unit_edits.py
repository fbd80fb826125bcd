"""The GM's edits to units. They are logged, and set off no checks."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from fractions import Fraction

from battlemap.rules.core.common_events import Edited, Removed, WentOver
from battlemap.rules.core.errors import BadInput, Refusal, require_at_most
from battlemap.rules.core.events import changes_between
from battlemap.rules.core.gm.preparing import side_named
from battlemap.rules.core.modifiers import Modifier, total
from battlemap.rules.core.names import find, fold
from battlemap.rules.core.pictures import with_portraits
from battlemap.rules.grid import orders
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.combat import ambush
from battlemap.rules.grid.conditions.clock import end_concentration
from battlemap.rules.grid.definitions.spellbook import learn_those_known
from battlemap.rules.grid.definitions.uses import AbilityGiver
from battlemap.rules.grid.definitions.vocabulary import Holder, Stat, When
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.derived.modifiers import modifiers_on
from battlemap.rules.grid.effects import laying
from battlemap.rules.grid.fitting import newcomers
from battlemap.rules.grid.gm.events import Joined, Placed, StanceSet
from battlemap.rules.grid.gm.ties import forget
from battlemap.rules.grid.heroes import riding
from battlemap.rules.grid.model import traits
from battlemap.rules.grid.model.condition import named_modifier
from battlemap.rules.grid.model.geometry import Square
from battlemap.rules.grid.model.state import MOST_UNITS
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status, Unit
from battlemap.rules.grid.movement.paths import obstacle, require_on_map
from battlemap.rules.grid.scenario.reading import linked
from battlemap.rules.grid.scenario.unit_specs import TYPED_OVER, UnitEntry
from battlemap.rules.grid.siege import crews
from battlemap.rules.grid.turns import rounds

_UNIT_KEYS = ("morale", "facing", "last_line", "guarding", "player", "hidden")


def edit(table: GridTable, order: orders.Edit) -> None:
    before = table.find(order.unit)
    was = _figures(table, before)
    unit = _edited(table, before, order)
    if not unit.fighting and unit.status is not Status.RESERVE:
        crews.release(table, unit.id)
    crews.leave_wall(table, unit.id)
    crews.mend_cloak(table, unit.id)
    unit = table[unit.id]
    if unit.on_field and not before.on_field:
        require_room(table, unit, unit.at)
    for stat in (Stat.MODIFIER, Stat.ATTACK, Stat.DR):
        if (typed := getattr(order, stat)) is not None:
            _type_over(table, unit, stat, typed - _figures(table, unit)[stat])
    _edit_turn(table, unit, order)
    if changes := changes_between(was, _figures(table, unit)):
        table.record(Edited(table.who(unit), changes))
    if table.turn.round and unit.side != before.side and unit.on_field:
        table.record(WentOver(table.who(unit), table.battle.sides[unit.side].who))
    if table.turn.round and table.turn.active is None and unit.on_field:
        rounds.next_turn(table)


def _edited(table: GridTable, before: Unit, order: orders.Edit) -> Unit:
    card = order.typed_over(before.card)
    if order.bound_to:
        card = replace(card, bound_to=table.find(order.bound_to).id)
    changes = order.given(*_UNIT_KEYS)
    if order.side:
        changes["side"] = side_named(table, order.side)
        if table.turn.round and changes["side"] != before.side:
            changes["lost_for"] = before.losses_so_far()
    if order.ambushing is not None:
        changes["ambush"] = (before.ambush or ambush.AMBUSH_TURNS) if order.ambushing else 0
    if order.rested:
        changes |= {"spent": (), "cast": ()}
    if order.arrives is not None:
        changes["arrives"] = order.arrives or None
    if order.abilities is not None:
        giver = AbilityGiver(table.battle.book)
        changes["abilities"] = giver.teach(order.abilities, Holder.UNIT, before.abilities)
        table.amend(book=giver.book)
    if order.hp is not None:
        hurt = replace(before, card=card).with_hp(order.hp)
        order, changes["carried"] = order.model_copy(update={"current_br": hurt.br}), hurt.carried
    elif order.current_br not in (None, before.br):
        changes["carried"] = Fraction()
    br, status = _strength(before, order, card.br)
    if status is not Status.FIGHTING:
        changes["guarding"] = False
    if status is not before.status:
        changes["announced"] = False
        changes["unheard_of"] = before.surprise and status in (Status.FLED, Status.DESTROYED)
    raised = min(before.raised, br)
    if br - raised > card.br:
        card = replace(card, br=br - raised, book_br=None, typed_br=bool(card.groups))
    fatal = min(before.fatal, card.br - br + raised)
    return table.change(before.id, card=card, br=br, raised=raised, fatal=fatal, status=status, **changes)


def _strength(unit: Unit, order: orders.Edit, starting: int) -> tuple[int, Status]:
    """Return the unit's BR and status after an edit. A new starting BR keeps the losses so far."""
    br = order.current_br
    if br is None:
        br = max(1, starting - (unit.card.br - unit.br)) if unit.br else 0
    if order.status is Status.DESTROYED or (br == 0 and order.status is None):
        return 0, Status.DESTROYED
    if br == 0:
        raise BadInput(f"a unit that is {order.status} needs a current BR of 1 or more")
    return br, order.status or (Status.FIGHTING if unit.status is Status.DESTROYED else unit.status)


def _type_over(table: GridTable, unit: Unit, stat: Stat, difference: int) -> None:
    """Keep a typed figure as a difference, so that casualties still lower it."""
    earlier = total(each for each in modifiers_on(table, unit, stat) if each.source == TYPED_OVER)
    if difference:
        laying.put(table, typed := named_modifier(unit.id, stat, Modifier(TYPED_OVER, earlier + difference)))
        if not earlier + difference:
            table.conditions = tuple(each for each in table.conditions if each is not typed)


def _edit_turn(table: GridTable, unit: Unit, order: orders.Edit) -> None:
    if (order.movement_left is not None or order.acted is not None) and unit.id != table.turn.active:
        raise Refusal("Only the active unit has movement and an action left", final=True)
    if order.movement_left is not None:
        table.note_turn(unit.id, spent=figures.speed(table, unit) - order.movement_left, halted=False)
    if order.acted is not None:
        table.note_turn(unit.id, acted=order.acted)


def _figures(table: GridTable, unit: Unit) -> dict[str, object]:
    """Return every figure of the unit that an edit can change."""
    card = {
        f.name: getattr(unit.card, f.name) for f in fields(unit.card) if f.name in orders.Edit.model_fields
    }
    shown: dict[str, object] = {"current_br": unit.br, "br": unit.card.br} | card
    shown["fitted"] = bool(unit.card.book_br)
    shown |= {key: getattr(unit, key) for key in (*_UNIT_KEYS, "side", "status", "arrives")}
    shown |= {
        "hp": unit.hp and unit.hp[0],
        "siege_damage": traits.siege_damage(unit.card, table.battle.house_rules),
        "rested": not (unit.spent or unit.cast),
        "ambushing": unit.ambush > 0,
        "abilities": tuple(table.battle.book.abilities[held.id].name for held in unit.abilities),
        "stealth": figures.stealth(table, unit),
        "modifier": total(figures.br_modifier(table, unit)),
        "attack": total(figures.attack_bonus(table, unit)),
        "dr": figures.BASE_DR + total(figures.defence(table, unit)),
    }
    if unit.id == table.turn.active:
        turn = table.turn
        shown |= {
            "movement_left": figures.movement_left(table, unit),
            "halted": turn.halted,
            "acted": turn.acted,
        }
    return shown


def require_room(table: GridTable, unit: Unit, at: Square) -> None:
    require_on_map(table, unit, at)
    if unit.on_field:
        table.refuse_if(obstacle(table, unit, at))


def place(table: GridTable, unit: Unit, to: Square) -> None:
    require_room(table, unit, to)
    if to != unit.at:
        table.change(unit.id, at=to)
        if table.turn_of(unit.id).began_at == unit.at:
            # Putting a unit right is not a move, so it must not count as circling a target.
            table.note_turn(unit.id, began_at=to)
        table.record(Placed(table.who(unit), unit.at, to))
        crews.leave_wall(table, unit.id)


def require_new(table: GridTable, ids: Iterable[str]) -> None:
    """Raise BadInput if a unit, hero, machine or marker already has one of these ids."""
    taken = dict.fromkeys(map(fold, [*table.battle.everyone, *table.machines]), "unit or machine")
    taken |= dict.fromkeys(map(fold, table.battle.markers), "marker")
    for key in ids:
        if what := taken.get(fold(key)):
            raise BadInput(f'there is already a {what} "{key}"')


def reinforce(table: GridTable, order: orders.Reinforce) -> None:
    enlist(table, [order.unit], recorded=True)


def enlist(table: GridTable, entries: Sequence[UnitEntry], *, recorded: bool = False) -> None:
    """Bring units into the battle, all at once."""
    if not entries:
        return
    require_new(table, [entry.id for entry in entries])
    require_at_most(MOST_UNITS, len(table.battle.units) + len(entries), "units")
    sides = {name: side_named(table, name) for name in dict.fromkeys(entry.side for entry in entries)}
    giver, scale = AbilityGiver(table.battle.book), table.battle.house_rules.scale
    characters = dict(table.characters)
    units = [
        linked(table, entry.commanded(entry.unit(sides[entry.side], giver, scale), giver, characters))
        for entry in entries
    ]
    units = newcomers(table.battle, units)
    for unit in units:
        require_on_map(table, unit, unit.at)
    table.amend(
        book=giver.book,
        spells=learn_those_known(
            table.battle.spells, (name for each in entries for name in each.spell_names)
        ),
        characters=characters,
        portraits=with_portraits(table.battle.portraits, (each for e in entries for each in e.pictures)),
        conditions=table.conditions + tuple(each for entry in entries for each in entry.conditions()),
    )
    rounds.join_order(table, *units)
    for unit in units:
        require_room(table, unit, unit.at)
    for unit in units:
        crews.mend_cloak(table, unit.id)
        if recorded:
            table.record(Joined(table.who(table[unit.id]), unit.br, figures.initiative(table, unit)))
        if table.turn.round:
            triggers.set_off(table, When.BATTLE_STARTS, unit.id)
    if table.turn.round and table.turn.active is None and any(unit.on_field for unit in units):
        rounds.next_turn(table)


def remove(table: GridTable, order: orders.Remove, *, recorded: bool = True) -> None:
    battle = table.battle
    known = battle.piece_ids()
    gone = dict.fromkeys(find(name, known, "unit") for name in order.units)
    for each in battle.characters.values():
        if each.unit and (each.id in gone or each.unit in gone):
            riding.dismount(table, each.id)
    for key in gone:
        if key in battle.heroes:
            table.record(Removed(table.who(battle.heroes[key]), order.why))
            continue
        piece = None if key in battle.markers else table.piece(key)
        if recorded:
            table.record(
                Removed(table.who(piece) if piece else table.marker_who(battle.markers[key]), order.why)
            )
        if piece and (crew := piece.id if isinstance(piece, Unit) else piece.guard):
            crews.release(table, crew)
    for key in gone:
        end_concentration(table, key)
    forget(table, gone)
    if table.turn.active in gone:
        rounds.next_turn(table)


def set_stance(table: GridTable, order: orders.SetStance) -> None:
    stance = order.stance.stance() if order.stance else None
    for unit in map(table.find, order.units):
        if (changed := linked(table, replace(unit, stance=stance), ritual=False)) != unit:
            table.put(changed)
            table.record(StanceSet(table.who(unit), stance.kind if stance else None))
