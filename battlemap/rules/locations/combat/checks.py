"""Armour saves, Move checks and Morale checks: 2d6 to reach a number."""

from collections.abc import Sequence
from dataclasses import dataclass

from battlemap.narration.log import working
from battlemap.rules.core.modifiers import Modifier, net_edge, total
from battlemap.rules.core.overlay import named
from battlemap.rules.core.questions import Roll
from battlemap.rules.locations.model import figures
from battlemap.rules.locations.model.region import Terrain
from battlemap.rules.locations.model.state import Advancement, Test, Unit
from battlemap.rules.locations.model.table import LocationTable

LOWEST = 2
_WORDS = {
    Test.ARMOUR: ("Armour save", "guard", " weathered it", " could not weather it"),
    Test.MOVE: ("Move check", "move", " found a way", " found no way"),
    Test.MORALE: ("Morale check", "morale", " held", " wavered"),
}


@dataclass(frozen=True, slots=True)
class Check:
    unit: Unit
    test: Test
    target: int
    modifiers: list[Modifier]
    why: str

    def roll(self) -> Roll:
        # A modified total under 2 reads as 2.
        needed = LOWEST if self.target <= LOWEST else self.target - total(self.modifiers)
        return Roll(
            (6, 6),
            f"{_WORDS[self.test][0]}: {self.unit.short_name}",
            f"{self.test.title()} {self.target} ({self.why})",
            net_edge(self.modifiers),
            self.unit.id,
            needed=needed,
            band=lambda thrown: thrown >= needed,
        )


def passes(table: LocationTable, check: Check) -> bool:
    roll = check.roll()
    table.open_to_reroll(roll)
    faces = table.roll(roll)
    score = max(LOWEST, roll.total(faces) + total(check.modifiers))
    passed = score >= check.target
    if not table.quiet:
        name, icon, well, ill = _WORDS[check.test]
        sums = f"{working(roll, faces, check.modifiers)} against {check.test.title()} {check.target}"
        note = f"{name} {score}, needed {check.target}"
        if check.test is Test.MOVE and not passed:
            # No later line says what it was for.
            note += f": {check.why}"
        table.say(
            icon,
            named(check.unit),
            well if passed else ill,
            note=note,
            workings=[sums, f"Cause: {check.why}"],
        )
    return passed


def move_check(table: LocationTable, unit: Unit, terrain: Terrain, why: str) -> Check:
    ground = [] if table.kind(unit).flies else [Modifier(terrain.label.lower(), terrain.modifier)]
    return Check(unit, Test.MOVE, unit.move, ground + figures.modifiers(table, unit, Test.MOVE), why)


def finds_a_way(table: LocationTable, check: Check) -> bool:
    unit = check.unit
    if passes(table, check):
        return True
    if not unit.has(Advancement.PATHFINDERS) or not table.agree(
        f"Use Pathfinders for {unit.short_name}?", figures.ADVANCEMENTS[Advancement.PATHFINDERS], unit.id
    ):
        return False
    table.change(unit.id, spent=(*unit.spent, Advancement.PATHFINDERS))
    table.say("move", named(unit), " found a way after all", note="Pathfinders, once a battle")
    return True


def armour_save(
    table: LocationTable, unit: Unit, why: str, harder: Sequence[Modifier] = (), *, dodging: bool = False
) -> Check | None:
    armour = figures.armour(table, unit, dodging=dodging)
    if armour is None:
        return None
    why += "".join(f"; {each.amount} harder against {each.source}" for each in harder if each.amount)
    return Check(unit, Test.ARMOUR, armour + total(harder), figures.modifiers(table, unit, Test.ARMOUR), why)


def morale_check(table: LocationTable, unit: Unit, why: str) -> Check:
    return Check(unit, Test.MORALE, figures.morale(unit), figures.modifiers(table, unit, Test.MORALE), why)
