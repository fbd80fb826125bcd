"""Two units alone on level ground, where the rules can be asked about an attack and no secret bears on it."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.modifiers import total
from battlemap.rules.core.questions import Faces, Roll
from battlemap.rules.grid.abilities.definition import Ability
from battlemap.rules.grid.abilities.modifiers import CHARGE_FEET, Clash, Manner
from battlemap.rules.grid.abilities.uses import Held, not_ready
from battlemap.rules.grid.abilities.vocabulary import Condition, When, Whom
from battlemap.rules.grid.combat.attack import ACTION, attack
from battlemap.rules.grid.model import figures
from battlemap.rules.grid.model.geometry import SPAN, Arc, Facing, Square
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.state import Effect, GridBattle, Turn
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.terrain import Battlefield, Ground
from battlemap.rules.grid.model.unit import Cloak, Morale, Unit
from battlemap.rules.grid.model.unit_card import Card
from battlemap.rules.grid.movement.flight_and_charge import contact_squares


class Approach(IntEnum):
    """How an attack is made. `CIRCLED` is from the side, where a house rule denies the flank."""

    FRONT = 0
    FLANK = 1
    REAR = 2
    CIRCLED = 3
    GUARD = 4
    SHOT = 5
    FIRE = 6
    FIRE_IN_MELEE = 7

    @property
    def flanking(self) -> bool:
        return self is Approach.FLANK or self is Approach.REAR

    @property
    def firing(self) -> bool:
        return self >= Approach.FIRE


def melee_approach(arc: Arc, *, flanking: bool) -> Approach:
    if not flanking:
        return Approach.FRONT if arc is Arc.FRONT else Approach.CIRCLED
    return Approach.REAR if arc is Arc.REAR else Approach.FLANK


def approach_of(clash: Clash, *, in_melee: bool) -> Approach:
    """The approach of an attack as the rules have judged it."""
    if clash.manner is Manner.FIRING:
        return Approach.FIRE_IN_MELEE if in_melee else Approach.FIRE
    return (
        Approach.SHOT if clash.manner is Manner.SHOT else melee_approach(clash.arc, flanking=clash.flanking)
    )


ATTACKER, TARGET = "attacker", "target"
_SIZE, _MIDDLE = 6 * SPAN, 2 * SPAN + SPAN // 2
_FIELD = Battlefield(_SIZE, _SIZE, (Ground(),), (((_SIZE, 0),),) * _SIZE)
_CENTRE, _BEFORE = (_MIDDLE, _MIDDLE), (_MIDDLE, _MIDDLE - SPAN)
_BESIDE, _AFAR = (_MIDDLE + SPAN, _MIDDLE), (_MIDDLE, _MIDDLE - 2 * SPAN)
# Where the attacker stands, if not before the target, which faces north.
_PLACES = {
    Approach.FLANK: _BESIDE,
    Approach.REAR: (_MIDDLE, _MIDDLE + SPAN),
    Approach.CIRCLED: _BESIDE,
    Approach.SHOT: _AFAR,
    Approach.FIRE: _AFAR,
}
# A manned wall is kept out of the way of both units.
_ASIDE = (_SIZE - SPAN, _SIZE - 1)
# What no attack sets off, and what it sets off for one of its two units only.
_APART = {When.CHOSEN, When.BATTLE_STARTS, When.TURN_STARTS, When.TURN_ENDS}
_ATTACKING, _ATTACKED = {When.HITS, When.AFTER_ATTACK}, {When.IS_HIT}
_UNNAMED = {"name": "", "groups": (), "known_enemies": ()}
_LOOKS = {"short_name": "", "icon": "", "notes": "", "bound_to": ""}


@dataclass(eq=False, slots=True)
class StandIn:
    """All that units which fight alike have in common. BR and morale are given for each duel."""

    unit: Unit
    machine: Machine | None
    effects: tuple[Effect, ...]
    # Whether it has no ability or timed effect, and so nothing with conditions.
    plain: bool
    # Whether an attack may set off one of its abilities, when it is the attacker and when the target.
    triggered_attacking: bool
    triggered_attacked: bool


class Duel(GridTable):
    """A table on which the next roll may be set to a `face`."""

    face = 0

    def roll(self, roll: Roll) -> Faces:
        face, self.face = self.face, 0
        return (face,) * len(roll.thrown) if face else super().roll(roll)

    def attacking(self, target: str, *, firing: bool, face: int = 0) -> "Duel":
        """A copy with the attack queued."""
        table = self.fork(self.answerer)
        table.face = face
        table.then(attack, self.turn.active, target, ACTION, firing)
        return table


class Duels:
    """Makes stand-ins and duels, under one battle's abilities and house rules."""

    def __init__(self, battle: GridBattle) -> None:
        side = next(iter(battle.sides.values()))
        sides = {role: evolve(side, {"id": role}) for role in (ATTACKER, TARGET)}
        self._empty = GridBattle("", _FIELD, sides, {}, (), battle.house_rules, lore=battle.lore)
        self._abilities = battle.lore.abilities
        self._names_matter = any(map(_reads_names, self._abilities.values()))
        self._stand_ins: dict[object, StandIn] = {}

    def stand_in(self, battle: GridBattle, unit: Unit) -> StandIn:
        """The same object for every unit that fights alike."""
        now, commander = battle.turn.round, unit.commander
        card = evolve(unit.card, _LOOKS | {"br": 0} | ({} if self._names_matter else _UNNAMED))
        if commander:
            commander = evolve(commander, {"name": "", "abilities": self._held(commander.abilities, now)})
        bare = Unit(
            unit.id if self._names_matter else "",
            "",
            card,
            _CENTRE,
            0,
            status=unit.status,
            commander=commander,
            last_line=unit.last_line,
            abilities=self._held(unit.abilities, now),
            ambush=int(unit.hidden or unit.ambush > 0),
            cloak=Cloak() if unit.cloaked else None,
        )
        machine = self.bare_machine(battle.machines[unit.machine], now) if unit.machine else None
        effects = tuple(
            evolve(each, {"unit": "", "until": None, "until_turn": None})
            for each in battle.effects
            if each.unit == unit.id
        )
        if not (found := self._stand_ins.get(key := (bare, machine, effects))):
            held = (*bare.abilities, *(commander.abilities if commander else ()))
            held += machine.abilities if machine else ()
            waits = {when for each in held for when in _waits_for(self._abilities[each.id], each)}
            found = self._stand_ins[key] = StandIn(
                *key, not (held or effects), bool(waits - _ATTACKED), bool(waits - _ATTACKING)
            )
        return found

    def bare_machine(self, machine: Machine, now: int) -> Machine:
        """The machine unmanned and unplaced, with more hit points than any attack takes."""
        blank = {"id": "machine", "name": "", "notes": "", "side": "", "guard": None, "open": False}
        place = {"at": _CENTRE, "facing": Facing.NORTH, "hp": 10**9, "full_hp": 10**9}
        spent = {"soaked_in": int(machine.soaked_in == now), "abilities": self._held(machine.abilities, now)}
        return evolve(machine, blank | place | spent)

    def _held(self, abilities: tuple[Held, ...], now: int) -> tuple[Held, ...]:
        """Those that can bear on an attack, as ready in a duel's round 1 as they are `now`."""
        kept = []
        for held in abilities:
            ability = self._abilities[held.id]
            if not (held.ended or ability.chosen_with) and (
                ability.modifiers or _waits_for(ability, held, now)
            ):
                used = held.used if ability.uses else 0
                kept.append(Held(held.id, 2 * (held.ready_in > now), used, held.recharging))
        return tuple(kept)

    def enter(
        self,
        stand_in: StandIn,
        role: str,
        br: int,
        starting_br: int,
        morale: Morale,
        *,
        guarding: bool = False,
    ) -> tuple[StandIn, Unit]:
        """The stand-in as one side of a duel."""
        unit = stand_in.unit
        changes = {"id": unit.id or role, "side": role, "br": br, "morale": morale, "guarding": guarding}
        changes["card"] = evolve(unit.card, {"br": starting_br})
        return stand_in, evolve(unit, changes)

    def between(
        self,
        attacker: tuple[StandIn, Unit],
        target: tuple[StandIn, Unit],
        approach: Approach,
        *,
        charged: bool,
    ) -> Duel:
        at = _PLACES.get(approach, _BEFORE)
        facing = Facing.WEST if at == _BESIDE else Facing.NORTH if approach is Approach.REAR else Facing.SOUTH
        unit = evolve(attacker[1], {"at": at, "facing": facing, "guarding": approach is Approach.GUARD})
        began = _BEFORE if approach is Approach.CIRCLED else at
        return self.table([(attacker[0], unit), target], began, charged=charged)

    def against_machine(
        self, attacker: tuple[StandIn, Unit], machine: Machine, *, touching: bool, manned: bool, cloaked: bool
    ) -> Duel:
        """`machine` is a bare one. Of its crew, only that it has one, and the cloak, bear on the attack."""
        stand_in, unit = attacker
        machine = evolve(machine, {"side": TARGET, "guard": TARGET if manned else None})
        at = contact_squares(machine, Facing.NORTH)[0] if touching else _AFAR
        entered = [(stand_in, evolve(unit, {"at": at, "facing": Facing.SOUTH}))]
        if manned:
            place = _ASIDE if machine.wall else _CENTRE
            crew = Unit(TARGET, TARGET, unit.card, place, unit.br, cloak=Cloak() if cloaked else None)
            entered.append(_plain(crew))
        return self.table(entered, machines={machine.id: machine})

    def br_modifier(self, br: int) -> int:
        """What so much BR adds to attack rolls and to DR."""
        unit = _quick_unit(TARGET, _CENTRE, br, br)
        return total(figures.br_modifier(self.table([_plain(unit)]), unit))

    def outnumbered(self, br: int, enemy_br: int) -> bool:
        """Whether a unit is outnumbered by one enemy in melee."""
        unit, enemy = _quick_unit(TARGET, _CENTRE, br, br), _quick_unit(ATTACKER, _BEFORE, enemy_br, enemy_br)
        return figures.outnumbered(
            Duel(evolve(self._empty, {"units": {TARGET: unit, ATTACKER: enemy}})), unit
        )

    def table(
        self,
        entered: list[tuple[StandIn, Unit]],
        began: Square | None = None,
        *,
        charged: bool = False,
        machines: dict[str, Machine] | None = None,
    ) -> Duel:
        """The units alone, in the turn of the first."""
        units, machines, effects = dict[str, Unit](), machines or {}, list[Effect]()
        for stand_in, unit in entered:
            if stand_in.machine:
                key = f"machine of {unit.id}"
                place = {"id": key, "guard": unit.id, "side": unit.side, "at": _ASIDE}
                machines[key], unit = evolve(stand_in.machine, place), evolve(unit, {"machine": key})
            if unit.cloak:
                # Or it could not be attacked at all.
                unit = evolve(unit, {"cloak": Cloak(pinpointed_by=tuple(each.id for _, each in entered))})
            units[unit.id] = unit
            effects += [evolve(effect, {"unit": unit.id}) for effect in stand_in.effects]
        turn = Turn(1, next(iter(units)), began, covered=CHARGE_FEET * charged)
        changes = {"units": units, "machines": machines, "effects": tuple(effects), "turn": turn}
        return Duel(evolve(self._empty, changes), quiet=True)


@lru_cache(maxsize=4096)
def at_half_strength(br: int, starting_br: int) -> bool:
    return _quick_unit(TARGET, _CENTRE, br, starting_br).at_half_strength


@lru_cache(maxsize=256)
def _quick_unit(role: str, at: Square, br: int, starting_br: int) -> Unit:
    return Unit(role, role, Card("", starting_br), at, br)


def _plain(unit: Unit) -> tuple[StandIn, Unit]:
    return StandIn(unit, None, (), plain=True, triggered_attacking=False, triggered_attacked=False), unit


def _waits_for(ability: Ability, held: Held, now: int = 1) -> set[When]:
    """What in a duel would set the ability off. There are no other friends there for it to reach."""
    if not_ready(ability, held, now):
        return set()
    return {
        when for each in ability.triggers if each.to is not Whom.OTHER_FRIENDS for when in each.when
    } - _APART


def _reads_names(ability: Ability) -> bool:
    scopes = (*ability.modifiers, *ability.triggers)
    conditions = [(*each.only_if, *each.unless) for each in scopes]
    conditions += [effect.only_if for trigger in ability.triggers for effect in trigger.effects]
    return any(Condition.KNOWN_ENEMY in each for each in conditions)
