"""Monsters of Open5e's first API, as it serves them and as it stores them."""

from battlemap.files.creatures.features import read_features
from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.creatures.stored import Stored
from battlemap.files.documents import parse_json
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.vocabulary import Save

NAME = "Open5e v1"
# The keys of what `read_immunities` and `read_features` take, which 5e-bits also has.
IMMUNITIES = ("damage_resistances", "damage_immunities", "damage_vulnerabilities", "condition_immunities")
FEATURES = ("special_abilities", "actions", "bonus_actions", "reactions")
_SAVES = {save.value: f"{save}_save" for save in Save}


def recognises(record: Json) -> bool:
    return "challenge_rating" in record or ("cr" in record and ("slug" in record or "speed_json" in record))


def read(record: Json) -> StatBlock:
    monster = _as_served(record)
    cr = monster.get("challenge_rating") or monster.get("cr")
    cr = monster.get("challenge_rating") if cr is None else cr
    block = StatBlock(record.get("name"), cr, monster.get("size"), assumed=monster.remarks)
    block.read_scores(monster.get)
    saves = {save: monster.get(key) for save, key in _SAVES.items()}
    block.read_defences(monster.get("hit_points"), monster.get("armor_class"), saves)
    block.read_immunities(*map(monster.names, IMMUNITIES))
    block.read_type(monster.get("type"))
    # As with "perception", some books keep a passive score there.
    stealth = monster.number("stealth")
    block.stealth = stealth - 10 if stealth and block.is_a_score(stealth, "dex") else stealth
    block.read_skills(
        line if isinstance(line := monster.get("skills"), str) else monster.table("skills").values
    )
    block.read_senses(monster.texts("senses"))
    _read_perception(block, monster.number("perception"))
    block.read_speeds(monster.get("speed"))
    read_features(
        block, *([(each.text("name"), each.text("desc")) for each in monster.tables(key)] for key in FEATURES)
    )
    return block


def _as_served(record: Json) -> Stored:
    """Return a monster without the marks of the stored form: JSON inside text, and "False" for none."""
    monster = Stored({key: value for key, value in record.items() if value != "False"})
    for key in ("speed", "skills", *FEATURES):
        if packed := monster.get(f"{key}_json"):
            try:
                value = parse_json(packed.encode(errors="replace")) if isinstance(packed, str) else packed
                monster.values[key] = value or monster.get(key)
            except BadInput:
                monster.leave_out(f"{key}_json", packed)
    return monster


def _read_perception(block: StatBlock, given: int | None) -> None:
    """Read the key beside "skills", which holds the bonus in some books and the passive score in others."""
    if given is None or block.perception is not None:
        return
    if block.passive is None:
        is_passive = given >= 10 + block.modifier("wis")
        block.passive = given if is_passive else None
    else:
        is_passive = given > block.passive - 5
    block.perception = given - 10 if is_passive else given
