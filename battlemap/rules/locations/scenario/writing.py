"""A location battle written back as a scenario: all of it, or one army."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, replace

from battlemap.rules.core.characters import Fate
from battlemap.rules.core.characters.sheets import written_sheet
from battlemap.rules.core.gm.preparing import filled, written_side, written_table
from battlemap.rules.core.system import Json
from battlemap.rules.locations.model.book import BookEntry
from battlemap.rules.locations.model.state import ENEMY, PARTY, Effect, LocationBattle, Pc, Unit
from battlemap.rules.locations.spotlight import scenes
from battlemap.rules.locations.turns.story import STORY

_CAMPS = {PARTY: "Our camp", ENEMY: "Their camp"}


def written_entry(entry: BookEntry) -> Json:
    return entry.model_dump(mode="json", exclude_defaults=True)


def _modifier(effect: Effect, now: int) -> Json:
    keys = asdict(effect)
    return filled(keys | {"until": None, "turns": effect.until and max(1, effect.until - max(1, now) + 1)})


def written_unit(battle: LocationBattle, unit: Unit, among: Collection[str] | None = None) -> Json:
    """Return a unit's keys. Its stance may name this map and the units it is `among`, if any are given."""
    kind, stance = battle.book.unit_types[unit.type], unit.stance
    places = () if among is None else battle.region.locations
    figures = {key: getattr(unit, key) for key in ("armour", "move", "morale", "range")}
    figures["footing"] = unit.own_footing
    typed = {key: "none" if v is None else v for key, v in figures.items() if v != getattr(kind, key)}
    own = {key: getattr(unit, key) for key in ("advancements", "boss", "count", "trait", "notes", "player")}
    own |= {
        "short_name": unit.token,
        "broken": unit.broken,
        "spent": unit.spent,
        "modifiers": [_modifier(each, battle.turn.number) for each in unit.effects],
        "reserve": unit.id in battle.reserves,
        "arrives": unit.arrives,
        "announced": unit.announced,
        "picture": battle.portraits.get(unit.portrait),
        "stance": stance and stance.names_only(places, among or ()) and filled(asdict(stance)),
    }
    return {key: getattr(unit, key) for key in ("id", "name", "side", "type", "at")} | typed | filled(own)


def _in_rank(battle: LocationBattle) -> list[Unit]:
    standing = sorted((unit for unit in battle.units.values() if unit.on_field), key=lambda unit: unit.rank)
    return [*standing, *battle.reserves.values()]


def written_pieces(battle: LocationBattle, keys: Collection[str]) -> Json:
    """Return the scenario keys of these units and of their types."""
    units = [unit for unit in _in_rank(battle) if unit.id in keys]
    kinds = dict.fromkeys(unit.type for unit in units)
    return filled(
        {
            "units": [written_unit(battle, unit) for unit in units],
            "unit_types": [written_entry(battle.book.unit_types[key]) for key in kinds],
        }
    )


def written_book(battle: LocationBattle) -> Json:
    """Return the book's keys. Entries with a face of the d20 come first, or another would keep that face."""

    def entries(kind: str) -> Iterable[BookEntry]:
        return sorted(getattr(battle.book, kind).values(), key=lambda each: not getattr(each, "number", 1))

    kinds = ("unit_types", "events", "twists", "perils")
    return {kind: list(map(written_entry, entries(kind))) for kind in kinds}


def _frame(battle: LocationBattle, name: str, units: list[Json], party: Sequence[Json] = ()) -> Json:
    return {
        "mode": "locations",
        "name": name,
        "play": battle.play,
        **written_table(battle, [*units, *party]),
        "sides": list(map(written_side, battle.sides.values())),
        "units": units,
        **written_book(battle),
    }


def _written_hero(battle: LocationBattle, hero: Pc) -> Json:
    keys = {"at": hero.at, "unit": hero.unit, "fate": hero.fate is not Fate.WELL and hero.fate}
    return written_sheet(hero, battle.portraits) | filled(keys | {"secret": battle.is_unknown(hero)})


def _story(battle: LocationBattle) -> tuple[Json, list[str]]:
    return STORY.written_story(
        battle, replace(STORY.names(battle), units={u.id: u.name for u in _in_rank(battle)})
    )


def left_out(battle: LocationBattle) -> list[str]:
    """Return what the battle has that a scenario cannot hold, in words."""
    units, turn = battle.everyone.values(), battle.turn
    has = {
        "destroyed units": any(not unit.on_field for unit in units),
        "the turn and its phase": battle.started and (turn.number > 1 or turn.phase is not battle.phases[0]),
        "the events played so far": battle.seen_events or turn.scenes,
        "footing won or lost in melee": any(unit.footing != unit.own_footing for unit in units),
    }
    return [*filled(has), *_story(battle)[1]]


def scenario(battle: LocationBattle) -> Json:
    """Return a scenario with everything where it stands now, as a battle that has yet to start."""
    region, among = battle.region, {unit.id: unit for unit in _in_rank(battle)}
    units = [written_unit(battle, unit, among) for unit in among.values()]
    party = [_written_hero(battle, hero) for hero in battle.party.values()]
    later = not battle.started and battle.turn.phase is not battle.phases[0]
    return filled(
        _frame(battle, battle.name, units, party)
        | {key: getattr(battle, key) for key in ("description", "event_points", "victory_points")}
        | {
            **_story(battle)[0],
            **scenes.written(battle),
            "phase": later and battle.turn.phase,
            "queue": battle.queue,
            "struck": battle.struck,
            "backdrop": region.backdrop,
            "map": filled({"image": battle.image, "frame": battle.frame}),
            "locations": [filled(asdict(each)) for each in region.locations.values()],
            "routes": list(map(asdict, region.routes)),
            "engagements": [(u.id, e) for u in battle.units.values() if u.side == PARTY for e in u.engaged],
            "party": party,
        }
    )


def _camps(sides: Iterable[str]) -> list[Json]:
    return [{"id": side, "name": _CAMPS[side], "icon": "camp"} for side in sides]


def army(battle: LocationBattle, side: str) -> Json:
    """Return a scenario of one side, in one camp."""
    pieces = written_pieces(battle, [unit.id for unit in _in_rank(battle) if unit.side == side])
    for unit in pieces.get("units", ()):
        unit["at"] = side
    heading = {"mode": "locations", "name": battle.sides[side].name, "locations": _camps([side])}
    return heading | {"sides": [written_side(battle.sides[side])]} | pieces


def bare_scenario(battle: LocationBattle, name: str) -> Json:
    """Return a scenario with this battle's rules and sides, and two camps with nobody in them."""
    return _frame(battle, name, []) | {"locations": _camps(_CAMPS), "routes": [{"between": list(_CAMPS)}]}
