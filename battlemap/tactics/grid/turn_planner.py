"""One unit's turn, an order at a time."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

from battlemap.rules.core.names import listing
from battlemap.rules.core.schema import Order
from battlemap.rules.core.sides import Temper
from battlemap.rules.grid import orders
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.model.geometry import SPAN, Arc, Square, arc_of, squares_apart, squares_for
from battlemap.rules.grid.model.terrain import Look
from battlemap.rules.grid.movement.moving import held_fast
from battlemap.rules.grid.options import pinpointable
from battlemap.tactics.grid import ability_use, attack_options, marching, sieges
from battlemap.tactics.grid.approaches import Approach
from battlemap.tactics.grid.attack_options import AttackOption
from battlemap.tactics.grid.generalship import evading
from battlemap.tactics.grid.generalship.duties import goals_of
from battlemap.tactics.grid.known_field import KnownField
from battlemap.tactics.grid.where_to_go import MarchPlanner
from battlemap.tactics.pilot import Decision

_COVER = (Look.WOODS, Look.HOUSES, Look.RUBBLE, Look.MARSH)
_VERBS = {Approach.FIRE: "fire at", Approach.FIRE_IN_MELEE: "fire at", Approach.SHOT: "shoot at"}


@lru_cache(maxsize=1024)
def ending(unit: str) -> Decision:
    return Decision(orders.End(unit=unit), "", unit)


class TurnPlanner:
    """Picks the active unit's next order. `given` is what the autopilot has already ordered in this turn."""

    def __init__(self, known: KnownField, given: Sequence[Order]) -> None:
        self.known, self.given, self.goals = known, given, goals_of(known)
        self.moved = bool(given) and any(order.do in ("move", "charge") for order in given)
        self.uses = (
            sorted(ability_use.uses(known, given), key=lambda use: -use.value) if known.me.chosen else []
        )

    @property
    def free(self) -> bool:
        """Whether the unit may move, and would."""
        return not self.goals.rooted and not self.moved and self.known.mobile

    def decide(self) -> Decision:
        known = self.known
        if known.battle.lurking and (decision := self._pinpoint()):
            return decision
        for use in self.uses:
            if use.value >= ability_use.WORTH_USING and not use.ability.takes_action:
                return ability_use.use(known, use)
        decision = self._after_acting() if known.turn.acted else self._act()
        return decision or ending(known.unit.id)

    def _pinpoint(self) -> Decision | None:
        """A cloaked enemy gives itself away by firing."""
        known = self.known
        for key in pinpointable(known.table, known.unit):
            return known.order(orders.Pinpoint, "look for whatever is firing unseen", target=key)
        return None

    def _after_acting(self) -> Decision | None:
        known = self.known
        if self.goals.flees and self.free and (decision := self._march()):
            return decision
        if known.turn.disengaged and self.free and known.touching and (to := marching.refuge(known)[0]):
            return known.move(to, "")
        stands = self.goals.rooted or known.touching or known.unit.guarding
        settled = self.moved and self.given[-1].do in ("move", "face")
        away = evading.evade if self.goals.evades else marching.keep_away
        if self.goals.shy and not stands and not settled and (decision := away(known)):
            return decision
        turn = marching.face_the_enemy(known)
        return _then(turn, ending(known.unit.id)) if turn and not known.me.chosen else turn

    def _act(self) -> Decision | None:
        known, goals = self.known, self.goals
        if goals.flees and self.free and (known.turn.disengaged or not known.pressing):
            return self._march() or self._at_a_stand()
        if goals.evades and not known.me.shoots and not known.touching:
            return (evading.evade(known) if self.free else None) or self._guard(
                "" if self.moved else goals.purpose
            )
        if goals.flees and self.free and not known.turn.halted:
            return known.order(orders.Disengage, "disengage, to get away")
        if known.pressing or (known.touching and known.me.shoots and self.free):
            return self._in_melee()
        errand = goals.urgent or (goals.single_minded and not self._can_hit_quarry())
        return (
            (self._march() if errand and not self._can_charge_quarry() else None)
            or self._from_afar()
            or self._march()
            or self._at_a_stand()
        )

    def _can_hit_quarry(self) -> bool:
        return any(
            option.target.id in self.goals.quarry for option in attack_options.shots(self.known, self.goals)
        )

    def _can_charge_quarry(self) -> bool:
        return self.goals.single_minded and bool(self._charges(-self.goals.daring))

    def _march(self) -> Decision | None:
        if self.moved and not self.known.battle.machines:
            return None
        march = MarchPlanner(self.known, self.goals, self.given, free=self.free).decide()
        return _then(march, self._guard_and_end("")) if march and self._is_whole_turn(march) else march

    def _charges(self, floor: float) -> list[AttackOption]:
        """The charges that may be worth more than `floor`."""
        known, goals = self.known, self.goals
        if not self.free or (not known.pressing and (goals.urgent or attack_options.firing_range(known))):
            return []
        found = attack_options.charges(known, goals, floor)
        return [option for option in found if not goals.walled or known.is_inside(option.target)]

    def _in_melee(self) -> Decision:
        known, goals = self.known, self.goals
        option, guard = (
            attack_options.best(known, list(attack_options.strikes(known, goals))),
            attack_options.guarding(known, goals),
        )
        staying = max(guard, option.value) if option else guard
        option = (
            attack_options.best(known, [each for each in self._charges(staying) if each.value > staying])
            or option
        )
        value = option.value if option else guard
        if decision := self._ability(max(0, option.estimate.gain if option else 0)) or self._break_off(
            max(value, guard)
        ):
            return decision
        if option and value >= guard:
            return self._strike(option)
        many = len(known.pressing) > 1
        return self._guard(f"guard, to strike {'each of them' if many else 'back'} and be harder to hit")

    def _break_off(self, staying: float) -> Decision | None:
        """Shooters and riders leave a melee that is against them."""
        known, goals, me = self.known, self.goals, self.known.me
        if not (goals.shy or me.rides) or goals.rooted or self.moved or known.turn.halted or staying > 0.5:
            return None
        if figures.hauling(known.table, known.unit) or (not goals.shy and staying > -goals.daring / 2):
            return None
        to, safe = marching.refuge(known)
        if not to:
            return None
        foe = (known.pressing or known.touching)[0]
        paid, held = attack_options.opportunity_losses(known), held_fast(known.table, known.unit)
        shot = known.estimate(known.me, foe, Approach.SHOT).gain if me.shoots and not held else 0
        if (
            max(0, shot - paid) - (0 if safe else 0.6 * sum(attack_options.incoming(known).values()))
            <= staying
        ):
            return None
        if not held and (shot > paid or not paid):
            return known.move(to, f"break away from {foe.unit.short_name}" + ", to shoot" * me.shoots)
        why = f"disengage from {foe.unit.short_name}, as this melee is against it"
        return known.order(orders.Disengage, why)

    def _ability(self, rival: float) -> Decision | None:
        """An ability that takes the action, if it does more than the attack that it would replace."""
        use = next((each for each in self.uses if each.ability.takes_action), None)
        return (
            ability_use.use(self.known, use)
            if use and use.value > max(rival, ability_use.WORTH_USING)
            else None
        )

    def _from_afar(self) -> Decision | None:
        known, goals = self.known, self.goals
        option = attack_options.best(
            known,
            [
                *(() if known.touching else attack_options.shots(known, goals)),
                *self._charges(-goals.daring),
            ],
        )
        if option and option.squares and option.value < -goals.daring:
            option = None
        if option and not option.squares and (not option.target.fighting or self._too_soon()) and self.free:
            option = None
        bombardment = sieges.bombardment(known) if known.battle.machines and not goals.single_minded else None
        gain = option.estimate.gain if option else 0
        if decision := self._ability(max(gain, bombardment.value if bombardment else 0)):
            return decision
        if bombardment and bombardment.value > gain and not known.unit.hidden:
            return sieges.batter(known, bombardment.target, firing=bombardment.firing)
        return self._strike(option) if option else None

    def _too_soon(self) -> bool:
        """An ambush is kept until the enemy is close enough to spot it, or friends are hard pressed."""
        known = self.known
        if not known.unit.hidden or not self.goals.patient or not known.foes:
            return False
        apart, foe = known.foes[0]
        hurt = any(friend.br < friend.unit.card.br for friend in known.friends)
        return not hurt and apart > squares_for(known.battle.house_rules.spotting_range) + foe.steps // 2

    def _strike(self, option: AttackOption) -> Decision:
        known, target, firing = self.known, option.target, option.approach.firing
        keys: dict[str, object] = {"target": target.id}
        odds = f"({option.estimate.hit:.0%} to hit)"
        if known.me.declared and (used := ability_use.declared(known, target.unit, firing=firing)):
            keys["use"] = tuple(ability.id for ability in used)
            odds = f"{odds}, with {listing(ability.name for ability in used)}"
        verb = "charge" if option.squares else _VERBS.get(option.approach, "attack")
        why = f"{'spring the ambush, and ' * known.unit.hidden}{verb} {self._describe(option)} {odds}"
        if option.squares:
            return self._square_up(option) or known.travel(orders.Charge, self._square(option), why, **keys)
        return known.order(orders.Fire if firing else orders.Attack, why, **keys)

    def _describe(self, option: AttackOption) -> str:
        name = option.target.unit.short_name
        if option.approach.flanking or option.squares:
            return f"{name} {'in the flank' if option.approach.flanking else 'head on'}"
        if option.target.id in self.goals.quarry:
            return f"{name}, who matter most"
        return f"{name}, {'near to breaking' if option.estimate.out > 0.25 else 'the best mark'}"

    def _square(self, option: AttackOption) -> Square:
        (x, y), (east, south) = option.target.at, option.side.step
        return self.known.terrain.nearest(option.squares, (x + east * SPAN, y + south * SPAN))

    def _square_up(self, option: AttackOption) -> Decision | None:
        """A guard strikes as a charge arrives, so the charger must face the right way by then."""
        known, facing = self.known, option.side.turned(2)
        if not option.target.unit.guarding or known.pressing or any(each.do == "face" for each in self.given):
            return None
        spare = known.feet_after_turning(facing)
        return marching.turn_to(known, facing, "") if option.squares & known.reach.within(spare) else None

    def _at_a_stand(self) -> Decision | None:
        known, goals = self.known, self.goals
        found = attack_options.strikes(known, goals) if known.touching else attack_options.shots(known, goals)
        if (option := attack_options.best(known, list(found))) and not self._too_soon():
            return self._strike(option)
        if self.moved:
            # The move has said what the turn is for.
            return self._guard("")
        if goals.goal:
            return self._guard(f"guard {'at' if goals.rooted else 'on the way to'} {goals.purpose}")
        if self._can_hide():
            return known.order(orders.Hide, "hide in this cover, and wait for them")
        purpose = goals.purpose or ("hold" if goals.rooted else "wait for an opening")
        return self._guard(f"{purpose}, on guard")

    def _can_hide(self) -> bool:
        """Early on, for one that is waiting anyway, in cover and far from the enemy."""
        known, unit, goals = self.known, self.known.unit, self.goals
        waiting = (
            goals.temper is Temper.CUNNING
            and (goals.patient or goals.behind)
            and not goals.walled
            and not unit.stance
        )
        far = bool(known.foes) and known.foes[0][0] > 2 * known.foes[0][1].steps
        return bool(
            waiting
            and far
            and known.turn.round <= 3
            and not (unit.hidden or unit.machine)
            and known.battle.field[unit.at].look in _COVER
        )

    def _guard(self, why: str) -> Decision:
        """A guard cannot turn, so it turns first."""
        turned = bool(self.given) and self.given[-1].do == "face"
        guard = self._guard_and_end(why)
        first = None if turned else marching.face_the_enemy(self.known)
        return _then(first, guard) if first else guard

    def _guard_and_end(self, why: str) -> Decision:
        return _then(self.known.order(orders.Guard, why), ending(self.known.unit.id))

    def _is_whole_turn(self, march: Decision) -> bool:
        """Whether the unit can only guard after this move, and is sure to be facing the enemy."""
        known, battle, order = self.known, self.known.battle, march.order
        if battle.machines or battle.lurking or battle.hazards or not isinstance(order, orders.Move):
            return False
        if self.goals.flees or known.me.shoots or known.me.chosen or known.touching or not known.enemies:
            return False
        # The move can bring no enemy from beyond this nearer than the nearest.
        within = known.enemies[0][0] + 2 * squares_apart(order.to, known.unit.at)
        near = known.enemies[: bisect_right(known.enemies, within, key=itemgetter(0))]
        apart, nearest = min(((squares_apart(order.to, foe.at), foe) for _, foe in near), key=itemgetter(0))
        return (
            apart > SPAN and nearest.fighting and arc_of(nearest.at, order.to, known.unit.facing) is Arc.FRONT
        )


def _then(first: Decision, second: Decision) -> Decision:
    return Decision(first.order, first.why, first.unit, second)
