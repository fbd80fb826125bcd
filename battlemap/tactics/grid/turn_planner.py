"""One unit's turn on the grid, as an ordered list of behaviours. The first that applies is done."""

from collections.abc import Sequence
from functools import lru_cache

from battlemap.rules.core.names import listing
from battlemap.rules.core.schema import Order
from battlemap.rules.core.sides import Temper
from battlemap.rules.grid import orders
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.model.geometry import SPAN, Arc, arc_of, squares_apart, squares_for
from battlemap.rules.grid.model.terrain import Look
from battlemap.rules.grid.movement.moving import held_fast
from battlemap.rules.grid.options import pinpointable
from battlemap.tactics.grid import ability_use, attack_options, marching, sieges
from battlemap.tactics.grid.approaches import Approach
from battlemap.tactics.grid.attack_options import AttackOption
from battlemap.tactics.grid.generalship import evading, harmful_ground
from battlemap.tactics.grid.generalship.duties import goals_of
from battlemap.tactics.grid.heroes import power_use
from battlemap.tactics.grid.known_field import KnownField, within
from battlemap.tactics.grid.where_to_go import MarchPlanner
from battlemap.tactics.pilot import Decision

_COVER = (Look.WOODS, Look.HOUSES, Look.RUBBLE, Look.MARSH)
_VERBS = {Approach.FIRE: "fire at", Approach.FIRE_IN_MELEE: "fire at", Approach.SHOT: "shoot at"}


@lru_cache(maxsize=1024)
def ending(unit: str) -> Decision:
    """Return the decision to end that unit's turn."""
    return Decision(orders.End(unit=unit), "", unit)


class TurnPlanner:
    """Picks the active unit's next order. `given` is what the autopilot has already ordered in this turn."""

    def __init__(self, known: KnownField, given: Sequence[Order]) -> None:
        self.known, self.given, self.goals = known, given, goals_of(known)
        self.moved = bool(given) and any(order.do in ("move", "charge") for order in given)
        self.uses = ability_use.uses(known, given) if known.me.chosen else []

    @property
    def free(self) -> bool:
        """Whether the unit may move, and would."""
        return not self.goals.stays_put and not self.moved and self.known.mobile

    def decide(self) -> Decision:
        """Return the order of the first behaviour that applies, unless harmful ground calls for another."""
        known, decision = self.known, self._first_behaviour()
        if not known.perils or self.moved:
            return decision
        if known.no_stopping & known.here:
            return harmful_ground.step_out(known, self.goals, decision) or decision
        waits = not (known.turn.acted or known.pressing) and harmful_ground.is_idle(decision)
        if waits and known.hazards and self.free:
            rash = TurnPlanner(known.heedless(), self.given).decide()
            if rash.order.do == "face" and not rash.then:
                rash = TurnPlanner(known.heedless(), [*self.given, rash.order]).decide()
            if harmful_ground.pays_to_cross(known, self.goals, rash):
                return rash._replace(why=f"{rash.why}, as there is no safe way", then=None)
        return decision

    def _first_behaviour(self) -> Decision:
        if free_action := self.look_for_the_unseen() or self.use_free_ability():
            return free_action
        if self.known.turn.acted:
            return (
                self.run_on()
                or self.leave_the_melee()
                or self.keep_out_of_reach()
                or self.face_the_enemy()
                or ending(self.known.unit.id)
            )
        return (
            self.get_away()
            or self.use_a_power()
            or self.fight_in_melee()
            or self.go_on_its_errand()
            or self.charge_or_shoot()
            or self.march()
            or self.stand_its_ground()
        )

    def look_for_the_unseen(self) -> Decision | None:
        """Try to pinpoint a cloaked enemy that has given itself away by firing."""
        known = self.known
        for key in pinpointable(known.table, known.unit) if known.battle.lurking else ():
            return known.order(orders.Pinpoint, "look for whatever is firing unseen", target=key)
        return None

    def use_free_ability(self) -> Decision | None:
        """Use the best ability that takes no action, if it is worth using up."""
        for use in self.uses:
            if use.value >= ability_use.WORTH_USING and not use.ability.takes_action:
                return ability_use.use(self.known, use)
        return None

    def get_away(self) -> Decision | None:
        """Run for the way out, or circle away from the enemy, if that is what it is there for."""
        known, goals = self.known, self.goals
        escapes = goals.flees and self.free
        if escapes and (known.turn.disengaged or not known.pressing):
            return self.march() or self.stand_its_ground()
        if goals.evades and not known.me.shoots and not known.touching:
            move = evading.evade(known) if self.free else None
            return move or self._guard("" if self.moved else goals.purpose)
        if escapes and not known.turn.halted:
            return known.order(orders.Disengage, "disengage, to get away")
        return None

    def use_a_power(self) -> Decision | None:
        """Breathe or cast, or move to where it can, if that does more than an attack."""
        # Turning changes no aim, so it has weighed them already.
        if not self.known.me.powered or (self.given and self.given[-1].do == "face") or self._too_soon():
            return None
        roams = self.free and not (self.goals.urgent or self.known.turn.halted or self.known.unit.machine)
        return power_use.use_a_power(self.known, self.goals, free=roams)

    def fight_in_melee(self) -> Decision | None:
        """Attack, charge another enemy, use an ability, break off or guard: whichever gains most."""
        known, goals = self.known, self.goals
        if not known.pressing and not (known.touching and known.me.shoots and self.free):
            return None
        option = attack_options.best(known, attack_options.strikes(known, goals))
        guard = attack_options.guarding(known, goals)
        staying = max(guard, option.value) if option else guard
        better = [each for each in self._charges(staying) if each.value > staying]
        option = attack_options.best(known, better) or option
        value, gain = (option.value, option.estimate.gain) if option else (guard, 0)
        if decision := self._ability(gain) or self._break_off(max(value, guard)):
            return decision
        if option and value >= guard:
            return self._strike(option)
        many = len(known.pressing) > 1
        return self._guard(f"guard, to strike {'each of them' if many else 'back'} and be harder to hit")

    def go_on_its_errand(self) -> Decision | None:
        """March before it fights, if its goal is urgent or its only quarry is out of reach."""
        goals = self.goals
        if not goals.single_minded:
            return self.march() if goals.urgent else None
        in_range = any(each.target.id in goals.quarry for each in attack_options.shots(self.known, goals))
        return None if in_range or self._charges(-goals.daring) else self.march()

    def charge_or_shoot(self) -> Decision | None:
        """Charge, shoot, bombard or use an ability, whichever gains most, if it dares."""
        known, goals = self.known, self.goals
        shots = () if known.touching else attack_options.shots(known, goals)
        option = attack_options.best(known, [*shots, *self._charges(-goals.daring)])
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

    def march(self) -> Decision | None:
        """Move, or work a machine. `MarchPlanner` has its own list of behaviours."""
        if self.moved and not self.known.battle.machines:
            return None
        march = MarchPlanner(self.known, self.goals, self.given, free=self.free).decide()
        return march.followed_by(self._guard_and_end("")) if march and self._is_whole_turn(march) else march

    def stand_its_ground(self) -> Decision:
        """Attack whatever is in reach from here, or else hide or guard."""
        known, goals = self.known, self.goals
        found = attack_options.strikes(known, goals) if known.touching else attack_options.shots(known, goals)
        if (option := attack_options.best(known, found)) and not self._too_soon():
            return self._strike(option)
        if self.moved:
            # The move has said what the turn is for.
            return self._guard("")
        if goals.goal:
            return self._guard(f"guard {'at' if goals.stays_put else 'on the way to'} {goals.purpose}")
        if self._can_hide():
            return known.order(orders.Hide, "hide in this cover, and wait for them")
        purpose = goals.purpose or ("hold" if goals.stays_put else "wait for an opening")
        return self._guard(f"{purpose}, on guard")

    def run_on(self) -> Decision | None:
        """Go on towards the way out, if it must escape."""
        return self.march() if self.goals.flees and self.free else None

    def leave_the_melee(self) -> Decision | None:
        """Move away from the enemies that it has disengaged from."""
        known = self.known
        if known.turn.disengaged and self.free and known.touching and (to := marching.refuge(known)[0]):
            return known.move(to, "")
        return None

    def keep_out_of_reach(self) -> Decision | None:
        """Move to where it cannot be charged, if it avoids charges and has not just moved."""
        known, goals = self.known, self.goals
        if goals.stays_put or known.touching or known.unit.guarding:
            return None
        if not goals.avoids_charges:
            has_cast = known.me.powered and self.given and self.given[-1].do == "power"
            return power_use.keep_its_distance(known) if has_cast else None
        if self.moved and self.given[-1].do in ("move", "face"):
            return None
        return evading.evade(known) if goals.evades else marching.keep_away(known)

    def face_the_enemy(self) -> Decision | None:
        """Turn so as not to be flanked."""
        turn = marching.face_the_enemy(self.known)
        return turn.followed_by(ending(self.known.unit.id)) if turn and not self.known.me.chosen else turn

    def _charges(self, floor: float) -> list[AttackOption]:
        """Return the charges that may be worth more than `floor`."""
        known, goals = self.known, self.goals
        if not self.free or (not known.pressing and (goals.urgent or attack_options.firing_range(known))):
            return []
        found = attack_options.charges(known, goals, floor)
        return [option for option in found if not goals.keeps_to_walls or known.is_inside(option.target)]

    def _break_off(self, staying: float) -> Decision | None:
        """Take shooters or riders out of a melee, if leaving is worth more than `staying`."""
        known, goals, me = self.known, self.goals, self.known.me
        keen = goals.avoids_charges or (me.rides and staying <= -goals.daring / 2)
        if not keen or staying > 0.5 or goals.stays_put or self.moved or known.turn.halted:
            return None
        if figures.hauling(known.table, known.unit):
            return None
        to, safe = marching.refuge(known)
        if not to:
            return None
        foe = (known.pressing or known.touching)[0]
        paid, held = attack_options.opportunity_losses(known), held_fast(known.table, known.unit)
        shot = known.estimate(known.me, foe, Approach.SHOT).gain if me.shoots and not held else 0
        followed = 0 if safe else 0.6 * sum(attack_options.incoming(known).values())
        if max(0, shot - paid) - followed <= staying:
            return None
        if not held and (shot > paid or not paid):
            return known.move(to, f"break away from {foe.unit.short_name}{', to shoot' if me.shoots else ''}")
        why = f"disengage from {foe.unit.short_name}, as this melee is against it"
        return known.order(orders.Disengage, why)

    def _ability(self, rival: float) -> Decision | None:
        """Use an ability that takes the action, if it gains more than the `rival` attack."""
        for use in self.uses:
            if use.ability.takes_action and use.value > max(rival, ability_use.WORTH_USING):
                return ability_use.use(self.known, use)
        return None

    def _too_soon(self) -> bool:
        """Whether an ambusher should wait, as it cannot be spotted yet and no friend is hurt."""
        known = self.known
        if not known.unit.hidden or not self.goals.patient or not known.foes:
            return False
        apart, foe = known.foes[0]
        hurt = any(friend.br < friend.unit.card.br for friend in known.friends)
        return not hurt and apart > squares_for(known.battle.house_rules.spotting_range) + foe.steps // 2

    def _strike(self, option: AttackOption) -> Decision:
        """Return the order for that attack, with the abilities worth declaring."""
        known, target, firing = self.known, option.target, option.approach.firing
        keys: dict[str, object] = {"target": target.id}
        using = ""
        if known.me.declared and (used := ability_use.declared(known, target.unit, firing=firing)):
            keys["use"] = tuple(ability.id for ability in used)
            using = f", with {listing(ability.name for ability in used)}"
        verb = "charge" if option.squares else _VERBS.get(option.approach, "attack")
        why = f"{verb} {self._describe(option)}{using}"
        if known.unit.hidden:
            why = f"spring the ambush, and {why}"
        if option.squares:
            (x, y), (east, south) = target.at, option.side.step
            to = known.board.nearest(option.squares, (x + east * SPAN, y + south * SPAN))
            return self._square_up(option) or known.travel(orders.Charge, to, why, **keys)
        return known.order(orders.Fire if firing else orders.Attack, why, **keys)

    def _describe(self, option: AttackOption) -> str:
        name = option.target.unit.short_name
        if option.approach.flanking or option.squares:
            return f"{name} {'in the flank' if option.approach.flanking else 'head on'}"
        if option.target.id in self.goals.quarry:
            return f"{name}, who matter most"
        return f"{name}, {'near to breaking' if option.estimate.out > 0.25 else 'the best mark'}"

    def _square_up(self, option: AttackOption) -> Decision | None:
        """Turn before charging a guard, which strikes as the charge arrives."""
        known, facing = self.known, option.side.turned(2)
        if not option.target.unit.guarding or known.pressing or any(each.do == "face" for each in self.given):
            return None
        spare = known.feet_after_turning(facing)
        return marching.turn_to(known, facing, "") if option.squares & known.reach.within(spare) else None

    def _can_hide(self) -> bool:
        """Whether it is early, and the unit is waiting anyway, in cover and far from the enemy."""
        known, unit, goals = self.known, self.known.unit, self.goals
        if goals.temper is not Temper.CUNNING or not (goals.patient or goals.behind) or known.turn.round > 3:
            return False
        if goals.keeps_to_walls or unit.stance or unit.hidden or unit.machine or not known.foes:
            return False
        apart, foe = known.foes[0]
        return apart > 2 * foe.steps and known.battle.field[unit.at].look in _COVER

    def _guard(self, why: str) -> Decision:
        """Guard and end the turn, but face the enemy first, as a guard cannot turn."""
        turned = bool(self.given) and self.given[-1].do == "face"
        guard = self._guard_and_end(why)
        first = None if turned else marching.face_the_enemy(self.known)
        return first.followed_by(guard) if first else guard

    def _guard_and_end(self, why: str) -> Decision:
        return self.known.order(orders.Guard, why).followed_by(ending(self.known.unit.id))

    def _is_whole_turn(self, march: Decision) -> bool:
        """Whether the unit can only guard after this move, and is sure to be facing the enemy."""
        known, battle, order = self.known, self.known.battle, march.order
        obstacles = battle.machines or battle.lurking or any(each.box for each in battle.conditions)
        if obstacles or not isinstance(order, orders.Move):
            return False
        if self.goals.flees or known.me.shoots or known.me.chosen or known.me.powered:
            return False
        if known.touching or not known.enemies:
            return False
        # The move can bring no enemy from beyond this nearer than the nearest.
        near = within(known.enemies, known.enemies[0][0] + 2 * squares_apart(order.to, known.unit.at))
        nearest = min(near, key=lambda foe: squares_apart(order.to, foe.at))
        in_front = arc_of(nearest.at, order.to, known.unit.facing) is Arc.FRONT
        return in_front and nearest.fighting and squares_apart(order.to, nearest.at) > SPAN
