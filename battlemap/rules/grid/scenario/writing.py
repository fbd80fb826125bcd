"""A grid battle written back as a scenario."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import asdict, fields, replace

from battlemap.rules.core.characters import Character
from battlemap.rules.core.characters.sheets import written_sheet
from battlemap.rules.core.gm.preparing import filled, written_side, written_table
from battlemap.rules.core.names import fold
from battlemap.rules.core.pictures import Image
from battlemap.rules.core.story.names import Names
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.uses import Held
from battlemap.rules.grid.definitions.vocabulary import Holder, Save
from battlemap.rules.grid.derived.features import pools_held
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.geometry import Facing
from battlemap.rules.grid.model.hero import Hero, commander_id
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.state import GridBattle, Turn
from battlemap.rules.grid.model.table import GridTable, Piece
from battlemap.rules.grid.model.terrain import Battlefield, Ground
from battlemap.rules.grid.model.unit import Cloak, Morale, Status, Unit
from battlemap.rules.grid.model.unit_card import Card, Creature, Group, card_of, is_rated
from battlemap.rules.grid.movement.paths import obstacle
from battlemap.rules.grid.scenario.condition_specs import written_change, written_condition
from battlemap.rules.grid.scenario.machine_specs import MachineFigures, bare_machine, clashing_wall
from battlemap.rules.grid.scenario.unit_specs import TYPED_OVER, CardFigures, CommanderEntry
from battlemap.rules.grid.siege.crews import cannot_man
from battlemap.rules.grid.turns.story import STORY

_GONE = (Status.FLED, Status.DESTROYED)


def _unlike(thing: object, usual: object, keys: Iterable[str]) -> Json:
    found = {key: getattr(thing, key) for key in keys}
    return {key: value for key, value in found.items() if value not in (None, getattr(usual, key))}


def written_creature(group: Group) -> Json:
    creature = group.creature
    usual = Creature("", "", passive_perception=10 + creature.perception)
    figures = _unlike(creature, usual, (each.name for each in fields(creature)))
    figures |= filled({"innate": dict(creature.innate)})
    figures |= filled({"attacks": [each.model_dump() for each in creature.attacks]})
    figures |= filled(
        {"saves": dict(zip(Save, creature.saves, strict=False)), "powers": _spells(creature.powers)}
    )
    return {"name": creature.name, "count": group.count} | filled({"mount": group.mount}) | figures


def _spells(spells: Iterable[Spell]) -> list[Json]:
    return [spell.written() for spell in spells]


def _card(key: str, card: Card, scale: int) -> Json:
    usual = card_of(key, card.groups, card.br) if card.groups else Card(key, card.br)
    keys = _unlike(card, usual, CardFigures.model_fields)
    if card.trained_stealth != usual.trained_stealth:
        keys["stealth"] = card.stealth
    own = {
        "br": not is_rated(card, scale) and card.br,
        "lent": card.lent,
        "fitted": bool(card.book_br),
        "book_br": not is_rated(card.unfitted, scale) and card.book_br,
        "creatures": list(map(written_creature, card.groups)),
    }
    return keys | filled(own)


def _commander(battle: GridBattle, unit: Unit) -> Json:
    """Return the key for the unit's own commander, which a common one does not need."""
    if not unit.commander:
        return {} if unit.commander == "" else {"commander": False}
    commander = battle.characters[unit.commander]
    usual_id = commander.id == commander_id(unit.id)
    commander = replace(commander, id="") if usual_id else commander
    return {"commander": written_commander(commander, battle.portraits)}


def written_commander(commander: Character, portraits: Mapping[str, Image]) -> Json:
    own = {
        "pc": bool(commander.player),
        "harm": list(map(asdict, commander.harm)),
        "creature": commander.creature and commander.creature.written(),
        "picture": portraits.get(commander.portrait),
    }
    return filled(
        {key: getattr(commander, key) for key in CommanderEntry.model_fields if key not in own} | own
    )


def _held_by(battle: GridBattle, piece: Piece) -> list[tuple[Holder, Held]]:
    """Return the abilities of a piece and of its own commander, each with the kind of its holder."""
    if isinstance(piece, Machine):
        return [(Holder.MACHINE, each) for each in piece.abilities]
    led = battle.characters[piece.commander].held if piece.commander else ()
    return [(Holder.UNIT, each) for each in piece.abilities] + [(Holder.COMMANDER, each) for each in led]


def _modifiers(battle: GridBattle, unit: Unit) -> Json:
    """Return the keys for the unit's typed-over figures, and for its modifiers that last until lifted."""
    own = [
        (c, c.adjustment)
        for c in battle.conditions
        if c.on == unit.id and c.adjustment and _is_own(battle, c)
    ]
    return {
        "adjust": {change.stat: change.amount for each, change in own if each.name == TYPED_OVER},
        "modifiers": [
            {"name": each.name} | written_change(each) for each, _ in own if each.name != TYPED_OVER
        ],
    }


def _is_own(battle: GridBattle, condition: Condition) -> bool:
    """Whether it is a modifier that is written with its unit, and so goes wherever that does."""
    lasts = not (condition.until or condition.concentration)
    return bool(condition.adjustment and lasts and condition.on in battle.units)


def _conditions(battle: GridBattle) -> list[Json]:
    gone = {key for key, unit in battle.units.items() if unit.status in _GONE}
    kept = (each for each in battle.conditions if each.carrier not in gone and not _is_own(battle, each))
    return [written_condition(each.forgetting(gone), battle.turn.round) for each in kept]


def _overruled(table: GridTable, piece: Piece, among: Collection[str]) -> Json:
    """Return the key `force` if reading the piece back, with the pieces in `among`, would be refused."""
    if isinstance(piece, Unit):
        odd: object = piece.on_field and obstacle(table, piece, piece.at)
    else:
        guard = table[piece.guard] if piece.guard and piece.guard in among else None
        unfit = guard and (not guard.fighting or cannot_man(table, guard, piece))
        odd = unfit or clashing_wall(table, piece)
    book, held = table.battle.book, _held_by(table.battle, piece)
    misheld = any(book.abilities[each.id].holder is not holder for holder, each in held)
    return {"force": True} if odd or misheld else {}


def written_unit(battle: GridBattle, unit: Unit, among: Collection[str]) -> Json:
    """Return a unit's keys. It keeps its ties only to the pieces that it is `among`."""
    card = unit.card if unit.card.bound_to in among else replace(unit.card, bound_to="")
    stance, told = unit.stance, unit.brigade.directive if unit.brigade else None
    order = filled({"order": told.kind, "to": told.at, "post": told.post}) if told else {}
    own = {
        "facing": unit.facing is not Facing.NORTH and unit.facing,
        "morale": unit.morale is not Morale.NORMAL and unit.morale,
        "routing": unit.routing,
        "last_line": unit.last_line,
        "player": unit.player,
        "abilities": [held.id for held in unit.abilities],
        "powers": _spells(card.powers),
        "cast": unit.cast,
        "hidden": unit.hidden,
        "reserve": unit.status is Status.RESERVE,
        "arrives": unit.status is Status.RESERVE and unit.arrives,
        "announced": unit.announced,
        "stance": stance and (not stance.target or stance.target in among) and filled(asdict(stance)),
        "brigade": unit.brigade and {"name": unit.brigade.name} | order,
        "picture": battle.portraits.get(unit.portrait),
        **_modifiers(battle, unit),
        "raised": unit.raised,
        "fatal": unit.fatal,
        "applied": unit.applied,
    }
    scale, hurt = battle.house_rules.scale, {}
    if unit.br != card.br or unit.raised:
        hurt = {"current_br": unit.br} | filled(
            {"out_of": (card.book_br or is_rated(card, scale)) and card.br}
        )
    if unit.carried and unit.hp:
        hurt |= filled({"current_hp": unit.hp[0]})
    where = {"id": unit.id, "side": unit.side, "at": unit.at}
    return where | _card(unit.id, card, scale) | hurt | _commander(battle, unit) | filled(own)


def written_machine(machine: Machine, among: Collection[str]) -> Json:
    keys = [key for key in MachineFigures.model_fields if key not in ("hp", "current_hp", "abilities")]
    whole = {key: getattr(machine, key) for key in ("id", "kind", "look", "at", "ac")}
    return (
        whole
        | {"hp": machine.full_hp}
        | ({"current_hp": machine.hp} if machine.hp < machine.full_hp else {})
        | _unlike(machine, bare_machine(machine.id, machine.kind), keys)
        | filled({"abilities": [held.id for held in machine.abilities]})
        | ({"guard": machine.guard} if machine.guard in among else {})
    )


def written_hero(battle: GridBattle, hero: Hero, among: Collection[str]) -> Json:
    """Return a hero's keys. They keep their unit only if it is `among` the pieces written."""
    hero = GridTable(battle).hero(hero.id) if hero.unit else hero
    pools = pools_held(battle.spells, hero)
    hero = replace(hero, spent=tuple(each for each in hero.spent if each in pools))
    rides, led = hero.unit in among, (unit.id for unit in battle.units.values() if unit.leader == hero.id)
    own = {
        "reserve": hero.reserve,
        "arrives": hero.arrives,
        "announced": hero.announced,
        "leads": rides and battle.leads(hero),
        "away_from": [key for key in led if key in among and key != hero.unit],
        "status": not hero.fighting and hero.status,
    }
    where: Json = {"unit": hero.unit} if rides else {"at": hero.at}
    return written_sheet(hero, battle.portraits, whole=True) | {"side": hero.side} | where | filled(own)


def written_pieces(battle: GridBattle, keys: Collection[str]) -> Json:
    """Return the keys of these units and machines, with the machines manned and all they need."""
    table, keys = GridTable(replace(battle, turn=Turn())), set(keys)
    units = [u for u in battle.units.values() if u.id in keys and u.status not in _GONE]
    manned = {unit.machine for unit in units if unit.machine and not battle.machines[unit.machine].wall}
    machines = [m for m in map(table.machine, battle.machines) if m.id in keys or m.id in manned]
    pieces: list[Piece] = [*units, *machines]
    among, sides = {piece.id for piece in pieces}, {piece.side for piece in pieces}
    held = {each.id for piece in pieces for _, each in _held_by(battle, piece)}
    cast = {fold(name) for unit in units for each in unit.card.groups for name in each.creature.spell_names}
    return filled(
        {
            "sides": [written_side(side) for side in battle.sides.values() if side.id in sides],
            "units": [written_unit(battle, unit, among) | _overruled(table, unit, among) for unit in units],
            "machines": [
                written_machine(machine, among) | _overruled(table, machine, among) for machine in machines
            ],
            "abilities": [each.written() for key, each in battle.book.abilities.items() if key in held],
            "spells": _spells(each for key, each in battle.spells.items() if key in cast),
        }
    )


def _terrain(field: Battlefield) -> Iterator[Json]:
    """Yield each run of ground as a rectangle, carried down for as many rows as it lasts."""
    begun: dict[tuple[int, int, Ground], int] = {}
    for y, row in enumerate((*field.rows, ())):
        runs, x = {}, 0
        for length, index in row:
            if field.grounds[index] != Ground():
                run = (x, x + length - 1, field.grounds[index])
                runs[run] = begun.pop(run, y)
            x += length
        for (left, right, ground), top in begun.items():
            odd = {"kind": ground.kind is not ground.look.going and ground.kind, "height": ground.height}
            yield {"from": (left, top), "to": (right, y - 1), "look": ground.look} | filled(odd)
        begun = runs


def _names_kept(battle: GridBattle) -> Names:
    names = STORY.names(battle)
    return replace(names, units={k: v for k, v in names.units.items() if battle.units[k].status not in _GONE})


def written_measures(battle: GridBattle) -> Json:
    """Return the key that says how the battle is fitted to the dice, if it is."""
    return filled({"measures": {side: asdict(measure) for side, measure in battle.measures.items()}})


def scenario(battle: GridBattle) -> Json:
    """Return a scenario with everything where it stands now, as a battle that has yet to start."""
    field, pieces = battle.field, written_pieces(battle, {*battle.units, *battle.machines})
    units = {unit["id"] for unit in pieces.get("units", ())}
    heroes = [written_hero(battle, each, units) for each in battle.heroes.values()]
    markers = [
        filled(asdict(marker) | {"unit": marker.unit in units and marker.unit})
        | {"radius": marker.radius, "at": battle.units.get(marker.unit or "", marker).at}
        for marker in battle.markers.values()
    ]
    return filled(
        {
            "mode": "grid",
            "name": battle.name,
            "description": battle.description,
            "map": {"width": field.width, "height": field.height}
            | filled({"image": battle.image, "frame": battle.frame}),
            **written_table(battle, [*pieces.get("units", []), *heroes]),
            **pieces,
            "heroes": heroes,
            "spells": _spells(battle.spells.values()),
            "sides": list(map(written_side, battle.sides.values())),
            "abilities": [each.written() for each in battle.book.abilities.values()],
            "alliances": battle.alliances,
            **written_measures(battle),
            **STORY.written_story(battle, _names_kept(battle))[0],
            "markers": markers,
            "conditions": _conditions(battle),
            "terrain": list(_terrain(field)),
            "labels": [filled(asdict(label)) for label in field.labels],
        }
    )


def left_out(battle: GridBattle) -> list[str]:
    """Return what the battle has that a scenario cannot hold, in words."""
    units, ranked_by = battle.units.values(), battle.ranked_by
    pieces: list[Piece] = [*units, *battle.machines.values()]
    held = [each for piece in pieces for _, each in _held_by(battle, piece)]
    has = {
        "units that have fled or been destroyed": any(unit.status in _GONE for unit in units),
        "the round": battle.turn.round > 1,
        "your changes to the turn order": battle.turn.round
        and any(unit.id not in ranked_by for unit in units),
        "what abilities have used up": any(each != Held(each.id) for each in held)
        or any(hero.uses for hero in battle.heroes.values()),
        "ambushes and guards in progress": any(unit.ambush or unit.guarding for unit in units),
        "what has been found of cloaked units": any(unit.cloak not in (None, Cloak()) for unit in units),
        "spent powers": any(unit.spent or unit.awed_by for unit in units),
        "burns that stop regeneration": any(unit.burned for unit in units),
        "the interlude": battle.interlude,
    }
    return [*filled(has), *STORY.written_story(battle, _names_kept(battle))[1]]
