"""Morale checks, retreat checks and routs."""

from battlemap.narration.log import Cue, working
from battlemap.rules.core.modifiers import Modifier, net_edge, signed, total
from battlemap.rules.core.overlay import named
from battlemap.rules.core.questions import Faces, Roll
from battlemap.rules.core.table import narration
from battlemap.rules.grid.abilities.modifiers import granted, modifiers_on
from battlemap.rules.grid.abilities.vocabulary import Gift, Stat, When
from battlemap.rules.grid.model import figures
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status, Unit
from battlemap.rules.grid.siege.crews import release

PASS_MARK = 10
# Casualties are a reason for a check only if they leave the unit at half strength.
HURT = ""


def morale_modifiers(table: GridTable, unit: Unit) -> list[Modifier]:
    level, reasons = figures.morale(table, unit)
    return [
        Modifier(", ".join([level.value, *reasons]), level.modifier),
        figures.leadership(table, unit),
        *modifiers_on(table, unit, Stat.MORALE),
        *figures.on_every_roll(table, unit),
    ]


def morale_check(table: GridTable, unit: str, why: str, name: str = "Morale check") -> bool:
    checked = table[unit]
    modifiers = morale_modifiers(table, checked)
    needed = PASS_MARK - total(modifiers)
    roll = Roll(
        (20,),
        f"{name}: {checked.name}",
        f"{signed(PASS_MARK - needed)} to reach {PASS_MARK} ({why})",
        net_edge(modifiers),
        unit,
        needed=needed,
        band=lambda face: face >= needed,
    )
    faces = table.roll(roll)
    passed = roll.total(faces) >= needed
    _tell_check(table, checked, name, why, roll, faces, modifiers, passed)
    return passed


def steadfast(table: GridTable, unit: Unit) -> str | None:
    """The ability by which the unit never routs."""
    return granted(table, unit, Gift.NEVER_ROUTS)


def owe_check(table: GridTable, unit: str, reason: str) -> None:
    """Note a reason for the retreat check that `check_owed` will make."""
    if (unit, reason) not in table.owed:
        table.owed += ((unit, reason),)


def check_owed(table: GridTable, unit: str) -> None:
    """One check, however many reasons; casualties that leave it at half drop a level either way."""
    owed = [reason for debtor, reason in table.owed if debtor == unit]
    table.owed = tuple([debt for debt in table.owed if debt[0] != unit])
    halved = HURT in owed and table[unit].at_half_strength
    reasons = [reason for reason in owed if reason != HURT] + ["at half strength"] * halved
    if not reasons or not table[unit].on_field:
        return
    if ability := steadfast(table, table[unit]):
        table.say("morale", named(table[unit]), " made no retreat check", note=ability)
        return
    if table[unit].fighting and not morale_check(table, unit, ", ".join(reasons), "Retreat check"):
        rout(table, unit, "It failed a retreat check")
    if halved:
        shift_morale(table, unit, -1, "at half strength")


def rout(table: GridTable, unit: str, why: str) -> None:
    _tell_rout(table, table.change(unit, status=Status.ROUTING, guarding=False), why)
    release(table, unit, "It is routing")
    table.happen(When.ROUTS, unit)


def rally(table: GridTable, unit: str, why: str) -> None:
    table.say("rally", named(table.change(unit, status=Status.FIGHTING)), " rallied", note=why)


def shift_morale(table: GridTable, unit: str, levels: int, why: str) -> None:
    before = table[unit]
    if before.morale.shifted(levels) is not before.morale:
        _tell_shift(table, before, table.change(unit, morale=before.morale.shifted(levels)), why)


@narration
def _tell_check(
    table: GridTable,
    unit: Unit,
    name: str,
    why: str,
    roll: Roll,
    faces: Faces,
    modifiers: list[Modifier],
    passed: bool,
) -> None:
    table.say(
        "morale",
        named(unit),
        " held" if passed else " wavered",
        note=f"{name} {roll.total(faces) + total(modifiers)}, needed {PASS_MARK}".replace("-", "−"),
        workings=[f"{working(roll, faces, modifiers)} against {PASS_MARK}", f"Cause: {why}"],
    )


@narration
def _tell_rout(table: GridTable, unit: Unit, why: str) -> None:
    table.say("rout", named(unit), " routed", note=why)
    table.cues.append(Cue("word", unit.id, text="Routs!"))


@narration
def _tell_shift(table: GridTable, before: Unit, after: Unit, why: str) -> None:
    verb = " lost heart" if after.morale.rank < before.morale.rank else " took heart"
    table.say("morale", named(after), verb, note=f"{before.morale.label} to {after.morale}: {why}")
