"""A grid battle as the GM sees it, with every figure worked out."""

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from battlemap.rules.core.modifiers import total
from battlemap.rules.core.pictures import Frame, Image
from battlemap.rules.core.sides import Side
from battlemap.rules.core.story.objectives import Goal, scores
from battlemap.rules.grid.combat.machine_damage import soak_of
from battlemap.rules.grid.combat.survivors import Survivors, in_the_ranks, survivors, troops
from battlemap.rules.grid.definitions.ability import Ability
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.uses import Held, not_ready
from battlemap.rules.grid.definitions.vocabulary import Stat, Whom
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.derived.zones import area_now
from battlemap.rules.grid.heroes.walking import feet_left
from battlemap.rules.grid.magic.powers import Power, powers_of
from battlemap.rules.grid.model import traits
from battlemap.rules.grid.model.areas import Area
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.geometry import Box
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.interlude import Interlude
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.markers import Marker
from battlemap.rules.grid.model.state import GridBattle, Turn
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.terrain import Battlefield
from battlemap.rules.grid.model.unit import Morale, Status, Unit
from battlemap.rules.grid.play.hero_turns import no_deed
from battlemap.rules.grid.siege.crews import space_taken
from battlemap.rules.grid.turns import breaking, victory
from battlemap.rules.grid.turns.story import STORY
from battlemap.rules.grid.views.brigades import BrigadeView, brigades_of
from battlemap.rules.grid.views.creature_lines import CreatureLine, creature_lines
from battlemap.rules.grid.views.duel import DuelView, duel_view


@dataclass(frozen=True, slots=True)
class AbilityView:
    ability: Ability
    # Why it cannot be used now, if it cannot.
    waiting: str | None
    uses_left: int | None


@dataclass(frozen=True, slots=True)
class MachineView:
    machine: Machine
    side: Side | None
    speed: int
    conditions: tuple[str, ...]
    abilities: tuple[AbilityView, ...] = ()


@dataclass(frozen=True, slots=True)
class UnitView:
    unit: Unit
    side: Side
    modifier: int = 0
    attack: int = 0
    dr: int = 0
    speed: int = 0
    initiative: int = 0
    stealth: int = 0
    range: int = 0
    morale: Morale = Morale.NORMAL
    morale_reasons: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    # The records of those conditions that were laid on it.
    timed: tuple[Condition, ...] = ()
    opponents: tuple[str, ...] = ()
    space: int = 0
    abilities: tuple[AbilityView, ...] = ()
    # The machine that it mans.
    machine: Machine | None = None
    portrait: Image | None = None
    survivors: tuple[Survivors, ...] = ()
    # Its commander lifts the morale of friends nearby.
    general: bool = False
    powers: tuple[Power, ...] = ()
    # Whoever commands it now.
    commander: Hero | None = None
    # Of a great monster: the hit points that it has left, and its own.
    hp: tuple[int, int] | None = None
    has_flanks: bool = True
    siege_damage: str = ""
    from_creatures: tuple[CreatureLine, ...] = ()

    @property
    def ranks(self) -> list[Survivors]:
        """Its groups as they stand in the fight. `survivors` has them as they would be after it."""
        return in_the_ranks(self.unit, self.survivors)

    @property
    def heads(self) -> tuple[int, int] | None:
        """How many are standing, and of how many. A lone creature is not counted."""
        counted = troops(self.ranks)
        whole = sum(group.count for group in counted)
        return (sum(group.standing for group in counted), whole) if whole > 1 else None

    @property
    def other_abilities(self) -> list[AbilityView]:
        """Its abilities, but for those that `from_creatures` tells of."""
        told = {each.ability for each in self.from_creatures}
        return [each for each in self.abilities if each.ability.id not in told]


@dataclass(frozen=True, slots=True)
class HeroView:
    hero: Hero
    side: Side
    spells: tuple[Spell, ...] = ()
    abilities: tuple[AbilityView, ...] = ()
    portrait: Image | None = None
    # Whether they are drawn on the map, and whether only their own side knows of them.
    shown: bool = True
    secret: bool = False
    # Why they can do no deed just now, if they cannot.
    idle: str | None = None
    leads: bool = False
    timed: tuple[Condition, ...] = ()
    # The name of the spell that they concentrate on.
    concentration: str = ""
    features: tuple[Spell, ...] = ()


@dataclass(frozen=True, slots=True)
class LastingView:
    name: str
    look: str
    area: Area


@dataclass(frozen=True, slots=True)
class Strength:
    """A side's BR that is still fighting, what it has brought on so far, and what it has in reserve."""

    side: Side
    br: int
    starting: int
    reserve: int = 0


@dataclass(frozen=True, slots=True)
class GridView:
    name: str
    field: Battlefield
    sides: dict[str, Side]
    units: dict[str, UnitView]
    order: tuple[str, ...]
    turn: Turn
    movement_left: float
    strengths: tuple[Strength, ...]
    over: bool
    winner: str | None
    winners: tuple[str, ...]
    machines: dict[str, MachineView] = dataclasses.field(default_factory=dict)
    hazards: tuple[Box, ...] = ()
    markers: dict[str, Marker] = dataclasses.field(default_factory=dict)
    interlude: Interlude | None = None
    duel: DuelView | None = None
    image: Image | None = None
    frame: Frame | None = None
    heroes: dict[str, HeroView] = dataclasses.field(default_factory=dict)
    lasting: tuple[LastingView, ...] = ()
    brigades: tuple[BrigadeView, ...] = ()
    goals: tuple[Goal, ...] = ()
    scores: tuple[str, ...] = ()

    @property
    def active(self) -> UnitView | None:
        return self.units.get(self.turn.active or "")

    @property
    def active_hero(self) -> HeroView | None:
        """The lone hero whose turn it is."""
        return self.heroes.get(self.turn.active or "")


def unit_view(table: GridTable, unit: Unit) -> UnitView:
    (level, reasons), rules = figures.morale(table, unit), table.battle.house_rules
    machine = table.machine(unit.machine) if unit.machine else None
    return UnitView(
        unit,
        table.battle.sides[unit.side],
        modifier=total(figures.br_modifier(table, unit)),
        attack=total(figures.attack_bonus(table, unit)),
        dr=figures.BASE_DR + total(figures.defence(table, unit)),
        speed=figures.speed(table, unit),
        initiative=figures.initiative(table, unit),
        stealth=figures.stealth(table, unit),
        range=figures.shooting_range(table, unit),
        morale=level,
        morale_reasons=tuple(reasons),
        conditions=tuple(figures.conditions(table, unit)),
        timed=tuple(table.conditions_on(unit)),
        opponents=tuple(enemy.id for enemy in table.opponents(unit)),
        space=unit.card.space + (space_taken(table, machine) if machine else 0),
        abilities=_abilities(table, table.held_by(unit)),
        machine=machine,
        portrait=table.battle.portraits.get(unit.portrait),
        survivors=tuple(survivors(unit, rules)),
        general=_has_general(table, unit),
        powers=powers_of(unit, table.battle),
        commander=table.leader_of(unit),
        hp=unit.hp,
        has_flanks=not traits.is_great(unit.card, rules),
        siege_damage=traits.siege_damage(unit.card, rules),
        from_creatures=creature_lines(table.battle, unit),
    )


def hero_view(table: GridTable, hero: Hero) -> HeroView:
    battle, unit = table.battle, table[hero.unit] if hero.unit else None
    return HeroView(
        hero,
        battle.sides[hero.side],
        spells=tuple(sorted(map(battle.spells.__getitem__, hero.spells), key=lambda spell: spell.level)),
        features=tuple(map(battle.spells.__getitem__, hero.features)),
        abilities=_abilities(table, hero.held),
        portrait=battle.portraits.get(hero.portrait),
        shown=table.is_present(hero) or hero.reserve or bool(unit and unit.status is Status.RESERVE),
        secret=battle.sides_knowing_of(hero) is not None,
        idle=no_deed(table, hero),
        leads=table.leads(hero),
        timed=tuple(table.conditions_on(hero)),
        concentration=table.concentration_of(hero.id),
    )


def _has_general(table: GridTable, unit: Unit) -> bool:
    lifting = table.battle.book.standing.get(Stat.MORALE_LEVEL, {})
    leader = table.leader_of(unit)
    held = [each.id for each in (leader.held if leader else ()) if not each.ended]
    return any(part.to in (Whom.FRIENDS, Whom.OTHER_FRIENDS) for key in held for part in lifting.get(key, ()))


def _abilities(table: GridTable, abilities: Iterable[Held]) -> tuple[AbilityView, ...]:
    found: dict[str, AbilityView] = {}
    for held in abilities:
        ability = table.battle.book.abilities[held.id]
        left = max(0, ability.uses - held.used) if ability.uses else None
        found.setdefault(held.id, AbilityView(ability, not_ready(ability, held, table.turn.round), left))
    return tuple(found.values())


def machine_view(table: GridTable, machine: Machine) -> MachineView:
    guard = table[machine.guard] if machine.guard else None
    held = {
        "destroyed": not machine.on_field,
        "unmanned": machine.on_field and not guard,
        "manned": guard,
        "in-combat": guard and table.opponents(guard),
        "open": machine.on_field and machine.open,
        "overgrown": machine.on_field and soak_of(table, machine),
    }
    return MachineView(
        machine,
        table.battle.sides.get(machine.side),
        figures.speed(table, guard) if guard and not machine.wall else 0,
        tuple(condition for condition, holds in held.items() if holds),
        _abilities(table, machine.abilities),
    )


def view_of(battle: GridBattle, kept: Mapping[str, UnitView] | None = None) -> GridView:
    """Return the GM's view of a battle, reusing the views of the units in `kept`."""
    kept = kept or {}
    table, verdict = GridTable(battle), victory.outcome(battle)
    active = table.actor(battle.turn.active) if battle.turn.active else None
    if isinstance(active, Hero):
        left: float = feet_left(table, active)
    else:
        left = figures.movement_left(table, active) if active else 0
    return GridView(
        name=battle.name,
        field=battle.field,
        sides=battle.sides,
        units={key: kept.get(key) or unit_view(table, unit) for key, unit in battle.units.items()},
        order=battle.turn_list,
        turn=battle.turn,
        movement_left=left,
        strengths=tuple(_strength(battle, side) for side in battle.sides.values()),
        over=verdict is not None,
        winner=verdict.winner if verdict else None,
        winners=victory.winners(battle, verdict),
        machines={key: machine_view(table, table.machine(key)) for key in battle.machines},
        hazards=tuple(each.box for each in battle.conditions if each.box),
        markers={
            key: replace(each, at=table[each.unit].at) if each.unit else each
            for key, each in battle.markers.items()
        },
        interlude=battle.interlude,
        duel=duel_view(table),
        image=battle.image,
        frame=battle.frame,
        heroes={key: hero_view(table, table.hero(key)) for key in battle.heroes},
        lasting=tuple(
            LastingView(e.name, e.effect.look, area_now(table, e))
            for e in table.areas()
            if e.effect and not e.on
        ),
        brigades=brigades_of(battle),
        goals=STORY.goals(battle),
        scores=scores(battle.plot, battle.plot.objectives, battle.sides, "round")
        + breaking.reminder(battle, in_full=True),
    )


def _strength(battle: GridBattle, side: Side) -> Strength:
    units = [unit for unit in battle.mustered() if unit.side == side.id]
    fighting = sum(unit.br for unit in units if unit.fighting)
    brought = sum(unit.card.br for unit in units if unit.status is not Status.RESERVE and not unit.lost_for)
    brought += sum(unit.brought_for(side.id) for unit in battle.units.values() if unit.lost_for)
    return Strength(side, fighting, brought, sum(unit.br for unit in units if unit.status is Status.RESERVE))
