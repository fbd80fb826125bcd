"""Scenarios that carry units on: one side as an army file, or the survivors in the next battle."""

from collections.abc import Collection
from dataclasses import replace

from battlemap.rules.core.characters import Fate
from battlemap.rules.core.gm.preparing import filled, written_side, written_table
from battlemap.rules.core.system import Json
from battlemap.rules.grid.combat.survivors import survivors
from battlemap.rules.grid.model.brigade import Brigade
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.geometry import HALF, SPAN, Facing
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.house_rules import HouseRules
from battlemap.rules.grid.model.markers import MarkerKind
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import is_rated, scaled_rating
from battlemap.rules.grid.scenario.unit_specs import TYPED_OVER
from battlemap.rules.grid.scenario.writing import written_ability, written_heroes, written_pieces

_PITCH = SPAN + 1


def _marching(battle: GridBattle, sides: Collection[str]) -> list[str]:
    """The sides' units and machines. Walls and wrecks stay behind."""
    machines = map(GridTable(battle).machine, battle.machines)
    return [key for key, unit in battle.units.items() if unit.side in sides] + [
        each.id for each in machines if each.side in sides and each.on_field and not each.wall
    ]


def _standing_alone(pieces: Json) -> list[Json]:
    return [*pieces.get("units", ()), *(each for each in pieces.get("machines", ()) if "guard" not in each)]


def _form_ranks(pieces: list[Json], across: int, top: int, facing: Facing) -> int:
    """Returns the first free row beneath them."""
    for number, piece in enumerate(pieces):
        rank, file = divmod(number, across)
        piece.update(at=(HALF + 1 + file * _PITCH, top + HALF + 1 + rank * _PITCH), facing=facing)
    return top + -(-len(pieces) // across) * _PITCH


def army(battle: GridBattle, side: str) -> Json:
    """A scenario of one side, in its formation unless some of its units have come to share ground."""
    pieces, size = written_pieces(battle, _marching(battle, [side])), battle.field
    units, alone = pieces.get("units", []), _standing_alone(pieces)
    width, height = size.width, size.height
    for unit in units:
        # An order that points at this field means nothing on another.
        unit.update({"brigade": {"name": unit["brigade"]["name"]}} if "brigade" in unit else {})
    table = GridTable(battle)
    near = ((unit["id"], other) for unit in units for other in table.near(unit["at"], SPAN - 1))
    if any(other.side == side and other.id != key for key, other in near):
        across = max(8, round(len(alone) ** 0.5))
        width, height = across * _PITCH + 1, _form_ranks(alone, across, 0, Facing.NORTH) + 1
    return {
        "mode": "grid",
        "name": battle.sides[side].name,
        "map": {"width": width, "height": height},
        **filled({"house_rules": battle.house_rules.model_dump(include={"scale"}, exclude_defaults=True)}),
    } | pieces


def _remnant(unit: Unit, rules: HouseRules) -> Unit | None:
    """Its survivors as a fresh unit, if they come to a BR of 1. Zombies do not march on."""
    card, own = unit.card, unit.br - unit.raised
    counts = zip(card.groups, survivors(unit, rules), strict=True)
    groups = tuple(replace(group, count=left.total) for group, left in counts if left.total)
    br = own + max(0, card.br - own - unit.fatal) // 10
    if is_rated(card, rules.scale):
        br = scaled_rating(groups, rules.scale)
    if not br:
        return None
    kept = {key: getattr(unit, key) for key in ("player", "abilities", "portrait", "leader")}
    kept["brigade"] = unit.brigade and Brigade(unit.brigade.name)
    # A commander dies with a destroyed unit, and a common one gathers what is left.
    commander = unit.commander if unit.br else ""
    return Unit(
        unit.id, unit.side, replace(card, br=br, groups=groups), unit.at, br, commander=commander, **kept
    )


def _pcs(battle: GridBattle, marching: Collection[str], width: int) -> list[Json]:
    """The PCs' markers: with their units if those march on, or else in a row along the top."""
    pcs = [each for each in battle.markers.values() if each.kind is MarkerKind.PC]
    return [
        filled({"id": each.id, "name": each.name, "secret": each.secret})
        | ({"unit": each.unit} if each.unit in marching else {"at": ((1 + 3 * number) % width, 0)})
        for number, each in enumerate(pcs)
    ]


def _rested(hero: Hero, marching: Collection[str], place: int) -> Hero:
    """One whose unit does not march on stands alone, along the top."""
    rested = replace(hero.rested(), reserve=False, arrives=None)
    return (
        rested
        if hero.unit in marching
        else replace(rested, unit=None, at=(1 + 3 * (place % 19), 1 + place // 19))
    )


def _typed_over(battle: GridBattle, units: Collection[str]) -> tuple[Condition, ...]:
    """Figures that the GM typed stay typed. Other modifiers end with the battle."""
    return tuple(each for each in battle.conditions if each.name == TYPED_OVER and each.on in units)


def sequel(battle: GridBattle, name: str, sides: Collection[str]) -> Json:
    """A bare field, with the survivors of these sides drawn up on it."""
    units = {key: left for key, unit in battle.units.items() if (left := _remnant(unit, battle.house_rules))}
    units = {key: replace(unit, machine=battle.units[key].machine) for key, unit in units.items()}
    machines = {key: GridTable(battle).machine(key) for key in battle.machines}
    machines = {k: m if m.guard in units else replace(m, guard=None) for k, m in machines.items()}
    marching = [key for key, unit in units.items() if unit.side in sides]
    living = (
        h for h in map(GridTable(battle).hero, battle.heroes) if h.side in sides and h.fate is not Fate.DEAD
    )
    heroes = {hero.id: _rested(hero, marching, place) for place, hero in enumerate(living)}
    after = replace(
        battle,
        units=units,
        machines=machines,
        characters=battle.characters | heroes,
        conditions=_typed_over(battle, units),
    )
    party = written_heroes(after, heroes.values(), marching)
    pieces = written_pieces(after, _marching(after, sides))
    alone = _standing_alone(pieces)
    across, top = max(9, round(len(alone) ** 0.5)), 0
    for number, side in enumerate(side for side in battle.sides if side in sides):
        facing = Facing.NORTH if number else Facing.SOUTH
        ranks = [piece for piece in alone if piece["side"] == side]
        top = _form_ranks(ranks, across, top + 3 * _PITCH * bool(number), facing)
    width = max(60, across * _PITCH + 1)
    return filled(
        {
            "mode": "grid",
            "name": name,
            "map": {"width": width, "height": max(40, top + 1)},
            **written_table(battle, [*pieces.get("units", []), *party["heroes"]]),
            **pieces,
            **party,
            "abilities": [written_ability(each) for each in battle.book.abilities.values()],
            "sides": list(map(written_side, battle.sides.values())),
            "alliances": battle.alliances,
            "markers": _pcs(battle, {unit["id"] for unit in pieces.get("units", ())}, width),
        }
    )
