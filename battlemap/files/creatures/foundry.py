"""Actors of Foundry's dnd5e system. They store what a bonus is made of, so it is worked out here."""

import html
import re
from math import floor
from typing import Any

from battlemap.files.creatures.figures.phrases import SHORT_ABILITIES
from battlemap.files.creatures.figures.powers import is_power
from battlemap.files.creatures.figures.values import inside, long_range, modifier_of, shown, tables, whole
from battlemap.files.creatures.statblock import StatBlock
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.vocabulary import Save

NAME = "Foundry dnd5e"
_PHYSICAL = ("bludgeoning", "piercing", "slashing")


def recognises(record: Json) -> bool:
    return "name" in record and isinstance(_system(record), dict)


def _system(record: Json) -> Any:
    return record.get("system", record.get("data"))


def _kind(system: Json) -> str:
    """Return the kind of a weapon or of armour, which early versions lack."""
    kind = inside(system, "type")
    return str(kind.get("value")) if isinstance(kind, dict) else ""


def read(record: Json) -> StatBlock:
    if record.get("type", "npc") != "npc":
        raise BadInput(f'is of the type "{shown(record["type"])}"; only NPCs have a CR')
    system = _system(record)
    block = StatBlock(
        record["name"],
        inside(system, "details", "cr"),
        inside(system, "traits", "size"),
    )
    items = tables(record, "items")
    block.read_scores(lambda ability: inside(system, "abilities", ability[:3], "value"))
    hp = inside(system, "attributes", "hp", "max") or inside(system, "attributes", "hp", "value")
    kinds = (_damage_types(inside(system, "traits", key)) for key in ("dr", "di"))
    block.read_defences(hp, _armour_class(block, system, items), _saves(block, system), *kinds)
    block.read_actions(_action(block, item) for item in items if is_power(str(item.get("name"))))
    block.range = max(filter(None, map(_range, items)), default=None)
    if inside(system, "skills", "ste", "value"):
        block.stealth = _skill(block, system, "ste", "dex")
    if Save.WISDOM in block.abilities:
        block.perception = _skill(block, system, "prc", "wis")
        block.passive = 10 + block.perception + _bonus(block, system, "skills", "prc", "bonuses", "passive")
    if movement := inside(system, "attributes", "movement"):
        block.read_speeds(inside(movement, "speeds") or movement, inside(movement, "units"))
    else:
        # The earliest versions write it as the stat block does.
        for line in ("value", "special"):
            block.read_speed(inside(system, "attributes", "speed", line))
    return block


def _action(block: StatBlock, item: Json) -> tuple[str, str]:
    """Return an item's name and description, as a printed stat block would give them."""
    system = _system(item)
    prose = html.unescape(re.sub(r"<[^<>]*>", " ", str(inside(system, "description", "value") or "")[:8000]))
    prose = re.sub(r"\[\[/\w+ (\d+d\d+)[^\]]*\]\]", r"\1", prose)
    uses = inside(system, "uses")
    recoveries = tables(uses, "recovery") if isinstance(inside(uses, "recovery"), list) else []
    recharges = (each.get("formula") for each in recoveries if each.get("period") == "recharge")
    least = inside(system, "recharge", "value") or next(recharges, None)
    saves = [each for each in _activities(system) if inside(each, "type") == "save"]
    name = f"{item.get('name')} (Recharge {least})" if least else str(item.get("name"))
    return name, (saves and _sentence(block, saves[0])) or prose


def _activities(system: Json) -> list[Any]:
    activities = inside(system, "activities")
    return list(activities.values()) if isinstance(activities, dict) else []


def _sentence(block: StatBlock, activity: Json) -> str:
    """Word a saving throw's figures, which later versions keep out of the description."""
    ability, way = inside(activity, "save", "ability"), str(inside(activity, "save", "dc", "calculation"))
    save = SHORT_ABILITIES.get(str(ability[0] if isinstance(ability, list) and ability else ability))
    own = 8 + block.proficiency + block.modifier(way) if way in SHORT_ABILITIES else None
    shape, size = (inside(activity, "target", "template", key) for key in ("type", "size"))
    if not (save and size and (dc := own or inside(activity, "save", "dc", "formula"))):
        return ""
    parts = tables(inside(activity, "damage") or {}, "parts")
    damage = " and ".join(
        f"({p.get('number')}d{p.get('denomination')}) {next(iter(p.get('types') or ''), '')}" for p in parts
    )
    saved = inside(activity, "damage", "onSave")
    return f"within {size} feet, a {size}-foot {shape}: DC {dc} {save}, {damage}, {saved}"


def _saves(block: StatBlock, system: Json) -> dict[str, int]:
    everywhere = _bonus(block, system, "bonuses", "abilities", "save")
    return {
        save.value: modifier
        + (block.proficiency if inside(system, "abilities", save[:3], "proficient") else 0)
        + _bonus(block, system, "abilities", save[:3], "bonuses", "save")
        + everywhere
        for save, modifier in block.abilities.items()
    }


def _damage_types(trait: Any) -> list[object]:
    """Return a trait's damage types, without the physical ones that some weapons bypass."""
    listed = trait.get("value") if isinstance(trait, dict) else None
    kinds = listed if isinstance(listed, list) else []
    return [each for each in kinds if each not in _PHYSICAL or not inside(trait, "bypasses")]


def _armour_class(block: StatBlock, system: Json, items: list[Json]) -> object:
    """Return the flat AC, or else work it out from what the creature wears."""
    ac, dexterity = inside(system, "attributes", "ac"), block.dexterity or 0
    way = inside(ac, "calc")
    if way in (None, "flat"):
        return inside(ac, "flat") or inside(ac, "value")
    armour, shield = 10 + dexterity, 0
    for worn in (_system(item) for item in items if inside(_system(item), "equipped")):
        kind = inside(worn, "armor", "type") or _kind(worn)
        value = sum(whole(inside(worn, "armor", key), "Armour") or 0 for key in ("value", "magicalBonus"))
        if kind == "shield":
            shield = value
        elif kind in ("light", "medium", "heavy", "natural") and value:
            cap = whole(inside(worn, "armor", "dex"), "Armour")
            armour = value + (0 if kind == "heavy" else dexterity if cap is None else min(cap, dexterity))
    unarmoured = {"unarmoredMonk": "wis", "unarmoredBarb": "con", "unarmoredBard": "cha"}
    bases = {"default": armour, "mage": 13 + dexterity, "draconic": 13 + dexterity}
    bases |= {name: 10 + dexterity + block.modifier(ability) for name, ability in unarmoured.items()}
    base = whole(inside(ac, "flat"), "AC") if way == "natural" else bases.get(str(way))
    return None if base is None else base + shield


def _skill(block: StatBlock, system: Json, skill: str, usual: str) -> int:
    times = inside(system, "skills", skill, "value") or 0
    if str(times) not in ("0", "0.5", "1", "2", "1.0", "2.0"):
        raise BadInput(f'a skill\'s proficiency is "{shown(times)}", not 0, 0.5, 1 or 2')
    ability = str(inside(system, "skills", skill, "ability") or usual)
    modifier = modifier_of(inside(system, "abilities", ability, "value"), "A skill's ability") or 0
    extras = (
        ("skills", skill, "bonuses", "check"),
        ("abilities", ability, "bonuses", "check"),
        ("bonuses", "abilities", "check"),
        ("bonuses", "abilities", "skill"),
    )
    bonus = sum(_bonus(block, system, *keys) for keys in extras)
    return modifier + floor(float(times) * block.proficiency) + bonus


def _bonus(block: StatBlock, system: Json, *keys: str) -> int:
    formula = inside(system, *keys)
    try:
        return whole(formula, "A bonus") or 0
    except BadInput:
        block.assumed.append(f'the bonus "{shown(formula)}" is left out')
        return 0


def _range(item: Json) -> int | None:
    """Return a weapon's or a feature's long range. As in a printed stat block, spells do not count."""
    system = _system(item)
    if item.get("type") not in ("weapon", "feat"):
        return None
    own = inside(system, "range")
    kind = _kind(system)
    # A thrown weapon is a melee weapon with a long range.
    shoots = inside(system, "actionType") in ("rwak", "rsak") or kind.endswith("R") or inside(own, "long")
    # From version 4, a natural weapon keeps its reach apart, so any range that it has is for a ranged attack.
    shoots = shoots or (kind == "natural" and isinstance(own, dict) and "reach" in own)
    spans = [own] if shoots else []
    for activity in _activities(system):
        if inside(activity, "attack", "type", "value") == "ranged":
            its = inside(activity, "range")
            spans += [its] if inside(its, "override") or not inside(own, "value") else [own]
    feet = (
        long_range(inside(span, "long") or inside(span, "value"), str(inside(span, "units")))
        for span in spans
        if inside(span, "units") in ("ft", "m", "", None)
    )
    return max(filter(None, feet), default=None)
