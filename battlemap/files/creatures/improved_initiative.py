"""Stat blocks of Improved Initiative: one, a list, or a backup of all its data."""

import re
from typing import Any

from battlemap.files.creatures.figures.values import inside, label_of, plain, tables, whole
from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.documents import parse_json
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.unit_card import Size

NAME = "Improved Initiative"
_SIZE = re.compile(rf"\b(?:{'|'.join(Size)})\b|^[tsmlhg]\b", re.IGNORECASE)


def recognises(record: Json) -> bool:
    return "Abilities" in record or ("Challenge" in record and "Type" in record)


def backed_up(document: Json) -> list[Any]:
    """Return the creatures in a backup, which has a key for each, whose value may be JSON as text."""
    return [_unpacked(value) for key, value in document.items() if re.match(r"(\w+\.)?Creatures\.", key)]


def _unpacked(value: Any) -> Any:
    try:
        return parse_json(value.encode(errors="replace")) if isinstance(value, str) else value
    except BadInput:
        return None


def read(record: Json) -> StatBlock:
    skills = {label_of(each.get("Name")): each.get("Modifier") for each in tables(record, "Skills")}
    # "Small humanoid, neutral evil", or only "humanoid".
    kind = plain(str(record.get("Type"))[:200], "Type") or ""
    size = _SIZE.search(kind)
    block = StatBlock(
        record.get("Name"),
        record.get("Challenge"),
        size and (kind if len(size[0]) > 1 else size[0]),
        stealth=whole(skills.get("stealth"), "Stealth"),
        perception=whole(skills.get("perception"), "Perception"),
    )
    block.read_scores(lambda ability: inside(record, "Abilities", ability[:3].capitalize()))
    saves = {label_of(each.get("Name")): each.get("Modifier") for each in tables(record, "Saves")}
    kinds = record.get("DamageResistances"), record.get("DamageImmunities")
    block.read_defences(inside(record, "HP", "Value"), inside(record, "AC", "Value"), saves, *kinds)
    actions = tables(record, "Actions")
    block.read_actions(
        (f"{each.get('Name')} ({each.get('Usage') or ''})", each.get("Content")) for each in actions
    )
    block.read_speed(_line(record.get("Speed")))
    block.read_senses(_line(record.get("Senses")))
    return block


def _line(parts: object) -> object:
    return ", ".join(map(str, parts)) if isinstance(parts, list) else parts
