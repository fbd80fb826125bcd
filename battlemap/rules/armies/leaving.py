"""Reading troops, machines and heroes off a battle of either mode. `fielding` is the way in."""

from dataclasses import replace

from battlemap.rules.armies.force import Definitions
from battlemap.rules.armies.lines.troop_names import troop_named
from battlemap.rules.armies.troop import Heads, Troop, TypedBr
from battlemap.rules.core.characters import Character, Fate, Role
from battlemap.rules.core.schema import Library, adapter_for, validate
from battlemap.rules.grid.combat.survivors import heads_left
from battlemap.rules.grid.definitions.uses import Held
from battlemap.rules.grid.model.geometry import Facing
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status, Unit
from battlemap.rules.grid.model.unit_card import MOST_SPACE, Creature, Group, is_rated, is_remnant
from battlemap.rules.grid.scenario import writing as grid_writing
from battlemap.rules.grid.scenario.unit_specs import GridCard
from battlemap.rules.locations.model import state as locations
from battlemap.rules.locations.scenario import writing as location_writing
from battlemap.rules.locations.scenario.unit_specs import LocationCard
from battlemap.rules.locations.turns.after_battle import REMNANTS

AnyBattle = GridBattle | locations.LocationBattle
# The keys of a unit that a troop holds outside its cards.
ON_THE_TROOP = ("name", "short_name", "player", "picture", "commander", "br", "count")
# The keys that end with a battle: how a unit stands and how it is faring.
_PASSING_IN_BOTH = {"reserve", "arrives", "modifiers", "broken", "spent", *ON_THE_TROOP}
_PASSING_ON_THE_GRID = {"facing", "stance", "hidden", "last_line", "morale", "routing", "applied"}
_LOSSES = {"current_br", "current_hp", "out_of", "raised", "fatal"}
# The troops that stand for each unit type, should it come to the grid.
_TROOPS = {
    "militia": "militia",
    "heavy-infantry": "men-at-arms",
    "archers": "archers",
    "scouts": "scouts",
    "cavalry": "light cavalry",
    "veteran-company": "veterans",
    "ogre-warband": "ogres",
    "dragon": "adult red dragon",
}
# For a unit with no head count: its BR if it has none either, and the heads that make one point of BR.
_USUAL_BR, _HEADS_A_POINT = 10, 10


def troop_in(battle: AnyBattle, key: str, library: Library, went_in: Troop | None = None) -> Troop:
    """Return a unit as a troop, with its losses in this battle. `went_in` says what a mere count is of."""
    if isinstance(battle, GridBattle):
        return _from_the_grid(battle, battle.units[key])
    return _from_locations(battle, battle.everyone[key], library, went_in)


def _from_the_grid(battle: GridBattle, unit: Unit) -> Troop:
    card, scale = unit.card.unfitted, battle.house_rules.scale
    written = grid_writing.written_unit(battle, unit, battle.units)
    lasting = GridCard.model_fields.keys() - _PASSING_IN_BOTH - _PASSING_ON_THE_GRID - _LOSSES
    lasting -= {"lent", card.lent}
    keys = {key: value for key, value in written.items() if key in lasting}
    if "brigade" in keys:
        # Its orders point at this field.
        keys["brigade"] = keys["brigade"]["name"]
    commander = battle.characters[unit.commander].character if unit.commander and unit.br else None
    people = battle.characters.values() if unit.br else ()
    # A hero who has stepped away from the unit that they lead goes back to it.
    riders = [e for e in people if e.unit == unit.id or (e.id == unit.leader and not e.unit and not e.lost)]
    troop = Troop(
        unit.id,
        card.name,
        _heads_on_the_grid(battle, unit),
        grid=validate(adapter_for(GridCard), keys),
        short_name=card.short_name,
        player=unit.player,
        portrait=unit.portrait,
        commander=replace(commander, id="") if commander and commander.fate is not Fate.DEAD else None,
        unorganized=unit.commander is None and unit.br > 0,
        riders=tuple(hero.id for hero in riders),
        leader=next((hero.id for hero in riders if hero.id == unit.leader), None),
        counted=bool(card.groups),
    )
    # A remnant is given the least BR that a unit can have, which is no figure of the GM's.
    if is_rated(card, scale) or is_remnant(card):
        return troop
    return replace(troop, typed_br=TypedBr(card.br, troop.count("raised"), scale))


def _heads_on_the_grid(battle: GridBattle, unit: Unit) -> tuple[Heads, ...]:
    card = unit.card
    if not card.groups:
        count = min(MOST_SPACE, card.book * _HEADS_A_POINT)
        guessed = Group(Creature(card.name, "1/4"), count)
        unit = replace(unit, card=replace(card, groups=(guessed,), typed_br=True))
    return tuple(
        Heads(each.creature, each.count, each.mount).after_losing(left.escaped, each.count - left.total)
        for each, left in zip(unit.card.groups, heads_left(unit, battle.house_rules), strict=True)
    )


def _from_locations(
    battle: locations.LocationBattle, unit: locations.Unit, library: Library, went_in: Troop | None
) -> Troop:
    written = location_writing.written_unit(battle, unit)
    lasting = LocationCard.model_fields.keys() - _PASSING_IN_BOTH
    if not (unit.on_field or unit.keeps):
        lasting -= {"advancements", "trait"}
    if went_in and went_in.count():
        kind, count = went_in, unit.count or went_in.count()
    else:
        kind = troop_named(_TROOPS.get(unit.type, "spearmen"), library)
        count = unit.count or max(1, min(MOST_SPACE // kind.space(), round(_USUAL_BR / kind.weight)))
    heads = tuple(Heads(each.creature, each.fit, each.mount) for each in kind.with_fit(count).heads)
    if not unit.on_field:
        percent = REMNANTS[unit.survivors or 1].percent
        away = [each.fit * percent // 100 for each in heads]
        heads = tuple(each.after_losing(n, each.fit - n) for each, n in zip(heads, away, strict=True))
    return Troop(
        unit.id,
        unit.name,
        heads,
        grid=kind.grid,
        locations=validate(adapter_for(LocationCard), {k: v for k, v in written.items() if k in lasting}),
        short_name=unit.token,
        player=unit.player,
        portrait=unit.portrait,
        riders=tuple(pc.id for pc in battle.party.values() if pc.unit == unit.id),
        counted=bool(unit.count or went_in),
    )


def heroes_in(battle: AnyBattle) -> dict[str, tuple[str, Character]]:
    """Return each hero and PC with their side, by id. Whoever was down has been picked up."""
    if isinstance(battle, GridBattle):
        people = [each for each in battle.characters.values() if each.role is not Role.COMMANDER]
        sided = [
            (battle.units[each.unit].side if each.unit else each.side, each.character) for each in people
        ]
    else:
        sided = [(locations.PARTY, each.character) for each in battle.party.values()]
    return {hero.id: (side, _picked_up(hero)) for side, hero in sided}


def yet_to_come(battle: AnyBattle) -> dict[str, bool]:
    """Return the id of each unit and hero that never came out of reserve, and whether it was announced."""
    if not isinstance(battle, GridBattle):
        escaped = {key for objective in battle.plot.objectives for key in objective.escaped}
        return {key: unit.announced for key, unit in battle.reserves.items() if key not in escaped}
    units = (unit for unit in battle.units.values() if unit.status is Status.RESERVE or unit.unheard_of)
    heroes = (hero for hero in battle.heroes.values() if hero.reserve)
    return {unit.id: unit.announced for unit in units} | {hero.id: hero.announced for hero in heroes}


def still_hidden(battle: AnyBattle) -> set[str]:
    """Return the ids of the units that never came out of hiding."""
    return {key for key, unit in battle.units.items() if isinstance(unit, Unit) and unit.hidden}


def _picked_up(hero: Character) -> Character:
    if hero.fate not in (Fate.DOWN, Fate.LEFT_FOR_DEAD):
        return hero
    return replace(hero, fate=Fate.WELL, hp=None if hero.hp is None else max(1, hero.hp))


def machines_in(battle: AnyBattle) -> dict[str, tuple[str, Machine]]:
    """Return each machine with its side, by id, wrecks too. One that no steady unit mans has no guard."""
    if not isinstance(battle, GridBattle):
        return {}
    found = {}
    for machine in map(GridTable(battle).machine, battle.machines):
        if not machine.wall:
            held = machine.guard and battle.units[machine.guard].status in (Status.FIGHTING, Status.RESERVE)
            found[machine.id] = machine.side, at_rest(replace(machine, guard=machine.guard if held else None))
    return found


def at_rest(machine: Machine) -> Machine:
    """Return a machine without its place, its side or anything that it has used up."""
    abilities = tuple(Held(each.id) for each in machine.abilities)
    return replace(machine, at=(0, 0), facing=Facing.NORTH, side="", soaked_in=-1, abilities=abilities)


def definitions_in(battle: AnyBattle) -> Definitions:
    if isinstance(battle, GridBattle):
        return Definitions(battle.book.abilities, battle.spells, pictures=battle.portraits)
    return Definitions(unit_types=battle.book.unit_types, pictures=battle.portraits)
