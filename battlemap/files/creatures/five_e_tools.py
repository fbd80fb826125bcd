"""Monsters of 5etools, whose text has tags such as {@dc 15} in place of the books' phrases."""

import re
from typing import Any

from battlemap.files.creatures.figures.phrases import SHORT_ABILITIES
from battlemap.files.creatures.figures.speeds import WAYS
from battlemap.files.creatures.figures.values import inside, shown, tables, whole
from battlemap.files.creatures.statblock import StatBlock
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.system import Json

NAME = "5etools"
_TAG = re.compile(r"\{@(\w+) ?([^{}|]*+)[^{}]*+\}")
_MOST_COPIES = 5


def recognises(record: Json) -> bool:
    return "_copy" in record or (
        "source" in record and "str" in record and isinstance(record.get("ac"), list)
    )


def with_copies(records: list[Any]) -> list[Any]:
    """Return the records, with each monster that is a copy of another filled in from it."""

    def key(record: Any) -> tuple[str, str]:
        if type(record) is not dict:
            return "", ""
        return str(record.get("name")).lower(), str(record.get("source")).lower()

    known = {key(each): each for each in records if type(each) is dict}

    def filled(record: Any) -> Any:
        for _ in range(_MOST_COPIES):
            copied = type(record) is dict and record.get("_copy")
            if not copied or not (model := known.get(key(copied))):
                break
            record = model | record | {"_copy": model.get("_copy")}
        return record

    return list(map(filled, records))


def _phrase(tag: re.Match[str]) -> str:
    """Return the books' words for a tag."""
    kind, text = tag[1], tag[2]
    if kind in ("atk", "atkr"):
        return "Ranged Attack:" if "r" in text else "Melee Attack:"
    phrases = {
        "dc": f"DC {text}",
        "recharge": f"(Recharge {text or 6})",
        "actSave": f"{SHORT_ABILITIES.get(text, text)} Saving Throw:",
    }
    return phrases.get(kind, text)


def _words(entry: Any) -> str:
    """Return the text of entries, which nest in lists and in named tables."""
    if isinstance(entry, list):
        return "\n".join(map(_words, entry))
    if isinstance(entry, dict):
        inner = _words([entry.get(key) for key in ("entry", "entries", "items")]).strip()
        return f"{_words(entry['name']).rstrip('.')}. {inner}" if entry.get("name") else inner
    return _TAG.sub(_phrase, entry) if isinstance(entry, str) else ""


def _first(value: Any, key: str) -> Any:
    """Return a figure that stands alone, in a table under `key`, or first in a list of either."""
    value = value[0] if isinstance(value, list) and value else value
    return value.get(key, value.get("special")) if isinstance(value, dict) else value


def _damage_types(listed: Any, key: str) -> list[Any]:
    """Return the listed damage types, with those of any group that has no condition."""
    listed = listed if isinstance(listed, list) else []
    always = [
        each.get(key)
        for each in listed
        if isinstance(each, dict) and not (each.get("note") or each.get("cond"))
    ]
    return [*listed, *(kind for group in always if isinstance(group, list) for kind in group)]


def read(record: Json) -> StatBlock:
    if model := record.get("_copy"):
        raise BadInput(f'is a copy of "{shown(inside(model, "name"))}", which is not in the file')
    block = StatBlock(record.get("name"), _first(record.get("cr"), "cr"), _first(record.get("size"), ""))
    if "_copy" in record:
        block.assumed.append("it is a copy, and only the figures that it replaces whole are changed")
    block.read_scores(lambda ability: record.get(ability[:3]))
    kinds = (_damage_types(record.get(key), key) for key in ("resist", "immune"))
    block.read_defences(
        _first(record.get("hp"), "average"), _first(record.get("ac"), "ac"), record.get("save"), *kinds
    )
    block.read_skills(record.get("skill"))
    block.passive = whole(record.get("passive"), "Passive Perception")
    if isinstance(speed := record.get("speed"), dict):
        # True means "equal to its walking speed".
        speed = {way: _first(speed.get("walk" if speed.get(way) is True else way), "number") for way in WAYS}
    block.read_speeds(speed)
    block.read_actions(
        (_words(each.get("name")), _words(each.get("entries"))) for each in tables(record, "action")
    )
    return block
