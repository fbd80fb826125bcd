"""Actors of Foundry's dnd5e system. They store what a bonus is made of, so it is worked out here."""

from fractions import Fraction
from math import ceil, floor
from typing import Any

from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.creatures.values import challenge, inside, long_range, modifier_of, shown, tables, whole
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.system import Json

NAME = "Foundry dnd5e"


def recognises(record: Json) -> bool:
    return "name" in record and isinstance(_system(record), dict)


def _system(record: Json) -> Any:
    return record.get("system", record.get("data"))


def read(record: Json) -> StatBlock:
    if record.get("type", "npc") != "npc":
        raise BadInput(f'is of the type "{shown(record["type"])}"; only NPCs have a CR')
    system = _system(record)
    block = StatBlock(
        record["name"],
        inside(system, "details", "cr"),
        inside(system, "traits", "size"),
        dexterity=modifier_of(inside(system, "abilities", "dex", "value"), "Dexterity"),
        wisdom=modifier_of(inside(system, "abilities", "wis", "value"), "Wisdom"),
        range=max(filter(None, map(_range, tables(record, "items"))), default=None),
    )
    if inside(system, "skills", "ste", "value"):
        block.stealth = _skill(block, system, "ste", "dex")
    if block.wisdom is not None:
        block.perception = _skill(block, system, "prc", "wis")
        block.passive = 10 + block.perception + _bonus(block, system, "skills", "prc", "bonuses", "passive")
    if movement := inside(system, "attributes", "movement"):
        block.moves_by(inside(movement, "speeds") or movement, inside(movement, "units"))
    else:
        # The earliest versions write it as the stat block does.
        for line in ("value", "special"):
            block.moves(inside(system, "attributes", "speed", line))
    return block


def _skill(block: StatBlock, system: Json, skill: str, usual: str) -> int:
    times = inside(system, "skills", skill, "value") or 0
    if str(times) not in ("0", "0.5", "1", "2", "1.0", "2.0"):
        raise BadInput(f'a skill\'s proficiency is "{shown(times)}", not 0, 0.5, 1 or 2')
    ability = str(inside(system, "skills", skill, "ability") or usual)
    modifier = modifier_of(inside(system, "abilities", ability, "value"), "A skill's ability") or 0
    proficiency = max(2, 1 + ceil(Fraction(challenge(block.cr) or 0) / 4))
    extras = (
        ("skills", skill, "bonuses", "check"),
        ("abilities", ability, "bonuses", "check"),
        ("bonuses", "abilities", "check"),
        ("bonuses", "abilities", "skill"),
    )
    return modifier + floor(float(times) * proficiency) + sum(_bonus(block, system, *keys) for keys in extras)


def _bonus(block: StatBlock, system: Json, *keys: str) -> int:
    formula = inside(system, *keys)
    try:
        return whole(formula, "A bonus") or 0
    except BadInput:
        block.assumed.append(f'the bonus "{shown(formula)}" is left out')
        return 0


def _range(item: Json) -> int | None:
    """Of a weapon or a feature. As in a printed stat block, spells on its list do not count."""
    system = _system(item)
    if item.get("type") not in ("weapon", "feat"):
        return None
    own, activities = inside(system, "range"), inside(system, "activities")
    kind = str(inside(system, "type", "value") if type(inside(system, "type")) is dict else "")
    # A thrown weapon is a melee weapon with a long range.
    shoots = inside(system, "actionType") in ("rwak", "rsak") or kind.endswith("R") or inside(own, "long")
    spans = [own] if shoots else []
    for activity in activities.values() if isinstance(activities, dict) else ():
        if inside(activity, "attack", "type", "value") == "ranged":
            its = inside(activity, "range")
            spans += [its] if inside(its, "override") or not inside(own, "value") else [own]
    feet = (
        long_range(inside(span, "long") or inside(span, "value"), str(inside(span, "units")))
        for span in spans
        if inside(span, "units") in ("ft", "m", "", None)
    )
    return max(filter(None, feet), default=None)
