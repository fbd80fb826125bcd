"""Creatures of Open5e's second API."""

from battlemap.files.creatures.figures.values import inside, long_range, tables, whole
from battlemap.files.creatures.statblock import StatBlock
from battlemap.rules.core.system import Json

NAME = "Open5e v2"


def recognises(record: Json) -> bool:
    return "ability_scores" in record


def _damage_types(record: Json, key: str) -> object:
    """Return the damage types as text, which has their conditions, or else as a list."""
    held = record.get("resistances_and_immunities") or record
    return inside(held, f"{key}_display") or [each.get("key") for each in tables(held, key)]


def _heading(action: Json) -> str:
    kind, number = (inside(action, "usage_limits", key) for key in ("type", "param"))
    limit = "" if not kind else f" (Recharge {number})" if "RECHARGE" in str(kind) else f" ({number}/Day)"
    return f"{action.get('name')}{limit}"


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
        # "skill_bonuses_all" and "speed_all" hold what it is not proficient in, too.
        stealth=whole(inside(record, "skill_bonuses", "stealth"), "Stealth"),
        perception=whole(inside(record, "skill_bonuses", "perception"), "Perception"),
        passive=whole(record.get("passive_perception"), "Passive Perception"),
    )
    block.read_scores(lambda ability: inside(record, "ability_scores", ability))
    kinds = (_damage_types(record, key) for key in ("damage_resistances", "damage_immunities"))
    block.read_defences(
        record.get("hit_points"), record.get("armor_class"), record.get("saving_throws"), *kinds
    )
    block.read_actions((_heading(each), each.get("desc")) for each in actions)
    block.range = block.range or max(filter(None, ranges), default=None)
    block.read_speeds(speed, inside(speed, "unit"))
    return block
