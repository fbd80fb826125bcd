"""One unit's turn, an order at a time."""

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

from battlemap.rules.core.names import listing
from battlemap.rules.core.schema import Order
from battlemap.rules.grid import orders
from battlemap.rules.grid.model import figures
from battlemap.rules.grid.model.geometry import SPAN, Arc, Square, arc_of, squares_apart, squares_for
from battlemap.rules.grid.movement.moving import held_fast
from battlemap.tactics.grid import ability_use, attack_options, marching, sieges
from battlemap.tactics.grid.attack_options import Blow
from battlemap.tactics.grid.estimates import Way
from battlemap.tactics.grid.goals import brief_of
from battlemap.tactics.grid.known_field import Survey
from battlemap.tactics.grid.where_to_go import Guide
from battlemap.tactics.pilot import Decision

_VERBS = {Way.FIRE: "fire at", Way.SHOT: "shoot at"}


@lru_cache(maxsize=1024)
def ending(unit: str) -> Decision:
    return Decision(orders.End(unit=unit), "", unit)


class Captain:
    """`given` is what the autopilot has already ordered in this turn."""

    def __init__(self, survey: Survey, given: Sequence[Order]) -> None:
        self.survey, self.given, self.brief = survey, given, brief_of(survey)
        self.moved = bool(given) and any(order.do in ("move", "charge") for order in given)
        self.free = not self.brief.rooted and not self.moved and survey.mobile
        self.uses = (
            sorted(ability_use.uses(survey, given), key=lambda use: -use.value)
            if survey.me.kit.chosen
            else []
        )

    def decide(self) -> Decision:
        survey = self.survey
        if survey.battle.lurking and (decision := self._pinpoint()):
            return decision
        for use in self.uses:
            if use.value >= ability_use.WORTH_USING and not use.ability.takes_action:
                return ability_use.use(survey, use)
        decision = self._after_acting() if survey.turn.acted else self._act()
        return decision or ending(survey.unit.id)

    def _pinpoint(self) -> Decision | None:
        """A cloaked enemy gives itself away by firing."""
        survey, unit = self.survey, self.survey.unit
        for other in map(survey.table.__getitem__, () if survey.turn.pinpointed else survey.battle.lurking):
            fired = other.cloak and other.cloak.fired and other.on_field
            if fired and not other.hidden and survey.table.unseen(other, unit):
                return survey.order(orders.Pinpoint, "look for whatever is firing unseen", target=other.id)
        return None

    def _after_acting(self) -> Decision | None:
        survey = self.survey
        if survey.turn.disengaged and self.free and survey.touching and (to := marching.refuge(survey)[0]):
            return survey.move(to, "")
        stands = self.brief.rooted or survey.touching or survey.unit.guarding
        settled = self.moved and self.given[-1].do in ("move", "face")
        if self.brief.shy and not stands and not settled and (decision := marching.keep_away(survey)):
            return decision
        turn = marching.face_the_enemy(survey)
        return _then(turn, ending(survey.unit.id)) if turn and not survey.me.kit.chosen else turn

    def _act(self) -> Decision | None:
        survey, brief = self.survey, self.brief
        if survey.pressing or (survey.touching and survey.me.kit.shoots and self.free):
            return self._in_melee()
        errand = brief.urgent or (brief.single_minded and not self._can_hit_quarry())
        return (
            (self._march() if errand and not self._can_charge_quarry() else None)
            or self._from_afar()
            or self._march()
            or self._at_a_stand()
        )

    def _can_hit_quarry(self) -> bool:
        return any(
            blow.target.id in self.brief.quarry for blow in attack_options.shots(self.survey, self.brief)
        )

    def _can_charge_quarry(self) -> bool:
        return self.brief.single_minded and bool(self._charges(-self.brief.daring))

    def _march(self) -> Decision | None:
        if self.moved and not self.survey.battle.machines:
            return None
        march = Guide(self.survey, self.brief, self.given, free=self.free).decide()
        return _then(march, self._guard_and_end("")) if march and self._is_whole_turn(march) else march

    def _charges(self, floor: float) -> list[Blow]:
        """Those that may be worth more than `floor`."""
        survey, brief = self.survey, self.brief
        if not self.free or (not survey.pressing and (brief.urgent or attack_options.carry(survey))):
            return []
        found = attack_options.charges(survey, brief, floor)
        return [blow for blow in found if not brief.walled or survey.is_inside(blow.target)]

    def _in_melee(self) -> Decision:
        survey, brief = self.survey, self.brief
        blow, guard = (
            attack_options.best(survey, list(attack_options.strikes(survey, brief))),
            attack_options.guarding(survey, brief),
        )
        staying = max(guard, blow.value) if blow else guard
        blow = (
            attack_options.best(survey, [each for each in self._charges(staying) if each.value > staying])
            or blow
        )
        value = blow.value if blow else guard
        if decision := self._ability(max(0, blow.harm.gain if blow else 0)) or self._break_off(
            max(value, guard)
        ):
            return decision
        if blow and value >= guard:
            return self._strike(blow)
        many = len(survey.pressing) > 1
        return self._guard(f"guard, to strike {'each of them' if many else 'back'} and be harder to hit")

    def _break_off(self, staying: float) -> Decision | None:
        """Shooters and riders leave a melee that is against them."""
        survey, brief, kit = self.survey, self.brief, self.survey.me.kit
        if not (brief.shy or kit.rides) or brief.rooted or self.moved or survey.turn.halted or staying > 0.5:
            return None
        if figures.hauling(survey.table, survey.unit) or (not brief.shy and staying > -brief.daring / 2):
            return None
        to, safe = marching.refuge(survey)
        if not to:
            return None
        foe = (survey.pressing or survey.touching)[0]
        toll, held = attack_options.toll(survey), held_fast(survey.table, survey.unit)
        shot = survey.harm(survey.me, foe, Way.SHOT).gain if kit.shoots and not held else 0
        if (
            max(0, shot - toll) - (0 if safe else 0.6 * sum(attack_options.incoming(survey).values()))
            <= staying
        ):
            return None
        if not held and (shot > toll or not toll):
            return survey.move(to, f"break away from {foe.unit.short_name}" + ", to shoot" * kit.shoots)
        why = f"disengage from {foe.unit.short_name}, as this melee is against it"
        return survey.order(orders.Disengage, why)

    def _ability(self, rival: float) -> Decision | None:
        """One that takes the action, if it does more than the attack that it would replace."""
        use = next((each for each in self.uses if each.ability.takes_action), None)
        return (
            ability_use.use(self.survey, use)
            if use and use.value > max(rival, ability_use.WORTH_USING)
            else None
        )

    def _from_afar(self) -> Decision | None:
        survey, brief = self.survey, self.brief
        blow = attack_options.best(
            survey,
            [
                *(() if survey.touching else attack_options.shots(survey, brief)),
                *self._charges(-brief.daring),
            ],
        )
        if blow and blow.squares and blow.value < -brief.daring:
            blow = None
        if blow and not blow.squares and (not blow.target.fighting or self._too_soon()) and self.free:
            blow = None
        battery = sieges.bombardment(survey) if survey.battle.machines and not brief.single_minded else None
        gain = blow.harm.gain if blow else 0
        if decision := self._ability(max(gain, battery.value if battery else 0)):
            return decision
        if battery and battery.value > gain and not survey.unit.hidden:
            return sieges.batter(survey, battery.target, firing=battery.firing)
        return self._strike(blow) if blow else None

    def _too_soon(self) -> bool:
        """An ambush is kept until the enemy is close enough to spot it, or friends are hard pressed."""
        survey = self.survey
        if not survey.unit.hidden or not self.brief.patient or not survey.foes:
            return False
        apart, foe = survey.foes[0]
        hurt = any(friend.br < friend.unit.card.br for friend in survey.friends)
        return not hurt and apart > squares_for(survey.battle.house_rules.spotting_range) + foe.kit.steps // 2

    def _strike(self, blow: Blow) -> Decision:
        survey, target, firing = self.survey, blow.target, blow.way is Way.FIRE
        keys: dict[str, object] = {"target": target.id}
        odds = f"({blow.harm.hit:.0%} to hit)"
        if survey.me.kit.declared and (used := ability_use.declared(survey, target.unit, firing=firing)):
            keys["use"] = tuple(ability.id for ability in used)
            odds = f"{odds}, with {listing(ability.name for ability in used)}"
        verb = "charge" if blow.squares else _VERBS.get(blow.way, "attack")
        why = f"{'spring the ambush, and ' * survey.unit.hidden}{verb} {self._mark(blow)} {odds}"
        if blow.squares:
            return self._square_up(blow) or survey.travel(orders.Charge, self._square(blow), why, **keys)
        return survey.order(orders.Fire if firing else orders.Attack, why, **keys)

    def _mark(self, blow: Blow) -> str:
        name = blow.target.unit.short_name
        if blow.way is Way.FLANK or blow.squares:
            return f"{name} {'in the flank' if blow.way is Way.FLANK else 'head on'}"
        if blow.target.id in self.brief.quarry:
            return f"{name}, who matter most"
        return f"{name}, {'near to breaking' if blow.harm.out > 0.25 else 'the best mark'}"

    def _square(self, blow: Blow) -> Square:
        (x, y), (east, south) = blow.target.at, blow.side.step
        return self.survey.chart.nearest(blow.squares, (x + east * SPAN, y + south * SPAN))

    def _square_up(self, blow: Blow) -> Decision | None:
        """A guard strikes as a charge arrives, so the charger must face the right way by then."""
        survey, facing = self.survey, blow.side.turned(2)
        if not blow.target.unit.guarding or survey.pressing or any(each.do == "face" for each in self.given):
            return None
        spare = survey.feet - survey.unit.facing.turns_to(facing) * survey.speed / 4
        return marching.turn_to(survey, facing, "") if blow.squares & survey.reach.within(spare) else None

    def _at_a_stand(self) -> Decision | None:
        survey, brief = self.survey, self.brief
        found = (
            attack_options.strikes(survey, brief) if survey.touching else attack_options.shots(survey, brief)
        )
        if (blow := attack_options.best(survey, list(found))) and not self._too_soon():
            return self._strike(blow)
        if self.moved:
            # The move has said what the turn is for.
            return self._guard("")
        if brief.goal:
            return self._guard(f"guard {'at' if brief.rooted else 'on the way to'} {brief.purpose}")
        purpose = brief.purpose or ("hold" if brief.rooted else "wait for an opening")
        return self._guard(f"{purpose}, on guard")

    def _guard(self, why: str) -> Decision:
        """A guard cannot turn, so it turns first."""
        turned = bool(self.given) and self.given[-1].do == "face"
        guard = self._guard_and_end(why)
        first = None if turned else marching.face_the_enemy(self.survey)
        return _then(first, guard) if first else guard

    def _guard_and_end(self, why: str) -> Decision:
        return _then(self.survey.order(orders.Guard, why), ending(self.survey.unit.id))

    def _is_whole_turn(self, march: Decision) -> bool:
        """Whether the unit can only guard after this move, and is sure to be facing the enemy."""
        survey, battle, order = self.survey, self.survey.battle, march.order
        if battle.machines or battle.lurking or battle.hazards or not isinstance(order, orders.Move):
            return False
        if survey.me.kit.shoots or survey.me.kit.chosen or survey.touching or not survey.enemies:
            return False
        apart, nearest = min(
            ((squares_apart(order.to, foe.at), foe) for _, foe in survey.enemies), key=itemgetter(0)
        )
        return (
            apart > SPAN
            and nearest.fighting
            and arc_of(nearest.at, order.to, survey.unit.facing) is Arc.FRONT
        )


def _then(first: Decision, second: Decision) -> Decision:
    return Decision(first.order, first.why, first.unit, second)
