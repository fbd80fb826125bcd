"""Monsters of Kobold+ Fight Club, which lists only what an encounter builder needs."""

from battlemap.files.creatures.figures.values import whole
from battlemap.files.creatures.statblock import StatBlock
from battlemap.rules.core.system import Json

NAME = "Kobold+"


def recognises(record: Json) -> bool:
    return "cr" in record and ("init" in record or "sources" in record)


def read(record: Json) -> StatBlock:
    block = StatBlock(
        record.get("name"), record["cr"], record.get("size"), whole(record.get("init"), "Initiative")
    )
    if block.dexterity is not None:
        block.assumed.append("Dexterity is its initiative bonus")
    block.read_defences(record.get("hp"), record.get("ac"), None, None, None)
    return block
