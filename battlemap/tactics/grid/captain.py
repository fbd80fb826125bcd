"""One unit's turn, an order at a time."""

from collections.abc import Sequence
from functools import lru_cache

from battlemap.rules.core.names import listing
from battlemap.rules.core.schema import Order
from battlemap.rules.grid import figures, orders
from battlemap.rules.grid.geometry import SPAN, squares_for
from battlemap.rules.grid.machines import Machine
from battlemap.rules.grid.movement import held_fast
from battlemap.tactics.grid import blows, marches, powers, siegecraft
from battlemap.tactics.grid.blows import Blow
from battlemap.tactics.grid.brief import brief_of
from battlemap.tactics.grid.harm import Fighter, Way
from battlemap.tactics.grid.survey import Survey
from battlemap.tactics.pilot import Decision


@lru_cache(maxsize=1024)
def ending(unit: str) -> Decision:
    return Decision(orders.End(unit=unit), "", unit)


class Captain:
    """`given` is what the autopilot has already ordered in this turn."""

    def __init__(self, survey: Survey, given: Sequence[Order]) -> None:
        self.survey, self.given, self.brief = survey, given, brief_of(survey)
        self.moved = any(order.do in ("move", "charge") for order in given)
        self.free = not self.brief.rooted and not self.moved and survey.mobile
        self.uses = (
            sorted(powers.uses(survey, given), key=lambda use: -use.value) if survey.me.kit.chosen else []
        )

    def decide(self) -> Decision:
        survey = self.survey
        if survey.battle.lurking and (decision := self._pinpoint()):
            return decision
        for use in self.uses:
            if use.value >= powers.WORTH_USING and not use.ability.takes_action:
                return powers.use(survey, use)
        decision = self._after_acting() if survey.turn.acted else self._act()
        return decision or ending(survey.unit.id)

    def _pinpoint(self) -> Decision | None:
        """A cloaked enemy gives itself away by firing."""
        survey, unit = self.survey, self.survey.unit
        for other in (
            () if survey.turn.pinpointed else map(survey.battle.units.__getitem__, survey.battle.lurking)
        ):
            fired = (
                other.cloaked and other.cloak and other.cloak.fired and not other.hidden and other.on_field
            )
            if fired and survey.table.unseen(other, unit):
                order = orders.Pinpoint(unit=unit.id, target=other.id)
                return survey.decision(order, "look for whatever is firing unseen")
        return None

    def _after_acting(self) -> Decision | None:
        survey = self.survey
        if survey.turn.disengaged and self.free and survey.touching and (to := marches.refuge(survey)[0]):
            return survey.move(to, "")
        stands = self.brief.rooted or survey.touching or survey.unit.guarding
        settled = self.moved and self.given[-1].do in ("move", "face")
        if self.brief.shy and not stands and not settled and (decision := marches.keep_away(survey)):
            return decision
        return marches.face_the_enemy(survey)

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
        return any(blow.target.id in self.brief.quarry for blow in blows.shots(self.survey, self.brief))

    def _can_charge_quarry(self) -> bool:
        return self.brief.single_minded and bool(self._charges())

    def _charges(self) -> list[Blow]:
        survey, brief = self.survey, self.brief
        if (
            not self.free
            or (brief.urgent and not survey.pressing)
            or (blows.carry(survey) and not survey.pressing)
        ):
            return []
        found = list(blows.charges(survey, brief))
        if brief.walled and found:
            # No sally: only at enemies that could walk up to it, or have got onto the wall.
            shut = survey.covering(survey.walls[0])
            inside = {each: self._has_got_in(each, shut) for each in {blow.target for blow in found}}
            return [blow for blow in found if inside[blow.target]]
        return found

    def _has_got_in(self, foe: Fighter, shut: int) -> bool:
        survey = self.survey
        walls = survey.walls[0]
        nearest = min(walls, key=lambda wall: max(abs(wall.at[0] - foe.at[0]), abs(wall.at[1] - foe.at[1])))
        (east, south), (x, y) = nearest.facing.step, nearest.at
        return (foe.at[0] - x) * east + (foe.at[1] - y) * south <= 2 or bool(shut & survey.board.bit(foe.at))

    def _in_melee(self) -> Decision:
        survey, brief = self.survey, self.brief
        blow = blows.best(survey, [*blows.strikes(survey, brief), *self._charges()])
        value, guard = blow.value if blow else -1e9, blows.guarding(survey, brief)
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
        to, safe = marches.refuge(survey)
        if not to:
            return None
        foe = (survey.pressing or survey.touching)[0]
        toll, held = blows.toll(survey), held_fast(survey.table, survey.unit)
        shot = survey.harm(survey.me, foe, Way.SHOT).gain if kit.shoots and not held else 0
        if max(0, shot - toll) - (0 if safe else 0.6 * sum(blows.incoming(survey).values())) <= staying:
            return None
        if not held and (shot > toll or not toll):
            return survey.move(to, f"break away from {foe.unit.short_name}" + ", to shoot" * kit.shoots)
        why = f"disengage from {foe.unit.short_name}, as this melee is against it"
        return survey.decision(orders.Disengage(unit=survey.unit.id), why)

    def _ability(self, rival: float) -> Decision | None:
        """One that takes the action, if it does more than the attack that it would replace."""
        use = next((each for each in self.uses if each.ability.takes_action), None)
        return powers.use(self.survey, use) if use and use.value > max(rival, powers.WORTH_USING) else None

    def _from_afar(self) -> Decision | None:
        survey, brief = self.survey, self.brief
        blow = blows.best(
            survey, [*(() if survey.touching else blows.shots(survey, brief)), *self._charges()]
        )
        if blow and blow.squares and blow.value < -brief.daring:
            blow = None
        if blow and not blow.squares and (not blow.target.fighting or self._too_soon()) and self.free:
            blow = None
        battery = (
            siegecraft.bombardment(survey) if survey.battle.machines and not brief.single_minded else None
        )
        gain = blow.harm.gain if blow else 0
        if decision := self._ability(max(gain, battery.value if battery else 0)):
            return decision
        if battery and battery.value > gain and not survey.unit.hidden:
            return siegecraft.batter(survey, battery.target, firing=battery.firing)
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
        keys: dict[str, object] = {"unit": survey.unit.id, "target": target.id}
        name, odds = target.unit.short_name, f"({blow.harm.hit:.0%} to hit)"
        if survey.me.kit.declared and (used := powers.declared(survey, target.unit, firing=firing)):
            keys["use"] = [ability.id for ability in used]
            odds = f"with {listing(ability.name for ability in used)} {odds}"
        ambush = "spring the ambush: " * survey.unit.hidden
        aim = "in the flank" if blow.way is Way.FLANK else ""
        if blow.squares:
            return self._charge(blow, keys, f"{ambush}charge {name} {aim or 'head on'} {odds}")
        reason = (
            "the quarry"
            if target.id in self.brief.quarry
            else "near to breaking"
            if blow.harm.out > 0.25
            else "the best mark"
        )
        verb = "fire at" if firing else "shoot at" if blow.way is Way.SHOT else "attack"
        why = f"{ambush}{verb} {name}{f' {aim}' if aim else f', {reason}'} {odds}"
        return survey.decision((orders.Fire if firing else orders.Attack).model_validate(keys), why)

    def _charge(self, blow: Blow, keys: dict[str, object], why: str) -> Decision:
        survey, (x, y), (east, south) = self.survey, blow.target.at, blow.side.step
        facing = blow.side.turned(2)
        if blow.target.unit.guarding and facing is not survey.unit.facing and not survey.pressing:
            # The guard strikes as it arrives, so it must be facing the right way by then.
            spare = survey.feet - survey.unit.facing.turns_to(facing) * survey.speed / 4
            turned = any(order.do == "face" for order in self.given)
            first = marches.turn_to(survey, facing, "") if blow.squares & survey.reach.within(spare) else None
            if first and not turned:
                return first
        keys["to"] = to = survey.chart.nearest(blow.squares, (x + east * SPAN, y + south * SPAN))
        if via := survey.via(to):
            keys["via"] = via
        return survey.decision(orders.Charge.model_validate(keys), why)

    def _march(self) -> Decision | None:
        """Also mans, leaves or batters whatever machine or wall the march calls for."""
        survey, brief = self.survey, self.brief
        if self.moved and not survey.battle.machines:
            return None
        targets, wall = marches.marks(survey, brief), None
        if survey.battle.machines:
            goal = brief.goal or (survey.board.around(targets[0].at, SPAN + 1) if targets else 0)
            staying = brief.rooted or (not brief.goal and (brief.patient or brief.walled))
            wall = brief.wreck or (siegecraft.wall_to_breach(survey, goal) if goal and not staying else None)
            if decision := self._see_to_machines(wall, staying=staying):
                return decision
        if not self.free:
            return None
        if wall and (
            brief.wreck or not (survey.table.climbs(survey.unit) or (blows.carry(survey) and targets))
        ):
            beside, why = siegecraft.beside(survey, wall.box), f"make for {wall.name}, to break it"
            return marches.head_for(survey, beside, wall.at, why, marches.free_stops(survey))
        if brief.goal:
            point = survey.chart.nearest(brief.goal, survey.unit.at)
            stops = marches.free_stops(survey)
            stops = (
                survey.reach.stops if survey.reach.stops & brief.goal and not stops & brief.goal else stops
            )
            decision = marches.head_for(survey, brief.goal, point, f"make for {brief.purpose}", stops)
            if decision or brief.patient or survey.unit.stance or not targets:
                return decision
            # The enemy is in the way.
            brief.urgent, brief.goal = False, 0
        return self._seek(targets) if targets else None if brief.patient else marches.search(survey)

    def _see_to_machines(self, wall: Machine | None, *, staying: bool) -> Decision | None:
        survey, brief = self.survey, self.brief
        if not staying and not self.moved and (decision := siegecraft.abandon(survey, breaching=bool(wall))):
            return decision
        machine = (
            None
            if brief.urgent and not wall
            else siegecraft.machine_to_man(survey, brief, breaching=bool(wall))
        )
        if machine and not any(order.do == "abandon" for order in self.given):
            if decision := siegecraft.man(survey, machine):
                return decision
            goal, why = siegecraft.beside(survey, machine.box), f"go to man {machine.name}"
            if self.free and (
                decision := marches.head_for(survey, goal, machine.at, why, marches.free_stops(survey))
            ):
                return decision
        if wall and (brief.wreck or not survey.table.climbs(survey.unit)):
            others = (each for each in siegecraft.weakest_first(survey, survey.walls[1])[:3] if not self.free)
            return next(
                filter(None, (siegecraft.batter_from_here(survey, each) for each in (wall, *others))), None
            )
        return None

    def _seek(self, targets: list[Fighter]) -> Decision | None:
        survey, brief, kit = self.survey, self.brief, self.survey.me.kit
        if brief.wary and not (kit.shoots or kit.rides or survey.unit.flying or survey.unit.hidden):
            if (gap := marches.narrows(survey, survey.foes[0][1])) & survey.board.bit(survey.unit.at):
                brief.purpose = "hold the narrow place"
                return None
            if gap:
                return survey.move(
                    survey.chart.nearest(gap, survey.unit.at), "take the narrow place, to bar the way"
                )
        if brief.walled:
            inside = [foe for foe in targets if self._has_got_in(foe, 0)]
            if not inside:
                brief.purpose = "hold the wall"
                return marches.man_the_walls(survey, targets[0])
            targets = inside
        elif brief.patient:
            return marches.keep_away(survey) if brief.shy and not survey.unit.hidden else None
        if not kit.shoots and not self.given and survey.foes[0][0] <= kit.steps + 2 * SPAN:
            # It will be in reach of a charge, with no movement left to turn.
            if decision := marches.face_the_enemy(survey):
                return decision
        return marches.advance(survey, brief, targets, None)

    def _at_a_stand(self) -> Decision | None:
        survey = self.survey
        if survey.touching and (blow := blows.best(survey, list(blows.strikes(survey, self.brief)))):
            return self._strike(blow)
        if (
            not survey.touching
            and not self._too_soon()
            and (blow := blows.best(survey, list(blows.shots(survey, self.brief))))
        ):
            return self._strike(blow)
        stays = self.brief.purpose or ("hold its ground" if self.brief.rooted else "no good move")
        return self._guard(
            "guard against whatever comes"
            if self.moved
            else f"{'hold ' * bool(self.brief.goal)}{stays}, on guard"
        )

    def _guard(self, why: str) -> Decision:
        """A guard cannot turn, so it turns first."""
        survey = self.survey
        turned = bool(self.given) and self.given[-1].do == "face"
        first = None if turned else marches.face_the_enemy(survey)
        return first or survey.decision(_guarding(survey.unit.id), why)


@lru_cache(maxsize=1024)
def _guarding(unit: str) -> Order:
    return orders.Guard(unit=unit)
