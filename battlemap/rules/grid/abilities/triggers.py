"""Setting abilities off: when, to whom and how often. What they then do is in `effects`."""

from dataclasses import replace

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.questions import Roll
from battlemap.rules.grid.abilities.events import AbilityEnded, AbilityUsed, ChainStopped, RechargeRolled
from battlemap.rules.grid.combat import ambush
from battlemap.rules.grid.combat.morale import check_owed
from battlemap.rules.grid.combat.targets import can_fire, distance, out_of_reach, out_of_sight
from battlemap.rules.grid.definitions.ability import Ability, Trigger
from battlemap.rules.grid.definitions.uses import Held, look_up, not_ready
from battlemap.rules.grid.definitions.vocabulary import EffectKind, Holder, Spread, When, Whom
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.derived.modifiers import Clash, Situation, is_among, is_within
from battlemap.rules.grid.effects.carrying_out import carry_out
from battlemap.rules.grid.effects.delivery import Delivery
from battlemap.rules.grid.model.geometry import HALF, Box, box_around, row_across, shared_squares, squares_for
from battlemap.rules.grid.model.table import GridTable, Piece
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.siege.crews import mend_cloak

DEEPEST = 5
# However shallow, a chain through a crowd can branch without end.
MOST_CHAINED = 200
# Step 5 of the attack checks these two units once, whatever the reasons.
MID_ATTACK = (When.HITS, When.IS_HIT)
_LAY_CONDITIONS = (EffectKind.MODIFIER, EffectKind.CONDITION, EffectKind.HAZARD, EffectKind.LASTING)
_EVEN_OFF_THE_FIELD = (When.DESTROYED, When.COMMANDER_DIES, When.IS_HIT)


def holding(table: GridTable, unit: Unit, key: str) -> Held | None:
    """Return the unit's hold on the ability with this id, if it has one."""
    return next((held for held in table.held_by(unit) if held.id == key), None)


def update(table: GridTable, unit: str, held: Held) -> None:
    """Put `held` in the place of the same ability, whoever in the unit has it."""

    def swapped(abilities: tuple[Held, ...]) -> tuple[Held, ...]:
        return tuple(held if each.id == held.id else each for each in abilities)

    now = table[unit]
    table.change(unit, abilities=swapped(now.abilities))
    if (leader := table.leader_of(now)) and held.id in leader.abilities:
        table.put_character(leader.holding(swapped(leader.held)))
    if now.machine and any(each.id == held.id for each in table.machines[now.machine].abilities):
        table.change_machine(now.machine, abilities=swapped(table.machines[now.machine].abilities))
    mend_cloak(table, unit)


def require_ready(table: GridTable, unit: Unit, name: str) -> Ability:
    """Return the named ability, or refuse it if the unit lacks it or must wait for it."""
    ability = look_up(table.battle.book, name)
    if not (held := holding(table, unit, ability.id)):
        raise Refusal(f"{unit.name} does not have {ability.name}", final=True)
    if reason := not_ready(ability, held, table.turn.round):
        table.refuse(f"{ability.name}: {reason}")
    return ability


def spend(table: GridTable, unit: str, ability: Ability) -> None:
    """Count one use of the ability, and start its cooldown or its recharge."""
    held = holding(table, table[unit], ability.id)
    if held and (ability.every or ability.uses or ability.recharge):
        ready_in = table.turn.round + ability.every if ability.every else 0
        spent = replace(held, ready_in=ready_in, used=held.used + 1, recharging=bool(ability.recharge))
        update(table, unit, spent)


def recharge(table: GridTable, unit: str) -> None:
    """Roll to recharge the unit's spent abilities."""
    for held in [held for held in table.held_by(table[unit]) if held.recharging and not held.ended]:
        ability = table.battle.book.abilities[held.id]
        if ability.recharge and not (ability.uses and held.used >= ability.uses):
            is_back = roll_recharge(table, unit, ability.name, ability.recharge)
            update(table, unit, replace(held, recharging=not is_back))


def roll_recharge(table: GridTable, unit: str, name: str, needed: int) -> bool:
    """Roll the d6 for an ability or a power, and return whether it has come back."""
    (face,) = table.roll(Roll((6,), f"Recharge: {name}", table[unit].name, unit=unit, needed=needed))
    table.record(RechargeRolled(table.who(table[unit]), name, face, needed))
    return face >= needed


def origin_of(table: GridTable, unit: Unit, ability: Ability) -> Piece:
    """Return the piece that the ability's area is measured from: the unit, or its machine."""
    return table.machine(unit.machine) if ability.holder is Holder.MACHINE and unit.machine else unit


def front_of(piece: Piece) -> Box:
    return row_across(piece.at, piece.facing, HALF + 1) if isinstance(piece, Unit) else piece.front


def feet_reached(table: GridTable, unit: Unit, ability: Ability, trigger: Trigger) -> int:
    origin = origin_of(table, unit, ability)
    if trigger.area is not Spread.IN_RANGE:
        return trigger.within or 0
    return figures.shooting_range(table, unit) if isinstance(origin, Unit) else origin.range or 0


def in_area(table: GridTable, unit: Unit, ability: Ability, trigger: Trigger) -> list[Unit]:
    """Return the units of the right side in the trigger's area, whatever the circumstances."""
    origin, reach = origin_of(table, unit, ability), feet_reached(table, unit, ability, trigger)

    def inside(other: Unit) -> bool:
        if trigger.area is Spread.ALONG_FRONT:
            return shared_squares(front_of(origin), box_around(other.at)) > 0
        if trigger.area is Spread.IN_RANGE:
            return distance(origin, other) <= reach
        return is_within(trigger, unit, other)

    near = table.near(unit.at, squares_for(reach) + 2 * HALF + 1)
    return [other for other in near if is_among(table, trigger.to, unit, other) and inside(other)]


def reached(
    table: GridTable,
    unit: Unit,
    ability: Ability,
    trigger: Trigger,
    other: Unit | None = None,
    clash: Clash | None = None,
) -> list[Unit]:
    """Return the units that the trigger would affect now or, where one must be picked, could."""

    def fits(second: Unit | None) -> bool:
        return Situation(table, unit, second, clash, unit, ability.id).holds(trigger.only_if, trigger.unless)

    if not trigger.to.spreads:
        recipient = unit if trigger.to is Whom.SELF else other
        return [recipient] if recipient and fits(other) else []
    found = [each for each in in_area(table, unit, ability, trigger) if fits(each)]
    if not trigger.to.picked:
        return found
    return [each for each in found if not cannot_pick(table, unit, ability, trigger, each)]


def cannot_pick(table: GridTable, unit: Unit, ability: Ability, trigger: Trigger, other: Unit) -> str | None:
    """Return why `other` cannot be picked, if so. A machine's target must be one that it could fire at."""
    fires = trigger.area is Spread.IN_RANGE and ability.holder is Holder.MACHINE and can_fire(table, unit)
    if fires and table.hostile(unit, other):
        return out_of_reach(table, unit, other, firing=True)
    return out_of_sight(table, unit, other)


def set_off(
    table: GridTable, when: When, unit: str, other: str | None = None, clash: Clash | None = None
) -> None:
    """Queue those of the unit's abilities that wait for this moment, in the order of their names."""
    book = table.battle.book
    if when in book.awaited:
        for key in sorted({held.id for held in table.held_by(table[unit])}):
            if any(when in trigger.when for trigger in book.abilities[key].triggers):
                table.then(_fire_if_ready, when, unit, key, other, clash)


def _fire_if_ready(
    table: GridTable, when: When, key: str, ability_id: str, other: str | None, clash: Clash | None
) -> None:
    unit, ability = table[key], table.battle.book.abilities[ability_id]
    able = unit.on_field or when in _EVEN_OFF_THE_FIELD or (when is When.RITUAL_BREAKS and unit.br)
    if not able or not (held := holding(table, unit, ability_id)):
        return
    declared = clash and clash.attacker == key and ability_id in clash.used
    if declared if ability.chosen_with else not not_ready(ability, held, table.turn.round):
        fire(table, when, key, ability_id, other, clash)


def fire(
    table: GridTable, when: When, key: str, ability_id: str, other: str | None, clash: Clash | None = None
) -> None:
    """Spend the ability, and queue its effects for this moment. `other` may be a picked target."""
    unit, ability = table[key], table.battle.book.abilities[ability_id]
    second = table[other] if other in table.battle.units and other else None
    work: list[tuple[Trigger, Unit]] = []
    ends = False
    for trigger in (each for each in ability.triggers if when in each.when):
        if when is When.ANOTHER_SUFFERS and second and not is_within(trigger, unit, second):
            continue
        picked = second if trigger.to.picked else None
        recipients = [picked] if picked else reached(table, unit, ability, trigger, second, clash)
        work += [(trigger, each) for each in recipients]
        if any(effect.do is EffectKind.END for effect in trigger.effects):
            # To end its ability a trigger needs its circumstances, but nobody in its area.
            scene = Situation(table, unit, None, clash, unit, ability_id)
            ends |= bool(recipients) or (trigger.to.spreads and scene.holds(trigger.only_if, trigger.unless))
    if (not work and not ends and when is not When.CHOSEN) or _too_deep(table, ability):
        return
    if not (ability.chosen_with and ("spent", key, ability_id) in table.marks):
        spend(table, key, ability)
        if ability.chosen_with:
            table.mark(("spent", key, ability_id))
    if when is When.CHOSEN:
        _announce(table, unit, ability, [recipient for _, recipient in work])
    if ends and (held := holding(table, table[key], ability_id)):
        update(table, key, replace(held, ended=True))
        table.record(AbilityEnded(table.who(unit), ability.name))
    # A unit from another battle keeps what that one's start did to it, but may lack the conditions laid then.
    repeated = when is When.BATTLE_STARTS and ability_id in unit.applied
    if when is When.BATTLE_STARTS and not repeated:
        table.change(key, applied=(*unit.applied, ability_id))
    if repeated and any((each.source, each.name) == (key, ability.name) for each in table.conditions):
        return
    table.depth += 1
    of_machine = ability.holder is Holder.MACHINE
    for trigger, recipient in work:
        delivery = Delivery(ability.name, key, recipient.id, other=other, clash=clash, of_machine=of_machine)
        for effect in trigger.effects:
            if not repeated or effect.do in _LAY_CONDITIONS:
                table.then(carry_out, effect, delivery)
        if not (clash and when in MID_ATTACK and recipient.id in (clash.attacker, clash.target)):
            table.then(check_owed, recipient.id)
    table.then(_done, when not in MID_ATTACK)


def _announce(table: GridTable, unit: Unit, ability: Ability, recipients: list[Unit]) -> None:
    if enemy := next((each for each in recipients if table.hostile(unit, each)), None):
        ambush.give_away(table, unit.id, enemy.id)
    table.lead(AbilityUsed(table.who(table[unit.id]), ability.name, bool(recipients)))


def _too_deep(table: GridTable, ability: Ability) -> bool:
    """Count one more ability in the chain, and return whether that is past the limit."""
    if table.depth < DEEPEST and (table.chained < MOST_CHAINED or not table.depth):
        table.chained += table.depth > 0
        return False
    if "too deep" not in table.marks:
        table.mark("too deep")
        table.record(ChainStopped(ability.name, DEEPEST, MOST_CHAINED))
    return True


def _done(table: GridTable, answering: bool) -> None:
    """Set off what the ability's effects have caused, if `answering`, and then leave its depth."""
    if answering and table.happenings:
        answer(table)
        table.then(_done, False)
    else:
        table.depth -= 1


def answer_later(table: GridTable) -> None:
    """Queue `answer`, to run once the cause in hand is resolved."""
    if table.battle.book.awaited:
        table.then(answer)


def answer(table: GridTable) -> None:
    """Set off the abilities that wait for whatever has happened since this last ran."""
    happenings, table.happenings = table.happenings, ()
    cause = table.cause
    for when, key in happenings:
        table.cause = table.happened_by.get((when, key))
        if when is not When.ANOTHER_SUFFERS:
            set_off(table, when, key)
            continue
        for witness in table.near(table[key].at, squares_for(table.battle.book.awaited[when])):
            if witness.id != key:
                set_off(table, when, witness.id, key)
    table.cause = cause
