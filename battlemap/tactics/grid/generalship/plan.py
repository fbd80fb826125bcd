"""An army's plan. It follows from the strengths, the clock and the walls, so it changes when they do."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from battlemap.rules.core.sides import Temper
from battlemap.rules.core.story.model import Aim, Objective
from battlemap.rules.core.story.objectives import ahead
from battlemap.tactics.grid import attack_options, sieges
from battlemap.tactics.grid.fighters import Fighter
from battlemap.tactics.grid.known_field import KnownField

# Someone must strike first. After this round, an army that has no clock on its side stops waiting.
PATIENCE = 20
# Fewer sections of wall than this shelter only those who stand on them.
_FORT = 3
# How much stronger the enemy must be for an army to keep to the defence, or itself be to sally.
_OUTMATCHED, _SALLY = 1.3, 1.5


class Intent(Enum):
    RUSH = auto()
    ADVANCE = auto()
    DEFEND = auto()
    OUTLAST = auto()
    HOLD_WALLS = auto()
    CLOSE = auto()
    STORM = auto()
    EVADE = auto()
    KITE = auto()


@dataclass(frozen=True, slots=True)
class Plan:
    intent: Intent
    # The objectives that it knows of and that are still open, its own and the enemy's.
    objectives: tuple[Objective, ...] = ()
    # Its strongest foot, which takes any narrow place; and those that have a ram or a tower.
    plug: str | None = None
    rams: tuple[str, ...] = ()
    # The squares that its slowest foot goes in a turn.
    pace: int = 0
    # Whether it has more shooters than the enemy, so that waiting pays.
    outshoots: bool = False


def plan_of(known: KnownField) -> Plan:
    """It is kept for as long as no unit's strength changes, and never rests on where they stand."""
    battle, roster = known.battle, known.estimator.roster
    key = (
        known.unit.side,
        roster.version,
        battle.turn.round,
        id(battle.sides),
        battle.plot.objectives,
        battle.plot.last_round,
    )
    if battle.lurking or (plan := roster.plans.get(key)) is None:
        plan = roster.plans[key] = _make(known)
    assert isinstance(plan, Plan)
    return plan


def _worth(fighters: Sequence[Fighter]) -> int:
    return sum(each.worth for each in fighters)


def _make(known: KnownField) -> Plan:
    battle, armies = known.battle, known.battle.armies
    army = armies[known.unit.side]
    objectives = tuple(
        each
        for each in battle.plot.objectives
        if not each.met and (armies[each.side] == army or not each.secret)
        if each.kind is not Aim.PROTECT or battle.turn.round <= (each.round or 0)
    )
    ours, theirs = [each for each in known.army if each.fighting], known.all_foes()
    foot = [each for each in ours if not (each.shoots or each.rides or each.unit.machine or each.unit.flying)]
    rams = [
        e.id for e in ours if e.unit.machine and sieges.is_assault(known, battle.machines[e.unit.machine])
    ]
    plug = max(foot, key=lambda each: each.br, default=None)
    intent = _intent(known, objectives, ours, theirs)
    return Plan(
        intent,
        objectives,
        plug.id if plug else None,
        tuple(rams),
        min((e.steps for e in foot if e.steps), default=0),
        sum(each.shoots for each in ours) > sum(each.shoots for each in theirs),
    )


def _clock(known: KnownField, objectives: Sequence[Objective]) -> int | None:
    """The rounds that it has only to last: less than nothing if it is the enemy that has, None if neither."""
    battle, armies, now = known.battle, known.battle.armies, known.turn.round
    army = armies[known.unit.side]
    ends = [(e.round, armies[e.side]) for e in objectives if e.round and not e.points]
    open_to_it = [each for each in battle.plot.objectives if armies[each.side] == army or not each.secret]
    if battle.plot.last_round and (leader := ahead(open_to_it, armies)):
        ends.append((battle.plot.last_round, leader))
    last, winner = min(ends, default=(0, None))
    return None if winner is None else max(1, last - now + 1) * (1 if winner == army else -1)


def _intent(
    known: KnownField, objectives: Sequence[Objective], ours: list[Fighter], theirs: list[Fighter]
) -> Intent:
    temper, now = known.battle.sides[known.unit.side].temper, known.turn.round
    if temper is Temper.RABBLE:
        return Intent.RUSH
    clock, (own_walls, their_walls) = _clock(known, objectives), known.walls
    lasting, pressed = clock is not None and clock > 0, clock is not None and clock < 0
    if len(their_walls) >= _FORT + len(own_walls):
        return Intent.OUTLAST if lasting else Intent.STORM
    reach = {e.id: attack_options.range_of(known, e) for e in (*ours, *theirs)}
    our_bows, their_bows = ([each for each in army if reach[each.id]] for army in (ours, theirs))
    chasers = [each for each in theirs if not each.shoots]
    quicker = bool(chasers) and min(each.steps for each in ours) >= 1.5 * max(each.steps for each in chasers)
    placed = any(each.area and each.kind is not Aim.ESCAPE for each in objectives)
    if temper is Temper.CUNNING and quicker and not placed and not own_walls:
        if all(each.shoots for each in ours) and not pressed:
            return Intent.KITE
        if lasting and _worth(ours) < _worth(theirs):
            return Intent.EVADE
    fort = len(own_walls) >= _FORT + len(their_walls)
    outranged = max((reach[e.id] for e in their_bows), default=0) > max(
        (reach[e.id] for e in our_bows), default=0
    )
    hand_to_hand = _worth(ours) - _worth(our_bows) > (_SALLY if fort else 1) * (
        _worth(chasers) + _worth(their_bows) / 2
    )
    if outranged and hand_to_hand and not pressed and (clock or PATIENCE) > 4 and (lasting or fort):
        return Intent.CLOSE
    if fort and not pressed and (lasting or now <= PATIENCE):
        return Intent.HOLD_WALLS
    if lasting:
        return Intent.OUTLAST
    if pressed or now > PATIENCE:
        return Intent.ADVANCE
    return (
        Intent.DEFEND
        if _worth(theirs) > _OUTMATCHED * _worth(ours) and len(their_bows) <= len(our_bows)
        else Intent.ADVANCE
    )
