"""Monsters of Open5e's first API."""

from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.creatures.values import inside, modifier_of, range_in, tables, whole
from battlemap.rules.core.system import Json

NAME = "Open5e v1"


def recognises(record: Json) -> bool:
    return "challenge_rating" in record or ("slug" in record and "cr" in record)


def read(record: Json) -> StatBlock:
    def skill(name: str) -> int | None:
        listed = inside(record, "skills", name.lower())
        return whole(record.get(name.lower()) if listed is None else listed, name)

    block = StatBlock(
        record.get("name"),
        record.get("challenge_rating", record.get("cr")),
        record.get("size"),
        dexterity=modifier_of(record.get("dexterity"), "Dexterity"),
        wisdom=modifier_of(record.get("wisdom"), "Wisdom"),
        stealth=skill("Stealth"),
        perception=skill("Perception"),
        range=range_in(each.get("desc") for each in tables(record, "actions")),
    )
    block.moves_by(record.get("speed"))
    block.senses(record.get("senses"))
    return block
