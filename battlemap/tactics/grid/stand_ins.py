"""Units stripped to what bears on an attack, so that all which fight alike share their estimates."""

from dataclasses import dataclass

from battlemap.rules.core.frozen import evolve
from battlemap.rules.grid.abilities.triggers import MID_ATTACK
from battlemap.rules.grid.definitions.ability import Ability, Trigger
from battlemap.rules.grid.definitions.uses import AbilityBook, Held, not_ready
from battlemap.rules.grid.definitions.vocabulary import Circumstance, EffectKind, Whom
from battlemap.rules.grid.model import traits
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.geometry import Facing
from battlemap.rules.grid.model.hero import COMMON_COMMANDER, Hero
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import CHANGING_FIELDS
from battlemap.rules.grid.model.unit import Cloak, Unit
from battlemap.rules.grid.model.unit_card import Card, Group

# Effects that do nothing to either unit before the attack is over.
_FOR_LATER = {EffectKind.RIDE_THROUGH, EffectKind.HAZARD, EffectKind.REMINDER}
# The figures of a card that decide only whether a hidden unit is spotted.
SPOTTING_FIELDS = ("stealth", "trained_stealth", "perception", "passive_perception", "alert")


def _blanks(blank: object, *names: str) -> dict[str, object]:
    return {name: getattr(blank, name) for name in names}


# A field is blanked only if no attack reads it, or a mock fight sets it. A new one counts until listed.
_CARD = Card("", 0)
_BLANK_CARD = _blanks(_CARD, *SPOTTING_FIELDS, "br", "typed_br", "speed", "initiative", "powers", "bound_to")
_BLANK_CARD |= _blanks(_CARD, "short_name", "icon", "notes", "book_br")
_NAMELESS_CARD = _BLANK_CARD | _blanks(_CARD, "name", "known_enemies")
_UNIT = Unit("", "", _CARD, (0, 0), 0)
_BLANK_UNIT = _blanks(_UNIT, *CHANGING_FIELDS, "side", "player", "portrait", "machine", "hidden", "arrives")
_BLANK_UNIT |= _blanks(_UNIT, "leader", "applied", "stance", "brigade", "spent", "awed_by", "lost_for")
_BLANK_UNIT |= _blanks(_UNIT, "announced", "unheard_of", "burned", "cast")
_NAMELESS_UNIT = _BLANK_UNIT | _blanks(_UNIT, "id", "carried")
# The fields of a leader that their unit takes nothing from.
PERSONAL_FIELDS = (
    *("creature", "wounds", "raised_for"),
    *("id", "name", "role", "player", "character_class", "level", "icon", "portrait", "notes", "harm"),
    *("initiative", "speed", "spell_dc", "damage", "range", "slots", "full_slots", "spells", "hp", "full_hp"),
    *("features", "spent", "temp_hp"),
    *("side", "at", "unit", "home", "fate", "reserve", "arrives", "announced", "secret", "last_round"),
)
_BLANK_LEADER = _blanks(COMMON_COMMANDER, *PERSONAL_FIELDS)
_BLANK_CONDITION = _blanks(Condition("", ""), "on", "source", "concentration", "until", "until_turn", "turns")
_UNPLACED: dict[str, object] = {"id": "machine", "name": "", "notes": "", "side": "", "guard": None}
_UNPLACED |= {"at": (0, 0), "facing": Facing.NORTH, "open": False, "hp": 10**9, "full_hp": 10**9}


@dataclass(eq=False, slots=True)
class StandIn:
    """All that units which fight alike have in common. BR and morale are given for each mock fight."""

    unit: Unit
    # None for a common commander, or none at all, as `unit` says.
    commander: Hero | None = None
    machine: Machine | None = None
    conditions: tuple[Condition, ...] = ()
    on_wall: bool = False
    # Those that are ready and can bear on an attack.
    abilities: tuple[Ability, ...] = ()
    # Whether any of its abilities or conditions asks if a unit has charged, or is at half strength.
    asks_about_charge: bool = False
    asks_about_half: bool = False


class StandIns:
    """Makes the stand-ins of one battle. `book` is its abilities, cut down to what they do in an attack."""

    def __init__(self, book: AbilityBook) -> None:
        self.book = AbilityBook({key: _ability_in_an_attack(each) for key, each in book.abilities.items()})
        asked = {each for ability in self.book.abilities.values() for each in _circumstances(ability)}
        self._names_matter = Circumstance.KNOWN_ENEMY in asked or any(
            # These count hit points or saves, which are the creatures'.
            effect.hurts or effect.hinders or effect.creatures
            for ability in self.book.abilities.values()
            for trigger in ability.triggers
            for effect in trigger.effects
        )
        self._made: dict[object, StandIn] = {}
        # Creatures that give a unit the same traits fight alike, so the first that are met stand for all.
        self._creatures: dict[object, tuple[Group, ...]] = {}

    def of(self, battle: GridBattle, unit: Unit, *, on_wall: bool) -> StandIn:
        """Return the unit's stand-in, which is the same object for every unit that fights alike."""
        now, leader = battle.turn.round, battle.leader_of(unit)
        commander = self._bare_commander(leader, now) if leader and leader.id else None
        groups = self._creatures.setdefault(
            traits.in_an_attack(unit.card, battle.house_rules), unit.card.groups
        )
        card = _BLANK_CARD if self._names_matter else _NAMELESS_CARD | {"groups": groups}
        simplified = {
            "card": evolve(unit.card, card),
            "commander": "" if leader else None,
            "abilities": self._held(battle.abilities_of(unit), now),
            "ambush": int(unit.hidden or unit.ambush > 0),
            "cloak": Cloak() if unit.cloaked else None,
        }
        bare = evolve(unit, (_BLANK_UNIT if self._names_matter else _NAMELESS_UNIT) | simplified)
        machine = self.bare_machine(battle.machines[unit.machine], now) if unit.machine else None
        if machine and machine.soaked_in:
            # That bears only on attacks on the machine itself.
            machine = evolve(machine, {"soaked_in": 0})
        borne = (each for each in battle.conditions if each.on in (unit.id, unit.machine))
        conditions = tuple(evolve(each, _BLANK_CONDITION) for each in borne)
        if found := self._made.get(key := (bare, commander, machine, conditions, on_wall)):
            return found
        held = bare.abilities + (commander.held if commander else ()) + (machine.abilities if machine else ())
        made = self._made[key] = StandIn(*key, tuple(self.book.abilities[each.id] for each in held))
        asked = {circumstance for each in made.abilities for circumstance in _circumstances(each)}
        asked |= {circumstance for each in conditions for circumstance in each.only_if}
        made.asks_about_charge = Circumstance.CHARGED in asked
        made.asks_about_half = Circumstance.AT_HALF in asked
        return made

    def _bare_commander(self, leader: Hero, now: int) -> Hero | None:
        """Return a nameless commander with the leader's figures, or None if they are a common one's."""
        bare = evolve(leader, _BLANK_LEADER)
        if leader.abilities:
            bare = bare.holding(self._held(leader.held, now))
        return None if bare == COMMON_COMMANDER else bare

    def bare_machine(self, machine: Machine, now: int) -> Machine:
        """Return the machine unmanned and unplaced, with more hit points than any attack takes."""
        spent = {"soaked_in": int(machine.soaked_in == now), "abilities": self._held(machine.abilities, now)}
        return evolve(machine, _UNPLACED | spent)

    def _held(self, abilities: tuple[Held, ...], now: int) -> tuple[Held, ...]:
        """Keep the abilities that can bear on an attack, as ready in a mock fight as they are `now`."""
        kept = []
        for held in abilities:
            ability = self.book.abilities[held.id]
            waits = bool(ability.triggers) and not not_ready(ability, held, now)
            if (ability.modifiers or waits) and not held.ended and not ability.chosen_with:
                kept.append(Held(held.id, ready_in=2 * (not waits)))
        return tuple(kept)


def _ability_in_an_attack(ability: Ability) -> Ability:
    triggers = (_trigger_in_an_attack(each) for each in ability.triggers if each.to is not Whom.OTHER_FRIENDS)
    kept = tuple(each for each in triggers if each.when and each.effects)
    modifiers = tuple(each for each in ability.modifiers if each.to is not Whom.OTHER_FRIENDS)
    return ability.model_copy(update={"triggers": kept, "modifiers": modifiers})


def _trigger_in_an_attack(trigger: Trigger) -> Trigger:
    when = tuple(each for each in trigger.when if each in MID_ATTACK)
    effects = tuple(each for each in trigger.effects if each.do not in _FOR_LATER)
    return trigger.model_copy(update={"when": when, "effects": effects})


def _circumstances(ability: Ability) -> set[Circumstance]:
    scopes = (*ability.modifiers, *ability.triggers)
    found = {circumstance for each in scopes for circumstance in (*each.only_if, *each.unless)}
    return found.union(*(effect.only_if for trigger in ability.triggers for effect in trigger.effects))
