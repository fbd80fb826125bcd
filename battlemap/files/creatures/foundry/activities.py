"""What an actor's items do. From version 4 an item has activities; before, it was one itself."""

import re
from math import floor

from battlemap.files.creatures.figures.actions import range_in
from battlemap.files.creatures.figures.sums import total_of
from battlemap.files.creatures.figures.values import long_range, shown
from battlemap.files.creatures.foundry.actor import Actor, system_of, unwrapped
from battlemap.files.creatures.foundry.descriptions import description
from battlemap.files.creatures.stored import Stored
from battlemap.rules.core.errors import BadInput

_REACH = 5
_DICE = re.compile(r"(?:^|\+) *(\d*|\([^()]*\))d(\d+) *(?=[+-]|$)")
_OLD_ATTACKS = {"mwak": "melee", "msak": "melee", "rwak": "ranged", "rsak": "ranged"}


def activities(data: Stored) -> list[Stored]:
    """Return an item's activities. An earlier version's item is laid out as the one that it would become."""
    if listed := data.table("activities"):
        return [listed.table(key) for key in listed.values]
    if attack := _OLD_ATTACKS.get(data.text("actionType")):
        kind = {"value": attack, "classification": "spell" if "sak" in data.text("actionType") else "weapon"}
        # Version 3.1 moved the bonus.
        roll = {"ability": unwrapped(data.get("ability")), "bonus": data.get("attackBonus")}
        roll |= data.table("attack").values | {"type": kind}
        damage = {"parts": [_old_part(each) for each in data.entries("damage", "parts")]}
        old = {"type": "attack", "attack": roll, "damage": damage, "activation": data.get("activation")}
        return [Stored(old, data.remarks)]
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


def formula_of(part: Stored) -> str:
    """Return one part of an activity's damage as a formula."""
    if part.flag("custom", "enabled"):
        return str(part.get("custom", "formula") or "")
    sides = part.number("denomination")
    dice = f"{part.number('number') or 1}d{sides}" if sides else ""
    return " + ".join(filter(None, (dice, str(part.get("bonus") or ""))))


def dice_of(actor: Actor, formula: str, ability: str, name: str) -> str:
    """Return a formula such as "(@prof)d6 + @mod" as plain dice."""
    filled = actor.filled(formula, ability).strip()
    dice = [(total_of(count or "1"), sides) for count, sides in _DICE.findall(filled)]
    bonus = total_of(_DICE.sub("", filled).strip() or "0")
    if not filled or bonus is None or not all(count for count, _ in dice):
        raise BadInput(f'{shown(name)} does "{shown(formula)}", which cannot be worked out')
    rolled = "+".join(f"{floor(count or 0)}d{sides}" for count, sides in dice)
    return f"{rolled}{floor(bonus):+}".lstrip("+") if bonus else rolled
