"""An army's plan. It follows from the strengths, the clock and the walls, so it changes when they do."""

from collections.abc import Iterable
from dataclasses import dataclass

from battlemap.rules.core.directives import Directive, Tactic
from battlemap.rules.core.sides import Temper
from battlemap.rules.core.story.model import Aim, Objective
from battlemap.rules.core.story.objectives import ahead
from battlemap.rules.grid.model.geometry import Square
from battlemap.tactics.grid import attack_options, sieges
from battlemap.tactics.grid.fighters import Fighter
from battlemap.tactics.grid.known_field import KnownField

# Someone must strike first. After this round, an army that has no clock on its side stops waiting.
PATIENCE = 20
# Fewer sections of wall than this shelter only those who stand on them.
_FORT = 3
# How much stronger the enemy must be for an army to keep to the defence, or itself be to sally.
_OUTMATCHED, _SALLY = 1.3, 1.5
# For so many rounds, it would rather be shot at than go out.
_SHORT_WAIT = 4


@dataclass(frozen=True, slots=True)
class Plan:
    """A side's directive, with what its units need to know to follow it."""

    directive: Directive[Square]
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
    """Return the plan of the active unit's side. It is cached, so it must not depend on where units stand."""
    battle, roster = known.battle, known.estimator.roster
    key = known.unit.side, battle.turn.round, id(battle.sides), battle.plot.objectives, battle.plot.last_round
    if battle.lurking or (plan := roster.plans.get(key)) is None:
        plan = roster.plans[key] = _make(known)
    assert isinstance(plan, Plan)
    return plan


def _worth(fighters: Iterable[Fighter]) -> int:
    return sum(each.worth for each in fighters)


def _make(known: KnownField) -> Plan:
    battle, outlook = known.battle, _Outlook(known)
    ours, theirs = outlook.ours, outlook.theirs
    foot = [each for each in ours if not (each.shoots or each.rides or each.unit.machine or each.unit.flying)]
    crews = {each.id: battle.machines[each.unit.machine] for each in ours if each.unit.machine}
    plug = max(foot, key=lambda each: each.br, default=None)
    return Plan(
        Directive(outlook.best_tactic()),
        outlook.objectives,
        plug.id if plug else None,
        tuple(crew for crew, machine in crews.items() if sieges.is_assault(known, machine)),
        min((e.steps for e in foot if e.steps), default=0),
        sum(each.shoots for each in ours) > sum(each.shoots for each in theirs),
    )


class _Outlook:
    """How the battle stands for a side: the facts from which its tactic is chosen."""

    def __init__(self, known: KnownField) -> None:
        self.known, self.now = known, known.turn.round
        self.ours, self.theirs = [each for each in known.army if each.fighting], known.all_foes()
        self.temper = known.battle.sides[known.unit.side].temper
        plot, armies = known.battle.plot, known.battle.armies
        army = armies[known.unit.side]
        heard_of = [each for each in plot.objectives if armies[each.side] == army or not each.secret]
        self.objectives = tuple(
            e for e in heard_of if not e.met and (e.kind is not Aim.PROTECT or self.now <= (e.round or 0))
        )
        ends = [(e.round, armies[e.side]) for e in self.objectives if e.round and not e.points]
        if plot.last_round and (leader := ahead(heard_of, armies)):
            ends.append((plot.last_round, leader))
        # It is `lasting` if it wins when the rounds run out, and `pressed` if the enemy does.
        last, winner = min(ends, default=(0, None))
        self.rounds_left = last - self.now + 1
        self.lasting, self.pressed = winner == army, winner not in (army, None)
        more_walls = len(known.walls[0]) - len(known.walls[1])
        self.in_a_fort, self.faces_a_fort = more_walls >= _FORT, -more_walls >= _FORT

    def best_tactic(self) -> Tactic:
        """Return the first tactic that suits."""
        if self.temper is Temper.RABBLE:
            return Tactic.ATTACK
        if self.faces_a_fort:
            return Tactic.OUTLAST if self.lasting else Tactic.STORM
        if self._can_outrun_them():
            if all(each.shoots for each in self.ours) and not self.pressed:
                return Tactic.KITE
            if self.lasting and _worth(self.ours) < _worth(self.theirs):
                return Tactic.EVADE
        if self._loses_by_waiting():
            return Tactic.CLOSE_IN
        if self.lasting:
            return Tactic.HOLD_WALLS if self.in_a_fort else Tactic.OUTLAST
        if self.pressed or self.now > PATIENCE:
            return Tactic.ADVANCE
        if self.in_a_fort:
            return Tactic.HOLD_WALLS
        return Tactic.DEFEND if self._is_outmatched() else Tactic.ADVANCE

    def _ranges(self, army: list[Fighter]) -> list[tuple[int, Fighter]]:
        """Return those that can shoot or fire, each after its range."""
        return [(squares, each) for each in army if (squares := attack_options.range_of(self.known, each))]

    def _can_outrun_them(self) -> bool:
        """Whether it is cunning, much faster than any who would chase it, and has no ground to keep."""
        chasers = [each.steps for each in self.theirs if not each.shoots]
        return (
            self.temper is Temper.CUNNING
            and bool(chasers)
            and min([each.steps for each in self.ours]) >= 1.5 * max(chasers)
            and not any(each.area and each.kind is not Aim.ESCAPE for each in self.objectives)
            and not self.known.walls[0]
        )

    def _loses_by_waiting(self) -> bool:
        """Whether it would wait for long under bows that outrange its own, and is the stronger in melee."""
        long_wait = self.rounds_left > _SHORT_WAIT if self.lasting else self.in_a_fort and not self.pressed
        if not long_wait:
            return False
        our_bows, their_bows = self._ranges(self.ours), self._ranges(self.theirs)
        if max((far for far, _ in their_bows), default=0) <= max((far for far, _ in our_bows), default=0):
            return False
        ours = _worth(self.ours) - _worth(each for _, each in our_bows)
        theirs = _worth(e for e in self.theirs if not e.shoots) + _worth(e for _, e in their_bows) / 2
        return ours > (_SALLY if self.in_a_fort else 1) * theirs

    def _is_outmatched(self) -> bool:
        """Whether the enemy is clearly stronger, but has no more shooters with which to punish waiting."""
        weaker = _worth(self.theirs) > _OUTMATCHED * _worth(self.ours)
        return weaker and len(self._ranges(self.theirs)) <= len(self._ranges(self.ours))
