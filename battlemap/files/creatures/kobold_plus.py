"""Monsters of Kobold+ Fight Club, which lists only what an encounter builder needs."""

from battlemap.files.creatures.library_form import ONLY_IF_ANY
from battlemap.files.creatures.statblock import StatBlock
from battlemap.rules.core.system import Json

NAME = "Kobold+"
_LACKS = frozenset(("stealth", "perception", "range", "saves", "resists", "immune", "powers", *ONLY_IF_ANY))


def recognises(record: Json) -> bool:
    return "cr" in record and ("init" in record or "sources" in record)


def read(record: Json) -> StatBlock:
    block = StatBlock(record.get("name"), record["cr"], record.get("size"), lacks=_LACKS)
    block.read_initiative(record.get("init"))
    if block.initiative is not None:
        block.dexterity = block.initiative
        block.assumed.append("Dexterity is its initiative bonus")
    block.read_defences(record.get("hp"), record.get("ac"))
    block.read_type(record.get("type"))
    return block
