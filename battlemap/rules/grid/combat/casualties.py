"""Casualties and healing: a unit loses or regains Battle Rating."""

from collections.abc import Sequence

from battlemap.narration.log import Cue, pool_working
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.core.overlay import named
from battlemap.rules.core.questions import Faces
from battlemap.rules.core.table import narration
from battlemap.rules.grid.abilities.modifiers import granted
from battlemap.rules.grid.abilities.vocabulary import Gift, When
from battlemap.rules.grid.combat.morale import HURT, owe_check
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status, Unit
from battlemap.rules.grid.siege.crews import release

MOST_BR = 100_000


def suffer(
    table: GridTable, unit: str, pool: Sequence[Modifier], roller: str | None, by: str | None = None
) -> None:
    """Roll the pool and take it off the unit, under the last log entry. `check_owed` must follow."""
    before = table[unit]
    rolled, faces = table.roll_pool(pool, f"Casualties on {before.name}", roller, before.br)
    lost, fatal = min(rolled, before.br), by and granted(table, table[by], Gift.FATAL_CASUALTIES, before)
    _tell_loss(table, before, lost, pool, faces, fatal)
    if not lost:
        return
    # They fall on its own creatures before any that it raised.
    own = min(lost, before.br - before.raised)
    table.change(
        unit,
        br=before.br - lost,
        raised=before.raised - lost + own,
        fatal=before.fatal + (own if fatal else 0),
    )
    owe_check(table, unit, HURT)
    table.happen(When.SUFFERS, unit)
    table.happen(When.ANOTHER_SUFFERS, unit)
    if lost == before.br:
        destroy(table, unit)


def destroy(table: GridTable, unit: str, why: str = "") -> None:
    commander = table[unit].commander
    fallen = table.change(unit, br=0, raised=0, status=Status.DESTROYED, guarding=False, flanked=False)
    notes = [why, f"{commander.name} fell with the unit" if commander and commander.name else ""]
    table.say("destroyed", named(fallen), " destroyed", note="; ".join(filter(None, notes)))
    release(table, unit, "It is destroyed")
    table.happen(When.DESTROYED, unit)
    if commander:
        mourn(table, unit)


def mourn(table: GridTable, unit: str) -> None:
    """The unit's commander has died."""
    table.happen(When.COMMANDER_DIES, unit)
    for bound in table.battle.bound.get(unit, ()) if When.RITUAL_BREAKS in table.battle.lore.heeds else ():
        table.happen(When.RITUAL_BREAKS, bound)


def heal(table: GridTable, key: str, pool: Sequence[Modifier], healer: str, roller: str | None) -> None:
    unit = table[key]
    missing = unit.card.br - unit.br + unit.raised
    rolled, faces = table.roll_pool(pool, f"Healing for {unit.name}", roller, missing)
    gained = min(rolled, missing)
    table.change(key, br=unit.br + gained, fatal=min(unit.fatal, missing - gained))
    table.say(
        "heal",
        f"{healer} healed ",
        named(unit),
        note=f"BR {unit.br} rises to {unit.br + gained}" if missing else "Already at full strength",
        workings=[f"Healing: {pool_working(pool, faces)}, up to its starting BR of {unit.card.br}"],
        badge=f"+{gained}",
    )
    table.cues.append(Cue("gain", key, text=f"+{gained}"))


@narration
def _tell_loss(
    table: GridTable, before: Unit, lost: int, pool: Sequence[Modifier], faces: Faces, fatal: str | None
) -> None:
    note = f"BR {before.br} falls to {before.br - lost}" if lost else "No casualties"
    workings = [
        f"Casualties: {pool_working(pool, faces)}",
        *([f"{fatal}: none of them escape"] if fatal else []),
    ]
    table.add(*workings, note=note, badge=f"−{lost}" if lost else "")
    if lost:
        table.cues.append(Cue("loss", before.id, text=f"−{lost}"))
