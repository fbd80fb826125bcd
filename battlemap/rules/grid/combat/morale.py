"""Morale checks, retreat checks and routs."""

from battlemap.rules.core.events import Throw
from battlemap.rules.core.modifiers import Modifier, net_edge, signed, total
from battlemap.rules.core.questions import CHECK, Roll
from battlemap.rules.grid.combat.events import CheckWaived, MoraleChecked, MoraleShifted, Rallied, Routed
from battlemap.rules.grid.definitions.reasons import Reason, Why
from battlemap.rules.grid.definitions.vocabulary import Gift, Stat, When
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.derived.modifiers import granted, modifiers_on
from battlemap.rules.grid.model import traits
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status, Unit
from battlemap.rules.grid.siege.crews import release

PASS_MARK = 10
# Casualties are a reason for a check only if they leave the unit at half strength.
HURT = Reason(Why.CASUALTIES)
_HALVED = Reason(Why.HALF_STRENGTH)


def morale_modifiers(table: GridTable, unit: Unit, speaker: Hero | None = None) -> list[Modifier]:
    level, reasons = figures.morale(table, unit)
    return [
        Modifier(", ".join([level, *reasons]), level.modifier),
        Modifier(f"{speaker.name}'s Charisma", speaker.charisma)
        if speaker
        else figures.leadership(table, unit),
        *modifiers_on(table, unit, Stat.MORALE),
        *figures.on_every_roll(table, unit),
    ]


def morale_check(
    table: GridTable, unit: str, *reasons: Reason, retreat: bool = False, speaker: Hero | None = None
) -> bool:
    """Roll a morale check, and return whether it passed. A `speaker` rolls in the commander's place."""
    checked = table[unit]
    modifiers = morale_modifiers(table, checked, speaker)
    needed = PASS_MARK - total(modifiers)
    why = "" if table.quiet else ", ".join([reason.label for reason in reasons])
    roll = Roll(
        (20,),
        f"{'Retreat' if retreat else 'Morale'} check: {checked.name}",
        f"{signed(PASS_MARK - needed)} to reach {PASS_MARK} ({why})",
        net_edge(modifiers),
        speaker.id if speaker else unit,
        needed=needed,
        bonus=PASS_MARK - needed,
        band=lambda face: face >= needed,
        purpose=(CHECK, "morale"),
    )
    faces = table.roll(roll)
    if not table.quiet:
        throw = Throw(roll.dice, faces, tuple(modifiers))
        table.record(MoraleChecked(table.who(checked), reasons, throw, PASS_MARK, retreat))
    return roll.total(faces) >= needed


def steadfast(table: GridTable, unit: Unit) -> str | None:
    """Return the name of an ability by which the unit never routs, if it has one."""
    battle = table.battle
    # Where the battle has its own ability of that name, `held_by` gives it.
    if traits.UNDEAD not in battle.book.abilities and traits.is_undead(unit.card, battle.house_rules):
        return traits.UNDEAD.capitalize()
    return granted(table, unit, Gift.NEVER_ROUTS)


def owe_check(table: GridTable, unit: str, reason: Reason) -> None:
    """Note a reason for the retreat check that `check_owed` will make."""
    if (unit, reason) not in table.owed:
        table.owed += ((unit, reason),)


def check_owed(table: GridTable, unit: str) -> None:
    """Make one retreat check for all the reasons noted. Falling to half strength also drops morale."""
    if not table.owed:
        return
    owed = [reason for debtor, reason in table.owed if debtor == unit]
    table.owed = tuple([debt for debt in table.owed if debt[0] != unit])
    halved = HURT in owed and table[unit].at_half_strength
    reasons = [reason for reason in owed if reason != HURT]
    if halved:
        reasons.append(_HALVED)
    if not reasons or not table[unit].on_field:
        return
    if ability := steadfast(table, table[unit]):
        table.record(CheckWaived(table.who(table[unit]), Reason(Why.ABILITY, ability)))
        return
    if table[unit].fighting and not morale_check(table, unit, *reasons, retreat=True):
        rout(table, unit, Reason(Why.FAILED_CHECK))
    if halved:
        shift_morale(table, unit, -1, _HALVED)


def rout(table: GridTable, unit: str, why: Reason) -> None:
    routed = table.change(unit, status=Status.ROUTING, guarding=False)
    if not table.quiet:
        table.record(Routed(table.who(routed), why), direct=why.why is Why.FAILED_CHECK)
    table.happen(When.ROUTS, unit)
    release(table, unit, Why.ROUTING)


def rally(table: GridTable, unit: str, why: Reason) -> None:
    table.record(Rallied(table.who(table.change(unit, status=Status.FIGHTING)), why))


def shift_morale(table: GridTable, unit: str, levels: int, why: Reason, *, direct: bool = False) -> None:
    before = table[unit].morale
    if (level := before.shifted(levels)) is not before:
        after = table.change(unit, morale=level)
        if not table.quiet:
            table.record(MoraleShifted(table.who(after), before, level, why), direct=direct)
