"""Armour saves, Move checks and Morale checks: 2d6 to reach a number."""

from collections.abc import Sequence
from dataclasses import dataclass

from battlemap.rules.core.events import Throw
from battlemap.rules.core.modifiers import Modifier, net_edge, total
from battlemap.rules.core.questions import CHECK, Roll
from battlemap.rules.locations.combat.events import Checked, FoundAWay
from battlemap.rules.locations.combat.reasons import Reason
from battlemap.rules.locations.model import figures
from battlemap.rules.locations.model.region import Terrain
from battlemap.rules.locations.model.state import Advancement, Test, Unit
from battlemap.rules.locations.model.table import LocationTable

LOWEST = 2
NAMES = {Test.ARMOUR: "Armour save", Test.MOVE: "Move check", Test.MORALE: "Morale check"}


@dataclass(frozen=True, slots=True)
class Check:
    unit: Unit
    test: Test
    target: int
    modifiers: list[Modifier]
    why: Reason
    # What has raised the target.
    harder: tuple[Modifier, ...] = ()

    def roll(self) -> Roll:
        # A modified total under 2 reads as 2.
        needed = LOWEST if self.target <= LOWEST else self.target - total(self.modifiers)
        return Roll(
            (6, 6),
            f"{NAMES[self.test]}: {self.unit.short_name}",
            f"{self.test.title()} {self.target} ({cause_of(self.why, self.harder)})",
            net_edge(self.modifiers),
            self.unit.id,
            needed=needed,
            bonus=total(self.modifiers),
            band=lambda thrown: thrown >= needed,
            purpose=(CHECK, self.test),
        )


def cause_of(why: Reason, harder: Sequence[Modifier]) -> str:
    return why.label + "".join(
        f"; {each.amount} harder against {each.source}" for each in harder if each.amount
    )


def passes(table: LocationTable, check: Check) -> bool:
    """Roll a check, record it, and return whether it passed."""
    roll = check.roll()
    table.open_to_reroll(roll)
    faces = table.roll(roll)
    score = max(LOWEST, roll.total(faces) + total(check.modifiers))
    passed = score >= check.target
    if not table.quiet:
        who, throw = table.who(check.unit), Throw(roll.dice, faces, tuple(check.modifiers))
        table.record(
            Checked(
                who,
                check.test,
                check.why,
                throw,
                score,
                needed=check.target,
                passed=passed,
                harder=check.harder,
            )
        )
    return passed


def move_check(table: LocationTable, unit: Unit, terrain: Terrain, why: Reason) -> Check:
    ground = [] if table.kind(unit).flies else [Modifier(terrain.label.lower(), terrain.modifier)]
    return Check(unit, Test.MOVE, unit.move, ground + figures.modifiers(table, unit, Test.MOVE), why)


def finds_a_way(table: LocationTable, check: Check) -> bool:
    """Roll a Move check, offer Pathfinders if it fails, and return whether the unit gets through."""
    unit = check.unit
    if passes(table, check):
        return True
    if not unit.has(Advancement.PATHFINDERS) or not table.agree(
        f"Use Pathfinders for {unit.short_name}?", figures.ADVANCEMENTS[Advancement.PATHFINDERS], unit.id
    ):
        return False
    table.change(unit.id, spent=(*unit.spent, Advancement.PATHFINDERS))
    table.record(FoundAWay(table.who(unit)), direct=True)
    return True


def armour_save(
    table: LocationTable, unit: Unit, why: Reason, harder: Sequence[Modifier] = (), *, dodging: bool = False
) -> Check | None:
    """Return the unit's Armour save, or None if it has no Armour."""
    armour = figures.armour(table, unit, dodging=dodging)
    if armour is None:
        return None
    modifiers = figures.modifiers(table, unit, Test.ARMOUR)
    return Check(unit, Test.ARMOUR, armour + total(harder), modifiers, why, tuple(harder))


def morale_check(table: LocationTable, unit: Unit, why: Reason) -> Check:
    return Check(unit, Test.MORALE, figures.morale(unit), figures.modifiers(table, unit, Test.MORALE), why)
