"""The GM's edits to units and their commanders. They are logged, and set off no checks."""

from dataclasses import fields, replace

from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.modifiers import signed, total
from battlemap.rules.core.names import fold
from battlemap.rules.core.overlay import named
from battlemap.rules.core.sides import SideEntry, find_side, with_sides
from battlemap.rules.grid import figures, orders, rounds
from battlemap.rules.grid.cards import Commander
from battlemap.rules.grid.geometry import Square, spot
from battlemap.rules.grid.routes import obstacle, require_on_map
from battlemap.rules.grid.rulings import add_effect
from battlemap.rules.grid.state import MOST_UNITS, Effect, Stat, Status, Unit
from battlemap.rules.grid.table import GridTable

TYPED_OVER = "Typed over"
_UNIT_KEYS = ("morale", "facing", "last_line", "guarding", "player")


def edit(table: GridTable, order: orders.Edit) -> None:
    before = table.find(order.unit)
    was = _figures(table, before)
    card = order.typed_over(before.card)
    changes = {key: value for key in _UNIT_KEYS if (value := getattr(order, key)) is not None}
    if order.side:
        changes["side"] = _side(table, order.side)
    br, status = _strength(before, order, card.br)
    if status is not Status.FIGHTING:
        changes["guarding"] = False
    unit = table.change(before.id, card=replace(card, br=max(card.br, br)), br=br, status=status, **changes)
    if unit.on_field and not before.on_field:
        _require_room(table, unit, unit.at)
    if order.modifier is not None:
        _type_over(table, unit, Stat.MODIFIER, order.modifier - total(figures.br_modifier(table, unit)))
    if order.attack is not None:
        _type_over(table, unit, Stat.ATTACK, order.attack - total(figures.attack_bonus(table, unit)))
    if order.dr is not None:
        _type_over(table, unit, Stat.DR, order.dr - figures.BASE_DR - total(figures.defence(table, unit)))
    _edit_turn(table, unit, order)
    now = _figures(table, unit)
    if lines := [
        f"{key}: {was[key]} to {now[key]}" for key in now if now[key] != was[key] and key != "Notes"
    ]:
        table.say("edit", "The GM edited ", named(unit), note="; ".join(lines), workings=lines)
    elif now["Notes"] != was["Notes"]:
        table.say("edit", "The GM edited ", named(unit), note="Notes")
    if table.turn.round and table.turn.active is None and unit.on_field:
        rounds.next_turn(table)


def _strength(unit: Unit, order: orders.Edit, starting: int) -> tuple[int, Status]:
    """The BR and status after an edit. A new starting BR keeps the losses so far."""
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
    earlier = total(each for each in figures.effects_on(table, unit, stat) if each.source == TYPED_OVER)
    if difference:
        add_effect(table, Effect(unit.id, TYPED_OVER, stat, earlier + difference))


def _edit_turn(table: GridTable, unit: Unit, order: orders.Edit) -> None:
    if (order.movement_left is not None or order.acted is not None) and unit.id != table.turn.active:
        raise Refusal("Only the active unit has movement and an action left", final=True)
    if order.movement_left is not None:
        table.note_turn(unit.id, spent=figures.speed(table, unit) - order.movement_left, halted=False)
    if order.acted is not None:
        table.note_turn(unit.id, acted=order.acted)


def _figures(table: GridTable, unit: Unit) -> dict[str, str]:
    """Everything that an edit can change, as the log words it."""
    shown: dict[str, object] = {"BR": unit.br, "Starting BR": unit.card.br}
    card = {
        f.name: getattr(unit.card, f.name) for f in fields(unit.card) if f.name in orders.Edit.model_fields
    }
    own = {key: getattr(unit, key) for key in (*_UNIT_KEYS, "side", "status")}
    shown |= {key.replace("_", " ").capitalize(): value for key, value in (card | own).items() if key != "br"}
    shown["Types"] = ", ".join(unit.card.types)
    shown["Stealth"] = figures.stealth(unit)
    shown["BR modifier"] = signed(total(figures.br_modifier(table, unit)))
    shown["Attack"] = signed(total(figures.attack_bonus(table, unit)))
    shown["DR"] = figures.BASE_DR + total(figures.defence(table, unit))
    if unit.id == table.turn.active:
        shown["Movement left"] = f"{figures.movement_left(table, unit):g}"
        shown["Stopped by contact"], shown["Action taken"] = table.turn.halted, table.turn.acted
    return {
        key: ("yes" if value else "no") if isinstance(value, bool) else str(value) or "none"
        for key, value in shown.items()
    }


def _side(table: GridTable, name: str) -> str:
    """The side of that name, which is founded if it is new."""
    sides = table.battle.sides
    if any(fold(name) in (fold(side.id), fold(side.name)) for side in sides.values()):
        return find_side(name, sides)
    table.amend(sides=with_sides(sides, [SideEntry(id=name)]))
    return name


def _require_room(table: GridTable, unit: Unit, at: Square) -> None:
    require_on_map(table, unit, at)
    if unit.on_field and (reason := obstacle(table, unit, at)):
        table.refuse(reason)


def place(table: GridTable, order: orders.Place) -> None:
    unit = table.find(order.unit)
    _require_room(table, unit, order.to)
    if order.to != unit.at:
        table.change(unit.id, at=order.to)
        if table.turn_of(unit.id).began_at == unit.at:
            # Putting a unit right is not a move, so it must not count as circling a target.
            table.note_turn(unit.id, began_at=order.to)
        table.say("edit", "The GM placed ", named(unit), note=f"From {spot(unit.at)} to {spot(order.to)}")


def reinforce(table: GridTable, order: orders.Reinforce) -> None:
    if fold(order.unit.id) in map(fold, table.battle.units):
        raise BadInput(f'there is already a unit "{order.unit.id}"')
    if len(table.battle.units) >= MOST_UNITS:
        raise BadInput(f"a battle can have at most {MOST_UNITS:,} units")
    unit = order.unit.unit(_side(table, order.unit.side))
    _require_room(table, unit, unit.at)
    rounds.join_order(table, unit)
    note = f"BR {unit.br}, initiative {signed(figures.initiative(unit))}"
    table.say("start", named(unit), " joined the battle", note=note)
    if table.turn.round and table.turn.active is None and unit.on_field:
        rounds.next_turn(table)


def remove(table: GridTable, order: orders.Remove) -> None:
    gone = {unit.id: unit for unit in map(table.find, order.units)}
    for unit in gone.values():
        table.say("edit", "The GM removed ", named(unit), note=order.why)
    table.amend(
        units={unit.id: unit for unit in table.units() if unit.id not in gone},
        order=tuple(unit for unit in table.battle.order if unit not in gone),
        effects=tuple(effect for effect in table.effects if effect.unit not in gone),
    )
    if table.turn.active in gone:
        rounds.next_turn(table)


def appoint(table: GridTable, order: orders.Appoint) -> None:
    unit = table.find(order.unit)
    commander = order.commander.commander() if order.commander else None
    if commander == unit.commander:
        return
    table.change(unit.id, commander=commander)
    if commander:
        note = f"Charisma {signed(commander.charisma)}, Strength {signed(commander.strength)}"
        table.say("commander", f"{commander.title} now leads ", named(unit), note=note)
    else:
        table.say("commander", named(unit), " left without a commander", note="Unorganized")


def _commander_of(unit: Unit) -> Commander:
    if not unit.commander:
        raise Refusal(f"{unit.name}: no commander", final=True)
    return unit.commander


def kill_commander(table: GridTable, order: orders.KillCommander) -> None:
    unit = table.find_on_field(order.unit)
    name = _commander_of(unit).name
    table.change(unit.id, commander=None)
    table.say(
        "commander", f"{name or 'The commander'} of ", named(unit), " fell", note="The unit is unorganized"
    )


def move_commander(table: GridTable, order: orders.MoveCommander) -> None:
    """A commander that the other unit already has goes the other way."""
    unit, other = table.find_on_field(order.unit), table.find_on_field(order.to)
    commander = _commander_of(unit)
    if unit.id == other.id:
        raise Refusal(f"{commander.title} already leads {unit.name}", final=True)
    table.require(not table.hostile(unit, other), f"{other.name}: an enemy of {unit.name}")
    table.change(unit.id, commander=other.commander)
    table.change(other.id, commander=commander)
    note = (
        f"{other.commander.title} takes over {unit.name}" if other.commander else f"{unit.name}: unorganized"
    )
    table.say("commander", f"{commander.title} joined ", named(other), note=note)
