"""The party's roster: who is due, attrition, and the GM's edits to it."""

from collections.abc import Sequence
from dataclasses import replace

from battlemap.rules.core.dice import Dice
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import find, fold, listing
from battlemap.rules.core.questions import Choice
from battlemap.rules.locations import orders
from battlemap.rules.locations.model.book import Fate
from battlemap.rules.locations.model.state import MOST_PCS, PARTY, Hero
from battlemap.rules.locations.model.table import LocationTable, hero_named
from battlemap.rules.locations.scenario.unit_specs import HeroEntry
from battlemap.rules.locations.spotlight.harm_to_pcs import FATES, draw, face_peril, record


def due(table: LocationTable) -> list[Hero]:
    """The PCs who can take part, those who have sat out longest first."""
    return sorted(
        (hero for hero in table.party.values() if hero.fate is Fate.WELL), key=lambda hero: hero.played
    )


def pick_hero(table: LocationTable, among: Sequence[str], title: str) -> str | None:
    names = {pc: table.party[pc].name for pc in among}
    return table.choose(Choice(title, names, side=PARTY)) if names else None


def attrition(table: LocationTable) -> None:
    standing = [hero for hero in table.party.values() if hero.fate is Fate.WELL]
    if not standing:
        return
    count, sums = table.roll_dice(Dice((4,)), "Attrition: how many PCs")
    table.say("hero", "Party attrition", workings=[sums])
    picked = standing if count >= len(standing) else []
    while len(picked) < count and picked is not standing:
        picked.append(
            standing.pop(draw(table, len(standing), listing((each.name for each in standing), "or")))
        )
    table.add(note=listing(hero.name for hero in picked))
    for hero in picked:
        face_peril(table, hero.id, table.battle.book.perils["attrition"])


def imperil(table: LocationTable, order: orders.Imperil) -> None:
    perils = table.battle.book.perils
    peril = perils[find(order.name, perils, "peril")]
    for pc in dict.fromkeys([table.find_hero(name).id for name in order.pcs]):
        face_peril(table, pc, peril)


def station(table: LocationTable, at: str | None, unit: str | None) -> tuple[str | None, str | None]:
    """The location and the unit, by id, of a PC who is given either."""
    location = table.region.find(at).id if at else None
    if not unit:
        return location, None
    company = table.find(unit)
    if company.side != PARTY or not company.on_field or location not in (None, company.at):
        raise BadInput(
            f"a PC can be only with a unit of the party's in the same location, which {company.name} is not"
        )
    return company.at, company.id


def enrol(table: LocationTable, entry: HeroEntry) -> Hero:
    key = entry.id or fold(entry.name)
    if fold(key) in map(fold, table.party):
        raise BadInput(f'there is already a PC "{key}"')
    if len(table.party) >= MOST_PCS:
        raise BadInput(f"a party can have at most {MOST_PCS} PCs")
    table.party = {
        **table.party,
        key: Hero(key, entry.name, entry.level, *station(table, entry.at, entry.unit)),
    }
    return table.party[key]


def add_hero(table: LocationTable, order: orders.AddHero) -> None:
    hero = enrol(table, order.pc)
    table.say("hero", hero_named(hero), " joined the party", note=f"Level {hero.level}")


def edit_hero(table: LocationTable, order: orders.EditHero) -> None:
    before = table.find_hero(order.pc)
    changes = {key: value for key in ("name", "level", "fate") if (value := getattr(order, key)) is not None}
    if order.model_fields_set & {"at", "unit"}:
        changes["at"], changes["unit"] = station(
            table, order.at or (None if order.unit else before.at), order.unit
        )
    if order.fate not in (None, Fate.WELL, before.fate):
        # As when the dice decide it: the fallen do not march on with their unit.
        changes["unit"] = None
    hero = table.change_hero(before.id, **changes)
    place = table[hero.unit].name if hero.unit else table.region[hero.at].name if hero.at else ""
    lines = {
        f"was {before.name}": hero.name != before.name,
        f"level {hero.level}": hero.level != before.level,
        FATES[hero.fate]: hero.fate is not before.fate,
        f"{'with' if hero.unit else 'at'} {place}": (hero.at, hero.unit) != (before.at, before.unit),
        order.cost: bool(order.cost),
    }
    if order.cost:
        record(table, hero.id, "The GM", order.cost)
    if note := "; ".join(line for line, holds in lines.items() if holds):
        table.say("hero", hero_named(hero), note=note[:1].upper() + note[1:])


def remove_hero(table: LocationTable, order: orders.RemoveHero) -> None:
    hero = table.find_hero(order.pc)
    table.party = {key: each for key, each in table.party.items() if key != hero.id}
    scenes = (
        replace(scene, pcs=tuple(pc for pc in scene.pcs if pc != hero.id)) for scene in table.turn.scenes
    )
    table.note_turn(scenes=tuple(scenes))
    table.say("hero", hero_named(hero), " left the party")
