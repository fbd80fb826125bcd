"""Monsters of 5etools."""

from battlemap.files.creatures.figures.powers import is_power
from battlemap.files.creatures.figures.speeds import WAYS
from battlemap.files.creatures.figures.values import shown
from battlemap.files.creatures.five_e_tools.copies import resolved, with_originals
from battlemap.files.creatures.five_e_tools.entries import text_of, without_tags
from battlemap.files.creatures.five_e_tools.monster import ACTIONS, Monster, first
from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.creatures.stored import Stored
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.spellbook import MOST_POWERS, read_spell

__all__ = ["NAME", "read", "recognises", "with_originals"]

NAME = "5etools"
# Fine, Diminutive and Colossal.
_OTHER_SIZES = {"F": "T", "D": "T", "C": "G"}


def recognises(record: Json) -> bool:
    laid_out = isinstance(record.get("ac"), list) or isinstance(record.get("hp"), dict)
    return "_copy" in record or (laid_out and ("str" in record or "source" in record))


def read(record: Json) -> StatBlock:
    monster = resolved(record)
    block = monster.block
    block.name, block.cr = record.get("name"), first(monster.get("cr"), "cr")
    block.size = [_OTHER_SIZES.get(each, each) for each in monster.texts("size")]
    block.read_scores(lambda ability: first(monster.get(ability[:3]), "special"))
    hp, ac = _figure(monster, "hp", "average", "formula"), _figure(monster, "ac", "ac")
    kinds = (_damage_types(monster, key) for key in ("resist", "immune"))
    block.read_defences(hp, ac, monster.table("save").values, *kinds)
    block.read_skills(monster.table("skill").values)
    block.passive = monster.number("passive")
    _read_initiative(monster)
    _read_speed(monster)
    _read_actions(monster)
    if record.get("_versions"):
        monster.remarks.append("its other versions are left out")
    return block


def _figure(monster: Monster, key: str, *inner: str) -> object:
    """Return the hit points or the first AC, which may be given in words."""
    value = monster.get(key)
    value = next(iter(value), None) if isinstance(value, list) else value
    if not isinstance(value, dict):
        return value
    if special := without_tags(Stored(value, monster.remarks).text("special")):
        if special[0].isdigit() and not special.isdigit():
            monster.remarks.append(f'of "{shown(special)}", only the first number counts')
        return special
    return next((value[each] for each in inner if each in value), value)


def _damage_types(holder: Stored, key: str) -> list[str]:
    """Return the listed damage types, with those of any group that has no condition."""
    kinds = []
    for each in value if isinstance(value := holder.get(key), list) else [value]:
        if isinstance(each, str):
            kinds.append(each)
        elif not isinstance(each, dict) or not (key in each or "special" in each):
            holder.leave_out(key, each)
        elif not any(each.get(mark) for mark in ("note", "preNote", "cond")):
            kinds += _damage_types(Stored(each, holder.remarks), key)
    return kinds


def _read_initiative(monster: Monster) -> None:
    if not isinstance(given := monster.get("initiative"), dict):
        monster.block.read_initiative(given)
    elif "initiative" in given:
        monster.block.read_initiative(given["initiative"])
    elif level := monster.number("initiative", "proficiency"):
        monster.block.read_initiative(monster.modifier("dex") + level * monster.proficiency)
    elif "advantageMode" not in given and "proficiency" not in given:
        monster.leave_out("initiative", given)


def _read_speed(monster: Monster) -> None:
    """Write its speeds as the stat block does, each with its condition, and read that."""
    if not isinstance(monster.get("speed"), dict):
        monster.block.read_speed(monster.get("speed"))
        return
    speeds, parts = monster.table("speed"), []
    for way in WAYS:
        # True means "equal to its walking speed".
        value = speeds.get("walk" if speeds.get(way) is True else way)
        speed = Stored(
            value if isinstance(value, dict) and "number" in value else {"number": value}, speeds.remarks
        )
        if (feet := speed.number("number")) is not None:
            parts.append(f"{way} {feet} ft. {without_tags(speed.text('condition'))[:50]}")
    if "choose" in speeds:
        monster.remarks.append("the speed that is a choice is left out")
    monster.block.read_speed(parts)


def _read_actions(monster: Monster) -> None:
    block, actions = monster.block, [each for key in ACTIONS for each in monster.tables(key)]
    actions += [each for each in monster.tables("trait") if is_power(each.text("name"))]
    actions += [each for each in monster.tables("legendary") if "Presence" in each.text("name")]
    # A copy of the bestiary's creature has its powers as figures.
    for power in [each.table("power").values for each in actions if "power" in each][:MOST_POWERS]:
        with block.figure():
            read_spell(power)
            block.powers.append(
                {key: value for key, value in power.items() if (key, value) != ("type", "fire")}
            )
    block.read_actions(
        (without_tags(each.text("name")), without_tags(monster.filled(text_of(each))))
        for each in actions
        if "power" not in each
    )
