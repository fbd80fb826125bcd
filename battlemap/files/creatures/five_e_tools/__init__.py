"""Monsters of 5etools."""

from battlemap.files.creatures.features import read_features
from battlemap.files.creatures.figures.powers import is_power
from battlemap.files.creatures.figures.speeds import WAYS
from battlemap.files.creatures.figures.values import shown
from battlemap.files.creatures.five_e_tools.copies import resolved, with_originals
from battlemap.files.creatures.five_e_tools.entries import text_of, without_tags
from battlemap.files.creatures.five_e_tools.monster import FEATURES, Monster, first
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
    block.read_defences(hp, ac, monster.table("save").values)
    block.read_immunities(
        *(_always(monster, key) for key in ("resist", "immune", "vulnerable", "conditionImmune"))
    )
    # It may be a table with tags, in which the type may be a choice.
    block.read_type(first(first(first(monster.get("type"), "type"), "choose"), ""))
    block.read_skills(monster.table("skill").values)
    block.passive = monster.number("passive")
    _read_initiative(monster)
    _read_speed(monster)
    _read_features(monster)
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


def _always(holder: Stored, key: str) -> list[str]:
    """Return the listed damage types or conditions, with those of any group that always holds."""
    kinds = []
    for each in value if isinstance(value := holder.get(key), list) else [value]:
        if isinstance(each, str):
            kinds.append(each)
        elif not isinstance(each, dict) or not (key in each or "special" in each):
            holder.leave_out(key, each)
        elif not any(each.get(mark) for mark in ("note", "preNote", "cond")):
            kinds += _always(Stored(each, holder.remarks), key)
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


def _read_features(monster: Monster) -> None:
    block = monster.block
    traits, actions, bonus, reactions, spells = (monster.tables(key) for key in FEATURES)
    bonus += [each for each in traits if is_power(each.text("name"))]
    bonus += [each for each in monster.tables("legendary") if "Presence" in each.text("name")]
    # A copy of the bestiary's creature has its powers as figures.
    for power in [each.table("power").values for each in actions if "power" in each][:MOST_POWERS]:
        with block.figure():
            read_spell(power)
            block.powers.append(
                {key: value for key, value in power.items() if (key, value) != ("type", "fire")}
            )

    def in_words(entries: list[Stored]) -> list[tuple[str, str]]:
        return [
            (without_tags(each.text("name")), without_tags(monster.filled(text_of(each))))
            for each in entries
            if "power" not in each
        ]

    # Whatever it is called, an entry of this list is of spells.
    casting = [(f"Spellcasting: {name}", text) for name, text in in_words(spells)]
    read_features(block, casting + in_words(traits), *map(in_words, (actions, bonus, reactions)))
