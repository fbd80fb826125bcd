"""Creatures of Open5e's second API."""

from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.creatures.values import inside, long_range, modifier_of, range_in, tables, whole
from battlemap.rules.core.system import Json

NAME = "Open5e v2"


def recognises(record: Json) -> bool:
    return "ability_scores" in record


def read(record: Json) -> StatBlock:
    size, speed, actions = record.get("size"), record.get("speed"), tables(record, "actions")
    ranges = [
        long_range(attack.get("long_range") or attack.get("range"), str(attack.get("distance_unit")))
        for action in actions
        for attack in tables(action, "attacks")
    ]
    block = StatBlock(
        record.get("name"),
        record.get("challenge_rating", record.get("challenge_rating_decimal")),
        size.get("name", size.get("key")) if isinstance(size, dict) else size,
        dexterity=modifier_of(inside(record, "ability_scores", "dexterity"), "Dexterity"),
        wisdom=modifier_of(inside(record, "ability_scores", "wisdom"), "Wisdom"),
        # "skill_bonuses_all" and "speed_all" hold what it is not proficient in, too.
        stealth=whole(inside(record, "skill_bonuses", "stealth"), "Stealth"),
        perception=whole(inside(record, "skill_bonuses", "perception"), "Perception"),
        passive=whole(record.get("passive_perception"), "Passive Perception"),
        range=range_in(each.get("desc") for each in actions) or max(filter(None, ranges), default=None),
    )
    block.moves_by(speed, inside(speed, "unit"))
    return block
