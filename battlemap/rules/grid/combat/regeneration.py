"""Regeneration, and the fire and acid that stop it."""

from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.grid.combat.casualties import heal
from battlemap.rules.grid.combat.events import RegenerationStopped
from battlemap.rules.grid.definitions.reasons import Reason, Why
from battlemap.rules.grid.definitions.vocabulary import DamageType, Gift
from battlemap.rules.grid.derived.modifiers import Clash, Manner, granted
from battlemap.rules.grid.model import traits
from battlemap.rules.grid.model.table import GridTable

BURNING = (DamageType.FIRE, DamageType.ACID)
_NAME = "Regeneration"
_FLAMING = {Manner.SHOT: Gift.SHOOTS_AT_FLAMMABLE, Manner.FIRING: Gift.FIRES_AT_FLAMMABLE}


def burn(table: GridTable, key: str) -> None:
    """Note that fire or acid has hurt the unit, if that matters to it."""
    if traits.regenerates(table[key].card, table.battle.house_rules):
        table.change(key, burned=True)


def burn_if_flaming(table: GridTable, clash: Clash) -> None:
    """Burn the target of a hit, if that was a flaming missile's or a machine's flaming shot."""
    gift = _FLAMING.get(clash.manner)
    if gift and granted(table, table[clash.attacker], gift):
        burn(table, clash.target)


def regenerate(table: GridTable, key: str) -> None:
    """Give back 1 BR as the unit's turn starts, unless it has been burned since its last turn did."""
    unit = table[key]
    if unit.burned:
        table.change(key, burned=False)
    curable = unit.missing_br > unit.fatal
    grazed = not unit.missing_br and unit.card.great_monster and unit.carried > 0
    if not (curable or grazed) or not traits.regenerates(unit.card, table.battle.house_rules):
        return
    if unit.burned:
        table.record(RegenerationStopped(table.who(unit)))
    else:
        heal(table, key, [Modifier(_NAME, 1)], Reason(Why.ABILITY, _NAME), None)
