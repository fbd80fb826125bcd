"""Whether a stored battle agrees with itself."""

from itertools import islice

from battlemap.rules.core.characters import Role
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.story.objectives import is_whole
from battlemap.rules.grid.definitions.conditions import CONDITIONS
from battlemap.rules.grid.definitions.vocabulary import Save
from battlemap.rules.grid.derived.modifiers import is_named
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.unit import Status, Unit
from battlemap.rules.grid.turns import victory
from battlemap.rules.grid.turns.story import STORY


def check(battle: GridBattle) -> None:
    units, names = battle.units, STORY.names(battle) if battle.plot.objectives else None
    sides = [side for allies in battle.alliances for side in allies]
    sides += filter(None, [battle.verdict.winner if battle.verdict else None])
    named = [hero.unit for hero in battle.characters.values()]
    named += [each.unit for each in battle.other_markers.values()]
    everyone, actors = battle.everyone, [*battle.ranked_by, *filter(None, [battle.turn.active])]
    named += battle.interlude.units if battle.interlude else ()
    duel = battle.interlude.duel if battle.interlude else None
    named += [battle.interlude.challenged] if battle.interlude and duel else []
    duellists = (
        [*duel.heroes, *filter(None, [duel.champion]), *(e.hero for e in duel.exchanges)] if duel else []
    )
    whole = (
        sorted(battle.order) == sorted([*units, *battle.heroes])
        and all(key in everyone for key in actors)
        and all(key in battle.heroes for key in (*battle.turn.heroes, *duellists))
        and all(_condition_is_sound(battle, each) for each in battle.conditions)
        and all(key == hero.id and _hero_is_sound(battle, hero) for key, hero in battle.characters.items())
        and all(side in battle.sides for side in sides)
        and all(names and is_whole(each, names) for each in battle.plot.objectives)
        and all(unit is None or unit in units for unit in named)
        and all(key in battle.sides and m.level >= 1 <= m.median for key, m in battle.measures.items())
        and all(key == unit.id and _unit_is_sound(battle, unit) for key, unit in units.items())
        and all(key == each.id and _machine_is_sound(battle, each) for key, each in battle.machines.items())
    )
    if not whole:
        raise BadInput("its units, sides and turn order do not agree")


def warnings(battle: GridBattle) -> list[str]:
    """Return remarks on what the battle allows, but the GM probably does not mean."""
    units = battle.units.values()
    alone = units and not battle.turn.round and victory.outcome(battle)
    found = ["No two enemies are fighting, so the battle is over before it starts."] if alone else []
    knowers = {name: unit for unit in units for name in unit.card.known_enemies}
    strangers = (name for name in knowers if not any(is_named(unit, name) for unit in units))
    return (
        found
        + STORY.warnings(battle)
        + [
            f'The known enemy "{name}" of {knowers[name].name} is no unit or creature in this battle.'
            for name in islice(strangers, 5)
        ]
    )


def _unit_is_sound(battle: GridBattle, unit: Unit) -> bool:
    machine = battle.machines.get(unit.machine or "")
    return bool(
        unit.side in battle.sides
        and battle.field.holds(unit.at)
        and unit.card.br > 0
        and unit.card.book > 0
        and unit.card.types
        and (unit.br == 0 if unit.status is Status.DESTROYED else unit.br > 0)
        and 0 <= unit.raised <= unit.br
        and (not unit.machine or (machine and machine.guard == unit.id))
        and all(each.id in battle.book.abilities for each in unit.abilities)
        and (not unit.commander or unit.commander in battle.characters)
        and (not unit.leader or unit.leader in battle.heroes)
        and all(len(group.creature.saves) in (0, len(Save)) for group in unit.card.groups)
    )


def _condition_is_sound(battle: GridBattle, condition: Condition) -> bool:
    placed = condition.on in battle.everyone or condition.on in battle.machines
    return (
        condition.kind in CONDITIONS
        and (placed if condition.on else bool(condition.box or condition.area))
        and (condition.source in battle.everyone or not (condition.source or condition.concentration))
    )


def _hero_is_sound(battle: GridBattle, hero: Hero) -> bool:
    return bool(
        (
            hero.unit
            or hero.role is not Role.HERO
            or (hero.side in battle.sides and battle.field.contains(hero.at))
        )
        and len(hero.slots) == len(hero.full_slots)
        and (hero.hp is None or 0 <= hero.hp <= (hero.full_hp or 0) > 0)
        and all(each in battle.spells for each in hero.spells + hero.features)
        and all(each in battle.book.abilities for each in hero.abilities)
    )


def _machine_is_sound(battle: GridBattle, machine: Machine) -> bool:
    guard = battle.units.get(machine.guard or "")
    return bool(
        machine.side in ("", *battle.sides)
        and battle.field.contains(machine.at)
        and 0 <= machine.hp <= machine.full_hp > 0
        and (not machine.guard or (guard and guard.machine == machine.id))
        and all(each.id in battle.book.abilities for each in machine.abilities)
    )
