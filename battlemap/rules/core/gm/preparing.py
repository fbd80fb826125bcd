"""The orders of preparation that every rule system has: the battle's name, its sides and token pictures."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from battlemap.rules.core.common_events import BattleDescribed, PictureChanged, SideChanged
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fold
from battlemap.rules.core.overlay import Overlay
from battlemap.rules.core.pictures import Picture, with_portraits
from battlemap.rules.core.schema import Name, OneOrMore, Order, Prose
from battlemap.rules.core.sides import Roller, Side, SideEntry, Temper, find_side, with_sides
from battlemap.rules.core.system import Json


class Title(Order, do="title"):
    name: Name | None = None
    description: Prose | None = None


class EditSide(Order, do="side"):
    """Whatever is left out stays as it is."""

    side: SideEntry


class Portray(Order, do="portrait"):
    """With no picture, the units get their icons back."""

    units: Annotated[tuple[Name, ...], OneOrMore, Field(min_length=1, max_length=5000)]
    picture: Picture | None = None


def title(table: Overlay[Any, Any], order: Title) -> None:
    given = order.given("name", "description")
    if any(value != getattr(table.battle, key) for key, value in given.items()):
        table.amend(**given)
        table.record(BattleDescribed(table.battle.name))


def side_named(table: Overlay[Any, Any], name: str) -> str:
    """Return the id of the side with that name, founding the side if it is new."""
    if not any(fold(name) in (fold(side.id), fold(side.name)) for side in table.battle.sides.values()):
        table.amend(sides=with_sides(table.battle.sides, [SideEntry(id=name)]))
    return find_side(name, table.battle.sides)


def edit_side(table: Overlay[Any, Any], order: EditSide) -> None:
    sides, entry = table.battle.sides, order.side
    before = sides[find_side(entry.id, sides)]
    given = entry.given(*entry.model_fields_set - {"id"})
    after = replace(before, **given)
    others = (each for each in sides.values() if each is not before)
    if "name" in given and any(fold(after.name) == fold(each.name) for each in others):
        raise BadInput(f'another side is already called "{after.name}"')
    if after != before:
        table.amend(sides=sides | {after.id: after})
        table.record(SideChanged(after.who))


def portray(table: Overlay[Any, Any], order: Portray) -> None:
    key = order.picture.key if order.picture else ""
    units = [unit for unit in map(table.find, dict.fromkeys(order.units)) if unit.portrait != key]
    if units:
        for unit in units:
            table.change(unit.id, portrait=key)
        battle = table.commit()
        worn = {each.portrait for each in (*battle.everyone.values(), *battle.characters.values())}
        kept = {each: image for each, image in battle.portraits.items() if each in worn}
        table.amend(portraits=with_portraits(kept, [order.picture]))
        table.record(PictureChanged(tuple(map(table.who, units))))


def filled(keys: Mapping[str, Any]) -> Json:
    """Return the keys without those that are empty, false or nought, as a scenario is written."""
    return {key: value for key, value in keys.items() if value}


def written_side(side: Side) -> Json:
    dice = {} if side.dice is Roller.APP else {"dice": side.dice}
    temper = {} if side.temper is Temper.CUNNING else {"temper": side.temper}
    return {"id": side.id, "name": side.name, "colour": side.colour, "emblem": side.emblem} | dice | temper


def written_table(battle: Any, units: list[Json]) -> Json:
    """Write the house rules, and who rolls, as a scenario's keys."""
    commanding = {fold(unit.get("player", "")) for unit in units}
    return filled(
        {
            "house_rules": battle.house_rules.model_dump(mode="json", exclude_defaults=True),
            "players": {name: roller for name, roller in battle.players.items() if name in commanding},
            "gm_dice": battle.gm_dice is not Roller.APP and battle.gm_dice,
        }
    )


PREPARING_RULES: dict[type[Order], Callable[[Any, Any], None]] = {
    Title: title,
    EditSide: edit_side,
    Portray: portray,
}
