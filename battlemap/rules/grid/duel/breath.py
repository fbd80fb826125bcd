"""A great monster's breath in a duel."""

from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.core.names import find
from battlemap.rules.grid.combat.casualties import MOST_BR
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.duel.under_way import the_duel
from battlemap.rules.grid.effects.delivery import Delivery
from battlemap.rules.grid.effects.events import DamageRolled
from battlemap.rules.grid.effects.foe import Foe
from battlemap.rules.grid.effects.harm import Blow
from battlemap.rules.grid.magic import powers
from battlemap.rules.grid.magic.events import SpellCast
from battlemap.rules.grid.model.interlude import FoeKind
from battlemap.rules.grid.model.table import GridTable


def harm_of(power: powers.Power) -> Effect | None:
    """Return the part of a power that deals damage, if a duel can use it. A creature's spell has none."""
    return None if power.caster else next((each for each in power.spell.effects if each.harm(0)), None)


def spend(table: GridTable, name: str) -> powers.Power:
    """Find the foe's power of that name, and spend it."""
    duel, foe = the_duel(table)
    held = {each.spell.id: each for each in powers.powers_of(foe.unit, table.battle)}
    if duel.kind is not FoeKind.MONSTER or not held:
        raise Refusal(f"{foe.name} has no powers", final=True)
    power = held[find(name, held, f"power of {foe.name} called")]
    if not harm_of(power):
        raise BadInput(f"power: a duel rolls only a breath that deals damage, and not {power.spell.name}")
    table.require(not power.waiting, f"{power.spell.name}: {power.waiting}")
    powers.spend(table, foe.unit.id, power, 0)
    return power


def roll(table: GridTable, foe: Foe, power: powers.Power) -> Blow:
    """Roll the power's damage, once for all whom it catches."""
    spell, effect = power.spell, harm_of(power)
    assert effect
    table.lead(SpellCast(foe.who(table), spell.name, None, spell.look, None, None))
    pools = tuple(
        table.roll_pool(
            [Modifier.rolling(kind.value, dice)], f"{spell.name}: {kind} damage", None, MOST_BR, foe.unit.side
        )
        for dice, kind in effect.harm(0)
    )
    blow = Delivery(spell.name, dc=power.dc).blow(effect, [pool.total for pool in pools])
    table.record(DamageRolled(pools, tuple(kind for _, kind in blow.parts), blow.save, blow.dc))
    return blow


def recharge(table: GridTable) -> None:
    """Queue the roll for a spent breath, as a round of a duel begins."""
    interlude = table.battle.interlude
    if interlude and interlude.duel and interlude.duel.kind is FoeKind.MONSTER:
        table.then(powers.recharge, interlude.challenged)
