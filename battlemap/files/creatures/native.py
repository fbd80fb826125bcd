"""Creatures as `battlemap bestiary --json` prints them and the library keeps them."""

from battlemap.files.creatures.statblock import StatBlock, checked
from battlemap.rules.core.system import Json

NAME = "Battlemap"


def recognises(record: Json) -> bool:
    return "cr" in record


def read(record: Json) -> StatBlock:
    creature = checked(record)
    given = {key: value for key, value in creature.items() if record.get(key) is not None}
    block = StatBlock(
        creature["name"],
        creature["cr"],
        given.get("size"),
        dexterity=given.get("dexterity"),
        stealth=creature["stealth"],
        perception=given.get("perception"),
        passive=given.get("passive_perception"),
        range=creature["range"],
        powers=creature["powers"],
    )
    if "speed" in given or creature["flying"]:
        block.speeds["fly" if creature["flying"] else "walk"] = creature["speed"]
    block.read_defences(*(creature[key] for key in ("hp", "ac", "saves", "resists", "immune")))
    return block
