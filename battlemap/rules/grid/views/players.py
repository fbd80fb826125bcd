"""What the players may know of a grid battle. Whatever is not named here does not reach them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from battlemap.rules.core.characters import Role
from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.sides import Side
from battlemap.rules.core.story.objectives import scores
from battlemap.rules.core.views import Audience
from battlemap.rules.grid.definitions.spellbook import Entry
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.hero import COMMON_COMMANDER, Hero
from battlemap.rules.grid.model.interlude import FoeKind
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.markers import Marker
from battlemap.rules.grid.model.state import GridBattle, Turn
from battlemap.rules.grid.model.unit import Cloak, Unit
from battlemap.rules.grid.model.unit_card import Card
from battlemap.rules.grid.turns import breaking, victory
from battlemap.rules.grid.views.duel import DuelView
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
    """Return the players' sides and their allies."""
    return set(battle.allies_of(*(side for side in audience.sides if side in battle.sides)))


def veiled_sides(battle: GridBattle, audience: Audience) -> set[str]:
    return set() if audience.enemy_figures else battle.sides.keys() - own_sides(battle, audience)


def is_enemy_champion(player: str, side: str | None, ours: set[str]) -> bool:
    """Return whether a hero is the GM's and of another army. The players never learn such a one's sheet."""
    return not player and side not in ours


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
    foe = view.duel.champion if view.duel else None
    pieces = {None, *known.everyone, *known.machines}
    goals = tuple(
        replace(goal, objective=replace(aim, escaped=()))
        for goal in view.goals
        if (aim := goal.objective).unit in pieces and (aim.side in ours or aim.shown_to_all)
    )
    return GridView(
        goals=goals,
        scores=scores(battle.plot, [goal.objective for goal in goals], battle.sides, "round")
        + breaking.reminder(battle, in_full=False),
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
        interlude=view.interlude and replace(view.interlude, duel=None),
        duel=view.duel and _duel(view.duel, view.units[view.duel.unit].side.id in veiled),
        image=view.image,
        frame=view.frame,
        heroes={key: _hero(shown, sides, ours, veiled, key == foe) for key, shown in view.heroes.items()},
        lasting=view.lasting,
    )


def _turn(battle: GridBattle, known: GridBattle) -> Turn:
    """Return the turn as the players see it. While an unseen unit acts, the last one seen seems to go on."""
    now, active, seen = battle.turn.round, battle.turn.active, known.everyone
    if active is None or active in seen:
        return Turn(now, active)
    before, listed = battle.order[: battle.order.index(active)], set(known.turn_list)
    for number, order in ((now, before), (now - 1, battle.order)):
        acted = [key for key in order if key in listed and seen[key].last_round == number]
        if acted and number:
            return Turn(number, acted[-1])
    return Turn(now, next((key for key in known.order if seen[key].on_field), None))


def with_first_turn(battle: GridBattle, known: GridBattle) -> GridBattle:
    """Return the known battle. If an unseen unit is the very first to act, the first that is seen is up."""
    if known.turn.active or not (key := _turn(battle, known).active) or known.everyone[key].last_round:
        return known
    heroes = tuple(each for each, hero in known.heroes.items() if key in (each, hero.unit))
    return replace(known, turn=Turn(known.turn.round, key, known.everyone[key].at, heroes=heroes))


def _shown(thing: object, names: str) -> dict[str, Any]:
    """Return the fields of a thing that the players may see, whose names are given with spaces between."""
    return {name: getattr(thing, name) for name in names.split()}


def _hero(
    shown: HeroView, sides: dict[str, Side], ours: set[str], veiled_sides: set[str], in_a_duel: bool
) -> HeroView:
    hero = shown.hero
    veiled = hero.side in veiled_sides or (in_a_duel and not hero.player)
    seen = _shown(hero, "id name side at unit player icon fate reserve")
    plain = _shown(shown, "portrait shown secret leads")
    plain["timed"] = _conditions(shown.timed, veiled)
    if not veiled:
        seen |= _shown(hero, "character_class level charisma strength initiative speed spell_dc range")
        if not is_enemy_champion(hero.player, shown.side.id, ours):
            seen |= _shown(hero, "slots full_slots hp full_hp ac temp_hp spent")
        seen["harm"] = hero.harm if hero.player else ()
        plain |= {"abilities": _abilities(shown.abilities), "concentration": shown.concentration}
        plain["spells"] = tuple(map(_without_notes, shown.spells))
        plain["features"] = tuple(map(_without_notes, shown.features))
    return HeroView(Hero(**seen), sides[hero.side], **plain)


def _duel(duel: DuelView, veiled: bool) -> DuelView:
    """Only a great monster's hit points are ever shown, and then only with the rest of its side's figures."""
    seen = _shown(duel, "name kind unit champion portrait round heroes withdrawn exchanges ending wounds")
    if not veiled:
        seen |= _shown(duel, "bloodied hit_points" if duel.kind is FoeKind.MONSTER else "bloodied")
    return DuelView(**seen)


def _conditions(conditions: Sequence[Condition], veiled: bool) -> tuple[Condition, ...]:
    """Keep each condition's kind and name and, unless its bearer's figures are veiled, what it changes."""
    names = "kind name on" if veiled else "kind name on adjustment only_if"
    return tuple(Condition(**_shown(each, names)) for each in conditions)


def _without_notes(entry: Entry) -> Entry:
    return entry.model_copy(update={"notes": ""})


def _abilities(abilities: Sequence[AbilityView]) -> tuple[AbilityView, ...]:
    return tuple(AbilityView(_without_notes(each.ability), None, each.uses_left) for each in abilities)


def _card(card: Card, veiled: bool) -> Card:
    plain = _shown(card, "name types flying short_name icon ladders")
    if veiled:
        return Card(**plain, br=1)
    groups = tuple(
        replace(each, creature=replace(each.creature, powers=(), attacks=())) for each in card.groups
    )
    return Card(**plain, **_shown(card, "br perception passive_perception"), groups=groups)


def _commander(commander: Hero, veiled: bool) -> Hero:
    if commander is COMMON_COMMANDER:
        return commander
    # A plain commander's id could name a hidden unit that they came from.
    key = commander.id if commander.role is Role.HERO else ""
    seen = _shown(commander, "name role player" if veiled else "name role player charisma strength stealthy")
    return evolve(COMMON_COMMANDER, seen | {"id": key})


def _unit(
    shown: UnitView, sides: dict[str, Side], machines: dict[str, MachineView], veiled_sides: set[str]
) -> UnitView:
    unit, veiled = shown.unit, shown.unit.side in veiled_sides
    seen = Unit(
        **_shown(unit, "id side at facing status guarding flanked last_line player machine hidden"),
        **({"br": 1} if veiled else _shown(unit, "br fatal raised lost_for")),
        card=_card(unit.card, veiled),
        commander="" if shown.commander else None,
        cloak=Cloak() if unit.cloaked else None,
    )
    plain = _shown(shown, "conditions opponents portrait has_flanks")
    plain["timed"] = _conditions(shown.timed, veiled)
    plain["machine"] = machines[unit.machine].machine if unit.machine else None
    plain["commander"] = shown.commander and _commander(shown.commander, veiled)
    if not veiled:
        plain |= _shown(shown, "modifier attack dr speed initiative stealth range morale survivors general")
        plain |= _shown(shown, "hp siege_damage from_creatures")
        plain["abilities"] = _abilities(shown.abilities)
        plain["powers"] = tuple(each._replace(spell=_without_notes(each.spell)) for each in shown.powers)
    return UnitView(seen, sides[unit.side], **plain)


def _machine(shown: MachineView, sides: dict[str, Side], veiled_sides: set[str]) -> MachineView:
    machine = shown.machine
    plain = _shown(machine, "id name kind look at facing side guard height gate open")
    if machine.side in veiled_sides:
        seen = Machine(**plain, ac=0, hp=int(machine.on_field), full_hp=1)
        return MachineView(seen, sides.get(machine.side), 0, shown.conditions)
    seen = Machine(**plain, **_shown(machine, "ac hp full_hp speed range bonus damage casualties flammable"))
    return MachineView(
        seen, sides.get(machine.side), shown.speed, shown.conditions, _abilities(shown.abilities)
    )
