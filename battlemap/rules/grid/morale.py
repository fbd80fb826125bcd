"""Morale checks, retreat checks and routs."""

from battlemap.rules.core.log import Cue, working
from battlemap.rules.core.modifiers import Modifier, net_edge, signed, total
from battlemap.rules.core.overlay import named
from battlemap.rules.core.questions import Faces, Roll
from battlemap.rules.core.table import narration
from battlemap.rules.grid import figures
from battlemap.rules.grid.state import Stat, Status, Unit
from battlemap.rules.grid.table import GridTable

PASS_MARK = 10


def morale_modifiers(table: GridTable, unit: Unit) -> list[Modifier]:
    level, reasons = figures.morale(table, unit)
    return [
        Modifier(", ".join([level.value, *reasons]), level.modifier),
        Modifier("commander's Charisma", figures.charisma(unit)),
        *figures.effects_on(table, unit, Stat.MORALE),
        *figures.disorder(unit),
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


def check_retreat(table: GridTable, unit: str, reasons: list[str], *, hurt: bool) -> None:
    """One check, however many reasons; casualties that leave it at half drop a level either way."""
    if not table[unit].on_field:
        return
    halved = hurt and table[unit].at_half_strength
    if halved:
        reasons = [*reasons, "at half strength"]
    if (
        reasons
        and table[unit].fighting
        and not morale_check(table, unit, ", ".join(reasons), "Retreat check")
    ):
        rout(table, unit, "It failed a retreat check")
    if halved:
        shift_morale(table, unit, -1, "at half strength")


def rout(table: GridTable, unit: str, why: str) -> None:
    routed = table.change(unit, status=Status.ROUTING, guarding=False)
    _tell_rout(table, routed, why)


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
