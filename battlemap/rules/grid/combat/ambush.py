"""Hiding, spotting and ambush, and finding what is cloaked."""

from dataclasses import replace

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.events import Throw
from battlemap.rules.core.modifiers import Modifier, net_edge, signed, total
from battlemap.rules.core.questions import Roll
from battlemap.rules.grid.combat.events import (
    AmbushSprung,
    Discovered,
    Pinpointed,
    Spotted,
    StayedHidden,
    TookCover,
)
from battlemap.rules.grid.definitions.vocabulary import Stat
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.derived.modifiers import modifiers_on
from battlemap.rules.grid.model.geometry import feet_between, squares_for
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit

AMBUSH_TURNS = 2
PINPOINT_MARK = 10


def watch_for_the_hidden(table: GridTable) -> None:
    """Queue a Stealth roll for each hidden unit that has an enemy within spotting range."""
    for key in table.battle.lurking:
        table.then(_roll_stealth_if_near, key)


def _roll_stealth_if_near(table: GridTable, key: str) -> None:
    unit, reach = table[key], table.battle.house_rules.spotting_range
    if unit.hidden and unit.on_field:
        near = [other for other in table.near(unit.at, squares_for(reach)) if table.hostile(unit, other)]
        _roll_stealth(table, unit, near)


def hide(table: GridTable, key: str) -> None:
    unit = table.change(key, hidden=True, ambush=0)
    table.lead(TookCover(table.who(unit)))
    _roll_stealth(table, unit, _enemies(table, unit))


def _enemies(table: GridTable, unit: Unit) -> list[Unit]:
    return [other for other in table.units() if other.on_field and table.hostile(unit, other)]


def is_untested(table: GridTable, key: str) -> bool:
    """Return whether the unit is hidden, and owes a Stealth roll before it can spring an ambush."""
    return table[key].hidden and table[key].tested != table.turn.round


def _roll_stealth_against(table: GridTable, key: str, target: str | None) -> None:
    """Roll Stealth against the target, or the unit that guards it, or else the nearest enemy."""
    watcher = table.machines[target].guard if target in table.machines else target
    unit = table.change(key, tested=table.turn.round)
    _roll_stealth(table, unit, [table[watcher]] if watcher else _enemies(table, unit))


def _roll_stealth(table: GridTable, unit: Unit, enemies: list[Unit]) -> None:
    """Roll the unit's Stealth against the nearest enemy's Perception, and reveal it if it loses."""
    if not enemies:
        return
    watcher = min(enemies, key=lambda enemy: feet_between(unit.at, enemy.at))
    stealth = _roll(table, unit, "Stealth", _stealth(table, unit, watcher), f"against {watcher.name}")
    looking = _perception(table, watcher, unit)
    if watcher.card.alert:
        seen = _roll(table, watcher, "Perception", looking, "the higher total wins", stealth.total + 1)
    else:
        passive = Modifier("passive Perception", watcher.card.passive_perception)
        seen = Throw((), (), (passive, *looking[1:]))
    if seen.total > stealth.total:
        found = table.change(unit.id, hidden=False, tested=None)
        table.record(Spotted(table.who(found), table.who(watcher), stealth, seen))
    else:
        table.change(unit.id, tested=table.turn.round)
        table.record(StayedHidden(table.who(unit), table.who(watcher), stealth, seen))


def _stealth(table: GridTable, unit: Unit, watcher: Unit) -> list[Modifier]:
    bonus = figures.stealth(table, unit)
    source = (
        "Stealth"
        if unit.card.trained_stealth in (None, bonus)
        else "Dexterity, as its commander lacks Stealth"
    )
    return [
        Modifier(source, bonus),
        *modifiers_on(table, unit, Stat.STEALTH, watcher),
        *modifiers_on(table, watcher, Stat.STEALTH_AGAINST, unit),
        *figures.on_every_roll(table, unit, watcher),
    ]


def _perception(table: GridTable, watcher: Unit, unit: Unit) -> list[Modifier]:
    return [
        Modifier("Perception", watcher.card.perception),
        *modifiers_on(table, watcher, Stat.PERCEPTION, unit),
        *modifiers_on(table, unit, Stat.PERCEPTION_AGAINST, watcher),
        *figures.on_every_roll(table, watcher, unit),
    ]


def _roll(
    table: GridTable,
    unit: Unit,
    skill: str,
    modifiers: list[Modifier],
    detail: str,
    mark: int | None = None,
    *,
    secret: bool = True,
) -> Throw:
    """Roll a d20 for a skill. The GM rolls a secret Perception, as asking a player gives the ambush away."""
    bonus = total(modifiers)
    roll = Roll(
        (20,),
        f"{skill}: {unit.name}",
        f"{signed(bonus)}, {detail}",
        net_edge(modifiers),
        None if secret and not unit.hidden else unit.id,
        needed=None if mark is None else mark - bonus,
        bonus=bonus,
        band=None if mark is None else lambda face: face >= mark - bonus,
    )
    return Throw(roll.dice, table.roll(roll), tuple(modifiers))


def tested_first(table: GridTable, key: str, target: str) -> bool:
    """Queue the Stealth roll that an attacker owes, and return whether it owed one.

    The roll is a stage of its own, so that the odds stay quick.
    """
    if untested := is_untested(table, key):
        table.then(_roll_stealth_against, key, target)
    return untested


def spring(table: GridTable, key: str, target: str | None = None) -> None:
    """Bring a hidden unit out as an ambusher, unless a Stealth roll that it owes gets it spotted first."""
    if is_untested(table, key):
        _roll_stealth_against(table, key, target)
    if table[key].hidden:
        unit = table.change(key, hidden=False, ambush=AMBUSH_TURNS, tested=None)
        table.record(AmbushSprung(table.who(unit)))


def give_away(table: GridTable, key: str, target: str | None = None) -> None:
    """Spring an attacking unit's ambush, and let enemies try to pinpoint its cloak."""
    spring(table, key, target)
    if (cloak := table[key].cloak) and not cloak.fired:
        table.change(key, cloak=replace(cloak, fired=True))


def uncover(table: GridTable, key: str, enemy: str | None = None) -> None:
    """End the hiding and the cloak of a unit that has met an enemy."""
    spring(table, key, enemy)
    if (cloak := table[key].cloak) and not cloak.discovered:
        found = table.change(key, cloak=replace(cloak, discovered=True))
        table.record(Discovered(table.who(found)))


def uncover_the_met(table: GridTable) -> None:
    """Uncover every secret unit that is within melee range of an enemy."""
    for key in dict.fromkeys((*table.battle.lurking, *table.changed)) if table.turn.round else ():
        if table[key].secret and (met := table.opponents(table[key])):
            uncover(table, key, met[0].id)


def require_findable(table: GridTable, unit: Unit, target: Unit) -> None:
    if not target.cloak or not target.cloaked or not table.hostile(unit, target):
        raise Refusal(f"{target.name}: not a cloaked enemy", final=True)
    if unit.id in target.cloak.pinpointed_by:
        raise Refusal(f"{unit.name} has already pinpointed {target.name}", final=True)
    table.require(target.cloak.fired, f"{target.name} cannot be pinpointed until it has fired")
    table.require(not table.turn_of(unit.id).pinpointed, f"{unit.name} already tried to pinpoint this turn")


def pinpoint(table: GridTable, seeker: str, sought: str) -> None:
    unit, target = table[seeker], table[sought]
    modifiers = _perception(table, unit, target)
    throw = _roll(
        table, unit, "Pinpoint", modifiers, f"to reach {PINPOINT_MARK}", PINPOINT_MARK, secret=False
    )
    found = None
    if throw.total >= PINPOINT_MARK and target.cloak:
        cloak = replace(target.cloak, pinpointed_by=(*target.cloak.pinpointed_by, seeker))
        found = table.who(table.change(sought, cloak=cloak))
    table.record(Pinpointed(table.who(unit), found, throw, PINPOINT_MARK))
