"""What an actor's items do. From version 4 an item has activities; before, it was one itself."""

from battlemap.files.creatures.figures.actions import range_in
from battlemap.files.creatures.figures.values import long_range
from battlemap.files.creatures.foundry.actor import Actor, system_of, unwrapped
from battlemap.files.creatures.foundry.descriptions import description
from battlemap.files.creatures.stored import Stored

_REACH = 5
_OLD_ATTACKS = {"mwak": "melee", "msak": "melee", "rwak": "ranged", "rsak": "ranged"}


def activities(data: Stored) -> list[Stored]:
    """Return an item's activities. An earlier version's item is laid out as the one that it would become."""
    if listed := data.table("activities"):
        return [listed.table(key) for key in listed.values]
    if attack := _OLD_ATTACKS.get(data.text("actionType")):
        return [Stored({"type": "attack", "attack": {"type": {"value": attack}}})]
    save, target = data.table("save"), data.table("target")
    if not save.get("ability"):
        return []
    way = save.text("scaling")
    old = {
        "type": "save",
        "range": data.get("range"),
        "target": {"template": target.values | {"size": target.get("value")}},
        "consumption": {"targets": [data.get("consume")]},
        "damage": {"parts": [_old_part(each) for each in data.entries("damage", "parts")]},
        "save": {
            "ability": save.get("ability"),
            "dc": {
                "calculation": {"flat": "", "spell": "spellcasting"}.get(way, way),
                "formula": save.get("dc"),
            },
        },
    }
    return [Stored(old, data.remarks)]


def _old_part(part: object) -> object:
    if not isinstance(part, list) or not part:
        return part
    return {"custom": {"enabled": True, "formula": part[0]}, "types": part[1:2]}


def distance(actor: Actor, stored: Stored, key: str) -> int | None:
    """Return the feet under `key` in a range or a template, which has its unit beside it."""
    if (unit := stored.text("units")) not in ("", "ft", "m", "any") or not (value := stored.get(key)):
        return None
    if "@" in str(value):
        value = actor.total(value, "the distance")
    with actor.block.figure():
        return long_range(value, unit)
    return None


def longest_range(actor: Actor) -> int | None:
    """Return the long range of its best attack. As in a printed stat block, spells do not count."""
    return (
        max((_range(actor, system_of(item)) for item in actor.items_of("weapon", "feat")), default=0) or None
    )


def _range(actor: Actor, data: Stored) -> int:
    own, longest = data.table("range"), 0
    kind = data.text("type", "value") or str(unwrapped(data.get("weaponType")))
    listed = activities(data)
    attacks = [each for each in listed if each.text("type") == "attack"]
    for attack in attacks or ([] if listed or not own else [Stored({})]):
        way, its = attack.text("attack", "type", "value"), attack.table("range")
        span = its if its.flag("override") or (way == "ranged" and not own.get("value")) else own
        near, far = (distance(actor, span, key) or 0 for key in ("value", "long"))
        reach = distance(actor, span, "reach")
        # From version 4 a natural weapon keeps its reach apart, though those that were migrated do not.
        natural = kind == "natural" and "reach" in span and (reach or not way) and near > (reach or _REACH)
        # A thrown weapon is a melee weapon with a long range.
        if way == "ranged" or (not way and kind.endswith("R")) or far > max(near, _REACH) or natural:
            longest = max(longest, near, far)
    if not longest and "Range" in data.text("description", "value") and (attacks or not listed):
        with actor.block.figure():
            longest = range_in([description(actor, data)]) or 0
    return longest
