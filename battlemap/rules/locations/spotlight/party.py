"""The party's roster: who is due, attrition, and the GM's edits to it."""

from collections.abc import Sequence
from dataclasses import replace

from battlemap.rules.core.characters import Character, Fate
from battlemap.rules.core.characters.sheets import THE_GM, harm_of
from battlemap.rules.core.dice import Dice
from battlemap.rules.core.errors import BadInput, require_at_most
from battlemap.rules.core.events import Change, changes_between
from battlemap.rules.core.names import find, fold
from battlemap.rules.core.pictures import with_portraits
from battlemap.rules.core.questions import Choice
from battlemap.rules.locations import orders
from battlemap.rules.locations.model.state import MOST_PCS, PARTY, Pc
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.scenario.unit_specs import PcEntry
from battlemap.rules.locations.spotlight.events import AttritionCame, PcEdited, PcJoined, PcLeft, Picked
from battlemap.rules.locations.spotlight.harm_to_pcs import draw_hero, face_peril, record


def due(table: LocationTable) -> list[Pc]:
    """Return the PCs who can take part, with those who have sat out longest first."""
    return sorted(
        (hero for hero in table.party.values() if hero.fate is Fate.WELL), key=lambda hero: hero.played
    )


def pick_hero(table: LocationTable, among: Sequence[str], title: str) -> str | None:
    names = {pc: table.party[pc].name for pc in among}
    return table.choose(Choice(title, names, side=PARTY)) if names else None


def attrition(table: LocationTable) -> None:
    """Pick 1d4 PCs at random, and roll the peril of attrition for each."""
    standing = [hero for hero in table.party.values() if hero.fate is Fate.WELL]
    if not standing:
        return
    throw = table.roll_dice(Dice((4,)), "Attrition: how many PCs")
    table.record(AttritionCame(throw))
    picked = standing if throw.total >= len(standing) else []
    while len(picked) < min(throw.total, len(standing)):
        picked.append(draw_hero(table, [hero for hero in standing if hero not in picked]))
    table.record(Picked(tuple(map(table.battle.who_of, picked))))
    for hero in picked:
        face_peril(table, hero.id, table.battle.book.perils["attrition"])


def imperil(table: LocationTable, order: orders.Imperil) -> None:
    perils = table.battle.book.perils
    peril = perils[find(order.name, perils, "peril")]
    for pc in table.find_heroes(order.pcs):
        face_peril(table, pc, peril)


def station(table: LocationTable, at: str | None, unit: str | None) -> tuple[str | None, str | None]:
    """Return the ids of the location and the unit for a PC who is given either."""
    location = table.region.find(at).id if at else None
    if not unit:
        return location, None
    company = table.find(unit)
    if company.side != PARTY or not company.on_field or location not in (None, company.at):
        raise BadInput(
            f"a PC can be only with a unit of the party's in the same location, which {company.name} is not"
        )
    return company.at, company.id


def bring_in(
    table: LocationTable, character: Character, at: str | None = None, unit: str | None = None
) -> Pc:
    """Add a character to the party, at a location or with a unit."""
    if fold(character.id) in map(fold, table.party):
        raise BadInput(f'there is already a PC "{character.id}"')
    require_at_most(MOST_PCS, len(table.party) + 1, "PCs", holder="a party")
    at, unit = station(table, at, unit)
    pc = character.extended(Pc, at=at, unit=unit, earlier_harm=len(character.harm))
    table.party = table.party | {pc.id: pc}
    return pc


def enrol(table: LocationTable, entry: PcEntry) -> Pc:
    """Add to the party the PC whom a scenario or an order describes."""
    if entry.picture:
        table.amend(portraits=with_portraits(table.battle.portraits, [entry.picture]))
    blank = Character(id=entry.id or fold(entry.name), name=entry.name, fate=entry.fate, secret=entry.secret)
    return bring_in(table, entry.applied_to(blank), entry.at, entry.unit)


def add_hero(table: LocationTable, order: orders.AddHero) -> None:
    hero = enrol(table, order.pc)
    table.record(PcJoined(table.battle.who_of(hero), hero.level))


def _logged(pc: Pc) -> dict[str, object]:
    """Return what the log tells of a PC's sheet. These rules use no more of it."""
    return {"name": pc.name, "player": pc.player, "class": pc.character_class, "level": pc.level}


def edit_hero(table: LocationTable, order: orders.EditHero) -> None:
    before = table.find_hero(order.pc)
    typed = order.model_copy(update={"harm": None}).applied_to(before)
    changes = {key: new for key, new in vars(typed).items() if new != getattr(before, key)} | order.given(
        "fate"
    )
    changed = changes_between(_logged(before), _logged(typed))
    changed += changes_between(vars(before), order.given("fate"))
    if order.picture:
        table.amend(portraits=with_portraits(table.battle.portraits, [order.picture]))
    if order.harm is not None:
        harm, this_battles = harm_of(order.harm, before), set(map(id, before.costs))
        changes["harm"] = tuple(sorted(harm, key=lambda cost: id(cost) in this_battles))
        changes["earlier_harm"] = sum(id(cost) not in this_battles for cost in harm)
    if order.model_fields_set & {"at", "unit"}:
        changes["at"], changes["unit"] = station(
            table, order.at or (None if order.unit else before.at), order.unit
        )
    if order.fate not in (None, Fate.WELL, before.fate):
        # As when the dice decide it: the fallen do not march on with their unit.
        changes["unit"] = None
    hero = table.change_hero(before.id, **changes)
    if hero.harm != before.harm:
        changed += (Change("harm", before.harm_text, hero.harm_text or "cleared"),)
    if (hero.at, hero.unit) != (before.at, before.unit):
        place = table[hero.unit].name if hero.unit else table.region[hero.at].name if hero.at else ""
        changed += (Change("unit" if hero.unit else "at", None, place),)
    if order.cost:
        record(table, hero.id, THE_GM, order.cost, lasting=True)
    if changed or order.cost or typed != before:
        table.record(PcEdited(table.battle.who_of(hero), changed, order.cost))


def remove_hero(table: LocationTable, order: orders.RemoveHero) -> None:
    hero = table.find_hero(order.pc)
    table.party = {key: each for key, each in table.party.items() if key != hero.id}
    scenes = (
        replace(scene, pcs=tuple(pc for pc in scene.pcs if pc != hero.id)) for scene in table.turn.scenes
    )
    table.note_turn(scenes=tuple(scenes))
    table.record(PcLeft(table.battle.who_of(hero)))
