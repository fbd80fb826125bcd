"""Casualties and healing: a unit loses or regains Battle Rating."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from battlemap.rules.core.characters import Role
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.grid.combat.events import Destroyed, Healed, Suffered
from battlemap.rules.grid.combat.morale import HURT, owe_check
from battlemap.rules.grid.combat.survivors import heads_standing
from battlemap.rules.grid.definitions.reasons import Reason, Why
from battlemap.rules.grid.definitions.vocabulary import Gift, When
from battlemap.rules.grid.derived.modifiers import granted
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status, Unit
from battlemap.rules.grid.siege.crews import release

MOST_BR = 100_000


def _hit_points(before: Unit, after: Unit) -> tuple[int, int, int]:
    """Return a great monster's hit points before, after and at most. Any other unit has none."""
    return (was[0], *now) if (was := before.hp) and (now := after.hp) else (0, 0, 0)


def suffer(
    table: GridTable,
    unit: str,
    pool: Sequence[Modifier],
    roller: str | None,
    by: str | None = None,
    carried: Fraction | None = None,
) -> None:
    """Roll the pool and take it off the unit's BR, as part of the last event. `check_owed` must follow.

    `carried` is what is left over, where the pool is some hit points rounded to BR.
    """
    before = table[unit]
    rolled = table.roll_pool(pool, f"Casualties on {before.name}", roller, before.br)
    lost = min(rolled.total, before.br)
    fatal = by and granted(table, table[by], Gift.FATAL_CASUALTIES, before)
    # They fall on its own creatures before any that it raised.
    own = min(lost, before.br - before.raised)
    if carried is not None:
        table.change(unit, carried=carried)
    if not table.quiet:
        rules, after = table.battle.house_rules, replace(table[unit], br=before.br - own)
        hp = _hit_points(before, after)
        heads = 0 if any(hp) else heads_standing(before, rules) - heads_standing(after, rules)
        wounded = hp[1] < hp[0]
        table.record(Suffered(table.who(before), rolled, before.br, lost, fatal or "", heads, hp, wounded))
    if not lost:
        return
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


def destroy(table: GridTable, unit: str, why: Reason | None = None) -> None:
    """Take the unit out of the battle as destroyed. With no `why`, its last casualties have done it."""
    before, commander = table[unit], table.leader_of(table[unit])
    # What becomes of a hero is for the GM to say.
    commander = None if commander and commander.role is Role.HERO else commander
    if table.battle.book.needs_ritual(table.held_by(before)):
        table.change(unit, fatal=before.card.br)
    if before.surprise:
        table.change(unit, unheard_of=True)
    fallen = table.change(unit, br=0, raised=0, status=Status.DESTROYED, guarding=False, flanked=False)
    name, great = commander.name if commander else "", bool(fallen.card.great_monster)
    alone = sum(group.count for group in fallen.card.groups) == 1
    table.record(Destroyed(table.who(fallen), why, name, great, alone), direct=not why)
    table.happen(When.DESTROYED, unit)
    if commander:
        mourn(table, unit)
    release(table, unit, Why.DESTROYED)


def mourn(table: GridTable, unit: str) -> None:
    """Set off the abilities that answer the death of the unit's commander, and break their rituals."""
    table.happen(When.COMMANDER_DIES, unit)
    for bound in table.battle.bound.get(unit, ()) if When.RITUAL_BREAKS in table.battle.book.awaited else ():
        table.happen(When.RITUAL_BREAKS, bound)


def heal(
    table: GridTable,
    key: str,
    pool: Sequence[Modifier],
    healer: Reason,
    roller: str | None,
    carried: Fraction | None = None,
) -> None:
    """Roll the pool and add it to the unit's BR. `carried` is as in `suffer`."""
    unit = table[key]
    missing, great = unit.missing_br, bool(unit.card.great_monster)
    rolled = table.roll_pool(pool, f"Healing for {unit.name}", roller, missing + great)
    gained = min(rolled.total, missing)
    if carried is None:
        # Healing to spare mends a wound that was too small to cost any BR.
        carried = Fraction() if great and rolled.total > missing else unit.carried
    after = table.change(key, br=unit.br + gained, fatal=min(unit.fatal, missing - gained), carried=carried)
    hp = _hit_points(unit, after)
    hurt = hp[0] < hp[2] if great else missing > 0
    table.record(Healed(table.who(unit), healer, rolled, unit.br, gained, unit.card.br, hurt, hp))
