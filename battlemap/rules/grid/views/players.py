"""What the players may know of a grid battle. Whatever is not named here does not reach them."""

from collections.abc import Sequence
from dataclasses import replace

from battlemap.rules.core.characters import Role
from battlemap.rules.core.sides import Side
from battlemap.rules.core.story.objectives import scores
from battlemap.rules.core.views import Audience
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.hero import COMMON_COMMANDER, Hero
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.markers import Marker
from battlemap.rules.grid.model.state import GridBattle, Turn
from battlemap.rules.grid.model.unit import Cloak, Morale, Unit
from battlemap.rules.grid.model.unit_card import Card
from battlemap.rules.grid.turns import victory
from battlemap.rules.grid.views.gm import (
    AbilityView,
    GridView,
    HeroView,
    MachineView,
    Strength,
    UnitView,
    view_of,
)
from battlemap.rules.grid.views.secrets import known_to


def own_sides(battle: GridBattle, audience: Audience) -> set[str]:
    """The marked sides and their allies."""
    armies = {battle.armies[side] for side in audience.sides if side in battle.sides}
    return {side for side, army in battle.armies.items() if army in armies}


def veiled_sides(battle: GridBattle, audience: Audience) -> set[str]:
    return set() if audience.enemy_figures else battle.sides.keys() - own_sides(battle, audience)


def public_view(battle: GridBattle, audience: Audience) -> GridView:
    ours, veiled = own_sides(battle, audience), veiled_sides(battle, audience)
    known = known_to(battle, ours, audience.withheld)
    # Whether it is over is asked of the real battle: an enemy in hiding is not beaten.
    view, verdict = view_of(known), victory.outcome(battle) if battle.turn.round else None
    winner = verdict.winner if verdict else None
    seen = {
        winner,
        *(u.side for u in known.units.values()),
        *(h.hero.side for h in view.heroes.values()),
        *(m.machine.side for m in view.machines.values()),
    }
    sides = {key: Side(key, s.name, s.colour, s.emblem) for key, s in battle.sides.items() if key in seen}
    machines = {key: _machine(shown, sides, veiled) for key, shown in view.machines.items()}
    units = {key: _unit(shown, sides, machines, veiled) for key, shown in view.units.items()}
    pieces = {None, *known.everyone, *known.machines}
    goals = tuple(
        replace(goal, objective=replace(aim, escaped=()))
        for goal in view.goals
        if (aim := goal.objective).unit in pieces and (aim.side in ours or aim.shown_to_all)
    )
    return GridView(
        goals=goals,
        scores=scores(battle.plot, [goal.objective for goal in goals], battle.sides, "round"),
        name=view.name,
        field=view.field,
        sides=sides,
        units=units,
        order=known.turn_list,
        turn=_turn(battle, known),
        movement_left=0,
        strengths=tuple(
            Strength(
                sides[each.side.id],
                *((0, 0) if each.side.id in veiled else (each.br, each.starting, each.reserve)),
            )
            for each in view.strengths
            if each.side.id in sides
        ),
        over=verdict is not None,
        winner=winner,
        winners=tuple(side for side in victory.winners(battle, verdict) if side in sides),
        machines=machines,
        hazards=view.hazards,
        markers={k: Marker(k, m.name, m.kind, m.at, m.unit, m.radius) for k, m in view.markers.items()},
        interlude=view.interlude,
        image=view.image,
        frame=view.frame,
        heroes={key: _hero(shown, sides, veiled) for key, shown in view.heroes.items()},
        lasting=view.lasting,
    )


def _turn(battle: GridBattle, known: GridBattle) -> Turn:
    """While an unseen unit acts, the turn of the last that they saw seems to go on."""
    now, active, seen = battle.turn.round, battle.turn.active, known.everyone
    if active is None or active in seen:
        return Turn(now, active)
    before, listed = battle.order[: battle.order.index(active)], set(known.turn_list)
    for number, order in ((now, before), (now - 1, battle.order)):
        acted = [key for key in order if key in listed and seen[key].last_round == number]
        if acted and number:
            return Turn(number, acted[-1])
    return Turn(now, next((key for key in known.order if seen[key].on_field), None))


def _hero(shown: HeroView, sides: dict[str, Side], veiled_sides: set[str]) -> HeroView:
    hero = shown.hero
    named: tuple[str, ...] = ("id", "name", "side", "at", "unit", "player", "icon", "fate", "reserve")
    if open_book := hero.side not in veiled_sides:
        named += (
            "character_class",
            "level",
            "charisma",
            "strength",
            "initiative",
            "speed",
            "spell_dc",
            "range",
        )
        named += ("slots", "full_slots", "hp", "full_hp")
    if open_book and hero.player:
        named += ("harm",)
    seen = Hero(**{key: getattr(hero, key) for key in named})
    spells = tuple(spell.model_copy(update={"notes": ""}) for spell in shown.spells) if open_book else ()
    abilities = _abilities(shown.abilities) if open_book else ()
    return replace(
        HeroView(
            seen,
            sides[hero.side],
            spells,
            abilities,
            shown.portrait,
            shown.shown,
            shown.secret,
            leads=shown.leads,
        ),
        timed=_conditions(shown.timed, not open_book),
        concentration=shown.concentration if open_book else "",
    )


def _conditions(conditions: Sequence[Condition], veiled: bool) -> tuple[Condition, ...]:
    """Keep each condition's kind and name and, unless its bearer's figures are veiled, what it changes."""
    if veiled:
        return tuple(Condition(each.kind, each.name, each.on) for each in conditions)
    return tuple(
        Condition(c.kind, c.name, c.on, adjustment=c.adjustment, only_if=c.only_if) for c in conditions
    )


def _abilities(abilities: Sequence[AbilityView]) -> tuple[AbilityView, ...]:
    return tuple(
        AbilityView(a.ability.model_copy(update={"notes": ""}), None, a.uses_left) for a in abilities
    )


def _card(card: Card, veiled: bool) -> Card:
    seen = Card(card.name, 1, card.types, flying=card.flying, short_name=card.short_name, icon=card.icon)
    seen = replace(seen, ladders=card.ladders)
    if veiled:
        return seen
    return replace(
        seen,
        br=card.br,
        groups=tuple(replace(each, creature=replace(each.creature, powers=())) for each in card.groups),
        perception=card.perception,
        passive_perception=card.passive_perception,
    )


def _commander(commander: Hero, veiled: bool) -> Hero:
    if commander is COMMON_COMMANDER:
        return commander
    # A plain commander's id could name a hidden unit that they came from.
    key = commander.id if commander.role is Role.HERO else ""
    seen = Hero(id=key, name=commander.name, role=commander.role, player=commander.player)
    if veiled:
        return seen
    return replace(
        seen, charisma=commander.charisma, strength=commander.strength, stealthy=commander.stealthy
    )


def _unit(
    shown: UnitView, sides: dict[str, Side], machines: dict[str, MachineView], veiled_sides: set[str]
) -> UnitView:
    unit, veiled = shown.unit, shown.unit.side in veiled_sides
    seen = Unit(
        *(unit.id, unit.side, _card(unit.card, veiled), unit.at),
        br=1 if veiled else unit.br,
        facing=unit.facing,
        status=unit.status,
        commander="" if shown.commander else None,
        guarding=unit.guarding,
        flanked=unit.flanked,
        last_line=unit.last_line,
        player=unit.player,
        machine=unit.machine,
        hidden=unit.hidden,
        cloak=Cloak() if unit.cloaked else None,
        fatal=0 if veiled else unit.fatal,
        raised=0 if veiled else unit.raised,
    )
    plain = UnitView(
        *(seen, sides[unit.side], 0, 0, 0, 0, 0, 0, 0, Morale.NORMAL, ()),
        conditions=shown.conditions,
        timed=_conditions(shown.timed, veiled),
        opponents=shown.opponents,
        machine=machines[unit.machine].machine if unit.machine else None,
        portrait=shown.portrait,
        commander=shown.commander and _commander(shown.commander, veiled),
    )
    if veiled:
        return plain
    return replace(
        plain,
        modifier=shown.modifier,
        attack=shown.attack,
        dr=shown.dr,
        speed=shown.speed,
        initiative=shown.initiative,
        stealth=shown.stealth,
        range=shown.range,
        morale=shown.morale,
        abilities=_abilities(shown.abilities),
        survivors=shown.survivors,
        general=shown.general,
        powers=tuple(
            each._replace(spell=each.spell.model_copy(update={"notes": ""})) for each in shown.powers
        ),
    )


def _machine(shown: MachineView, sides: dict[str, Side], veiled_sides: set[str]) -> MachineView:
    machine = shown.machine
    seen = Machine(
        *(machine.id, machine.name, machine.kind, machine.look, machine.at),
        ac=0,
        hp=int(machine.on_field),
        full_hp=1,
        facing=machine.facing,
        side=machine.side,
        guard=machine.guard,
        height=machine.height,
        gate=machine.gate,
        open=machine.open,
    )
    if machine.side in veiled_sides:
        return MachineView(seen, sides.get(machine.side), 0, shown.conditions)
    seen = replace(
        seen,
        ac=machine.ac,
        hp=machine.hp,
        full_hp=machine.full_hp,
        speed=machine.speed,
        range=machine.range,
        bonus=machine.bonus,
        damage=machine.damage,
        casualties=machine.casualties,
        flammable=machine.flammable,
    )
    return MachineView(
        seen, sides.get(machine.side), shown.speed, shown.conditions, _abilities(shown.abilities)
    )
