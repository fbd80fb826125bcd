"""Creatures of Open5e's second API, and the rows in which both of its APIs store theirs."""

from typing import Any

from battlemap.files.creatures.features import read_features
from battlemap.files.creatures.figures.damage_types import WEAPON_DAMAGE
from battlemap.files.creatures.figures.values import long_range
from battlemap.files.creatures.library_form import OF_SPELLS
from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.creatures.stored import Stored
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.vocabulary import Save

NAME = "Open5e v2"
# Each list, and the key that says whether it holds against ordinary weapons alone.
_IMMUNITIES = {
    "damage_resistances": "nonmagical_attack_resistance",
    "damage_immunities": "nonmagical_attack_immunity",
    "damage_vulnerabilities": "",
    "condition_immunities": "",
}


def recognises(record: Json) -> bool:
    return "ability_scores" in record or "ability_score_dexterity" in record


def from_rows(records: list[Any]) -> list[Any]:
    """Return the creatures in the rows of a Django fixture, with any actions and traits in other rows."""
    creatures: list[Any] = []
    actions: dict[str, list[Json]] = {}
    traits: dict[str, list[Json]] = {}
    for row in records:
        if type(row) is not dict or type(fields := row.get("fields")) is not dict:
            creatures.append(row)
        elif "parent" in fields and "action_type" in fields:
            actions.setdefault(str(fields["parent"]), []).append(fields)
        elif "parent" in fields and "desc" in fields:
            traits.setdefault(str(fields["parent"]), []).append(fields)
        elif "ability_score_dexterity" in fields:
            key = str(row.get("pk"))
            creatures.append(
                {"actions": actions.setdefault(key, []), "traits": traits.setdefault(key, [])} | fields
            )
        elif "hit_points" in fields or "challenge_rating" in fields:
            creatures.append(fields)
    return creatures or records


def read(record: Json) -> StatBlock:
    creature, is_row = Stored(record), "ability_scores" not in record
    cr = record.get("challenge_rating", record.get("challenge_rating_decimal"))
    block = StatBlock(record.get("name"), cr, _named(record.get("size")), assumed=creature.remarks)

    def listed(key: str, prefix: str, *names: str) -> Json:
        # A row has a column for each thing that the API lists in a table.
        return {name: record.get(prefix + name) for name in names} if is_row else creature.table(key).values

    block.read_scores(listed("ability_scores", "ability_score_", *Save).get)
    block.read_immunities(*(_immunities(creature, key, flag) for key, flag in _IMMUNITIES.items()))
    block.read_type(_named(record.get("type")))
    saves = listed("saving_throws", "saving_throw_", *Save)
    block.read_defences(record.get("hit_points"), record.get("armor_class"), saves)
    # "skill_bonuses_all" and "speed_all" hold what it is not proficient in, too.
    block.read_skills(listed("skill_bonuses", "skill_bonus_", "stealth", "perception"))
    block.passive = creature.number("passive_perception")
    block.read_initiative(record.get("initiative_bonus"))
    speeds = record if is_row else creature.table("speed").values
    block.read_speeds(speeds, speeds.get("unit"))
    if is_row and not record.get("actions"):
        block.lacks = frozenset(("range", "powers", "attacks", *OF_SPELLS))
        block.assumed.append("its actions are not read, as Open5e keeps them in another file")
    if is_row and not record.get("traits"):
        block.lacks |= {"traits", *OF_SPELLS}
    _read_actions(block, creature)
    return block


def _named(value: object) -> object:
    """Return the key of a size or a type, which later versions give as a table."""
    return value.get("key") or value.get("name") or value if isinstance(value, dict) else value


def _immunities(creature: Stored, key: str, flag: str) -> object:
    """Return damage types or conditions as text, which says when they hold, or else as a list."""
    held = creature.table("resistances_and_immunities") or creature
    if text := held.text(f"{key}_display"):
        return text
    # Early versions give the address of each.
    kinds = [each.strip("/").rpartition("/")[2].lower() for each in held.names(key)]
    return [kind for kind in kinds if kind not in WEAPON_DAMAGE or not creature.flag(flag)]


def _read_actions(block: StatBlock, creature: Stored) -> None:
    listed = [(each.text("action_type") or "ACTION", each) for each in creature.tables("actions")]
    groups = [creature.tables("traits")]
    groups += [
        [each for its, each in listed if its == kind] for kind in ("ACTION", "BONUS_ACTION", "REACTION")
    ]
    read_features(block, *([(_heading(each), each.text("desc")) for each in group] for group in groups))
    actions = groups[1] + groups[2]
    for attack in [] if block.range else [attack for each in actions for attack in each.tables("attacks")]:
        with block.figure():
            reach = long_range(attack.get("long_range") or attack.get("range"))
            block.range = max(block.range or 0, reach or 0) or None


def _heading(action: Stored) -> str:
    """Return an action's name with its limit."""
    name, limits = action.text("name"), action.table("usage_limits")
    kind = limits.text("type") or action.text("uses_type")
    number = limits.number("param") or action.number("uses_param")
    if kind == "PER_DAY":
        return f"{name} ({number or 1}/Day)"
    if "REST" in kind:
        return f"{name} (Recharges after a rest)"
    return f"{name} (Recharge {number or 6})" if "RECHARGE" in kind else name
