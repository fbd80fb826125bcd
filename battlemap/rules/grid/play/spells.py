"""A unit's power as its action, and the GM's blasts, wounds and homebrew spells."""

from dataclasses import replace

from battlemap.rules.core.errors import BadInput, Refusal, require_at_most
from battlemap.rules.core.names import find
from battlemap.rules.grid import magic_orders
from battlemap.rules.grid.combat.casualties import MOST_BR
from battlemap.rules.grid.combat.morale import check_owed
from battlemap.rules.grid.conditions import clock
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.spellbook import MOST_KNOWN, MOST_POWERS, learn, read_spell
from battlemap.rules.grid.derived.zones import area_now
from battlemap.rules.grid.effects import blasts
from battlemap.rules.grid.effects.delivery import Delivery
from battlemap.rules.grid.effects.harm import ranks_of, wound_casualties
from battlemap.rules.grid.gm.rulings import pool_of
from battlemap.rules.grid.heroes import fates
from battlemap.rules.grid.magic import aiming, powers
from battlemap.rules.grid.magic.aiming import Casting
from battlemap.rules.grid.magic.events import ConcentrationDropped, SpellWritten
from battlemap.rules.grid.magic.wording import ordinal
from battlemap.rules.grid.model.areas import cells_of
from battlemap.rules.grid.model.geometry import spot
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.play.actions import spend_action
from battlemap.rules.grid.spellcasting import casting, repeats


def aim_power(table: GridTable, order: magic_orders.UsePower) -> Casting:
    """Spend the unit's action and its power, and return the power as aimed."""
    unit = table.find_on_field(order.unit)
    if not (held := {each.spell.id: each for each in powers.powers_of(unit, table.battle)}):
        raise Refusal(f"{unit.name}: no powers", final=True)
    power = held[find(order.power, held, f"power of {unit.name} called")]
    spell = power.spell
    spend_action(table, unit.id)
    if not order.slot and (again := repeats.slot_held(table, unit.id, spell)) is not None:
        return aiming.aim(table, unit, spell, again, order.at, order.target, power)._replace(again=True)
    if order.slot and (power.slots is None or order.slot < spell.level):
        needs = (
            "takes no slot"
            if power.slots is None
            else f"needs a slot of {ordinal(spell.level)} level or higher"
        )
        raise Refusal(f"{spell.name} {needs}", final=True)
    table.require(not power.waiting, f"{spell.name}: {power.waiting}")
    slot = order.slot or (power.slots[0] if power.slots else spell.level)
    if power.slots:
        table.require(slot in power.slots, f"{unit.name} has no slot of {ordinal(slot)} level left")
    powers.spend(table, unit.id, power, slot)
    aimed = aiming.aim(table, unit, spell, slot, order.at, order.target, power)
    return aimed._replace(innate=bool(power.caster) and power.slots is None)


def use_power(table: GridTable, order: magic_orders.UsePower) -> None:
    casting.begin(table, aim_power(table, order))


def aim_blast(table: GridTable, order: magic_orders.Blast) -> Casting:
    """Return the GM's blast as a spell with no caster."""
    if order.save and not order.dc:
        raise BadInput("dc: is missing, and a save needs one")
    if order.shape.leaves_its_user and not order.source:
        raise BadInput(f"from: a {order.shape} needs the unit that it leaves")
    keys = order.model_dump(include={"shape", "size", "damage", "type", "save", "dc", "save_cancels"})
    user = table.find_actor(order.source) if order.source and order.shape.leaves_its_user else None
    spell = read_spell(keys | {"name": order.why or "A blast", "range": 0 if user else 1, "centres": 8})
    area = aiming.area_of(table, user, spell, 0, order.at)
    spares = (user.unit if isinstance(user, Hero) else user.id) if user else None
    return Casting(spell, 0, Delivery(spell.name, area=area, dc=0, spared_unit=spares))


def blast(table: GridTable, order: magic_orders.Blast) -> None:
    casting.begin(table, aim_blast(table, order))


def wound(table: GridTable, order: magic_orders.Wound) -> None:
    pool = tuple(pool_of(order.amount, order.why))
    for piece in {each.id: each for each in map(table.find_actor, order.units)}.values():
        if isinstance(piece, Hero):
            table.then(fates.hurt, fates.require_present(table, piece).id, pool, None)
        else:
            table.then(_wound, table.find_on_field(piece.id).id, order, _group(table, piece, order.group))


def _group(table: GridTable, unit: Unit, name: str | None) -> int:
    names = [each.creature.name for each in ranks_of(unit, table.battle.house_rules)]
    return names.index(find(name, names, f"creature in {unit.name} called")) if name else 0


def _wound(table: GridTable, key: str, order: magic_orders.Wound, group: int) -> None:
    if (unit := table[key]).on_field:
        rolled = table.roll_pool(pool_of(order.amount, order.why), f"A wound to {unit.name}", None, MOST_BR)
        lost = wound_casualties(unit, table.battle.house_rules, rolled.total, group)
        blasts.inflict(table, unit, order.why or f"A blow of {rolled.total} damage", lost, burns=order.burns)
        table.then(check_owed, key)


def dispel(table: GridTable, order: magic_orders.Dispel) -> None:
    """End every lasting spell that lies on the square."""
    box = (*order.at, *order.at)
    if not (there := [each for each in table.areas() if cells_of(area_now(table, each)).count(box)]):
        raise Refusal(f"No spell lies on {spot(order.at)}", final=True)
    clock.end(table, there, early=True)


def drop_spell(table: GridTable, order: magic_orders.DropSpell) -> None:
    caster = table.find_actor(order.caster)
    if not (name := table.concentration_of(caster.id)):
        raise Refusal(f"{caster.name} is concentrating on no spell", final=True)
    table.lead(ConcentrationDropped(table.who(caster), name))
    clock.end_concentration(table, caster.id)


def define(table: GridTable, order: magic_orders.DefineSpell) -> None:
    """Add or replace a spell, for all who have it, and give it to the hero or unit that is named."""
    spell, holder, before = order.spell, table.find_actor(order.give) if order.give else None, table.battle
    table.amend(spells=learn(before.spells, [spell]))
    for unit in list(table.units()):
        if unit is holder or any(each.id == spell.id for each in unit.card.powers):
            _empower(table, unit, spell)
    key = "features" if spell.feature else "spells"
    if isinstance(holder, Hero) and spell.id not in (held := getattr(holder, key)):
        require_at_most(MOST_KNOWN, len(held) + 1, key, holder="a hero")
        table.change_hero(holder.id, **{key: (*held, spell.id)})
    if table.commit() != before:
        table.record(SpellWritten(spell.name, table.who(holder) if holder else None))


def _empower(table: GridTable, unit: Unit, spell: Spell) -> None:
    """Give the unit the spell as a power, in place of any of its name."""
    held = {each.id: each for each in unit.card.powers} | {spell.id: spell}
    require_at_most(MOST_POWERS, len(held), "powers of its own", holder="a unit")
    table.change(unit.id, card=replace(unit.card, powers=tuple(held.values())))
