"""A war written back as a scenario."""

from dataclasses import asdict

from battlemap.rules.armies.troop import COUNTS, Heads, Troop, given_keys
from battlemap.rules.core.characters import Character, Fate, Role
from battlemap.rules.core.characters.sheets import written_sheet
from battlemap.rules.core.gm.preparing import filled, written_side
from battlemap.rules.core.schema import Schema
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.unit_card import Group
from battlemap.rules.grid.scenario.writing import written_commander, written_creature, written_machine
from battlemap.rules.locations.scenario.unit_specs import LocationCard
from battlemap.rules.war.every_battle import written_keys
from battlemap.rules.war.scenario_text import from_json
from battlemap.rules.war.specs import RecordEntry
from battlemap.rules.war.state import Army, Place, War


def _creature(heads: Heads) -> Json:
    counts = {which: getattr(heads, which) for which in COUNTS[1:]}
    rested = min((days for _, days in heads.mending), default=0)
    return written_creature(Group(heads.creature, heads.fit, heads.mount)) | filled(
        counts | {"rested": rested}
    )


def _record(war: War, member: str) -> Json:
    record = war.record_of(member)
    return filled({key: getattr(record, key) for key in RecordEntry.model_fields})


def _card(card: Schema) -> Json:
    """Return a card's keys. A figure that was taken away is spelt "none", since TOML has no null."""
    keys = card.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)
    removed = (key for key, value in given_keys(card).items() if value is None and key in ("armour", "range"))
    return keys | dict.fromkeys(removed if isinstance(card, LocationCard) else (), "none")


def _unit(war: War, troop: Troop) -> Json:
    typed, pictures = troop.typed_br, war.book.pictures
    lifted = {
        "short_name": troop.short_name,
        "picture": pictures.get(troop.portrait),
        "br": typed and typed.br,
        "commander": troop.commander and written_commander(troop.commander, pictures),
    }
    grid = _card(troop.grid) | filled(lifted) | ({"commander": False} if troop.unorganized else {})
    own = {
        "locations": _card(troop.locations),
        "player": troop.player,
        "br_heads": typed and typed.heads != troop.count() and typed.heads,
        "br_scale": typed and typed.scale > 1 and typed.scale,
        "spirit": war.spirit_of(troop.id),
        "record": _record(war, troop.id),
    }
    # Even an empty card is written, or its types would be guessed from its creatures.
    creatures = list(map(_creature, troop.heads))
    return {"id": troop.id, "name": troop.name, "creatures": creatures, "grid": grid} | filled(own)


def _hero(war: War, army: Army, hero: Character) -> Json:
    troop = next((each for each in army.units if hero.id in each.riders), None)
    own = {
        "status": hero.fate is not Fate.WELL and hero.fate,
        "marker": hero.role is Role.MARKER,
        "secret": hero.secret,
        "unit": troop and troop.id,
        "leads": troop and troop.leader == hero.id,
        "record": _record(war, hero.id),
    }
    return written_sheet(hero, war.book.pictures, whole=True) | filled(own)


def _army(war: War, army: Army) -> Json:
    crews = [troop.id for troop in army.units]
    own = {
        "to": army.way and army.way[-1],
        "secret": army.secret,
        "surprise": army.secret and army.surprise,
        "pace": army.own_pace and float(army.own_pace),
        "units": [_unit(war, troop) for troop in army.units],
        "machines": [
            {k: v for k, v in written_machine(m, crews).items() if k != "at"} for m in army.machines
        ],
        "heroes": [_hero(war, army, hero) for hero in army.heroes],
    }
    road = {} if army.at else {"towards": army.way[0], "along": str(army.along)}
    return {"id": army.id, "name": army.name, "side": army.side, "at": army.at or army.behind} | filled(
        road | own
    )


def _place(war: War, place: Place) -> Json:
    keys = {key: getattr(place, key) for key in ("id", "name", "position", "holder", "mode", "icon")}
    keys["extent"] = place.extent and place.extent.model_dump()
    unseen = {} if place.known_holder == place.holder else {"known_holder": place.known_holder or ""}
    return filled(keys | {"field": from_json(place.ground, war.book.pictures) or place.field}) | unseen


def scenario(war: War, beats: list[Json]) -> Json:
    return filled(
        {
            "mode": "war",
            "name": war.name,
            "description": war.description,
            "sides": list(map(written_side, war.sides.values())),
            "alliances": war.alliances,
            "house_rules": war.house_rules.model_dump(exclude_defaults=True),
            "every_battle": written_keys(war),
            "map": filled({"image": war.image, "frame": war.frame}),
            "places": [_place(war, each) for each in war.places.values()],
            "roads": [asdict(road) for road in war.roads],
            "armies": [_army(war, each) for each in (war.armies | war.called_in_secret).values()],
            "beats": beats,
        }
    )


def left_out(war: War) -> list[str]:
    return ["the day and the battles so far"] if war.day > 1 or war.battles else []
