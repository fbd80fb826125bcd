"""Creatures as `battlemap bestiary --json` prints them and the library keeps them."""

from battlemap.files.creatures.features import read_trait_list
from battlemap.files.creatures.figures.spellcasting import Casting
from battlemap.files.creatures.figures.values import long_range, plain, shown
from battlemap.files.creatures.library_form import OF_SPELLS, checked
from battlemap.files.creatures.statblock import StatBlock
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import listing
from battlemap.rules.core.schema import key_of
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.spellbook import MOST_POWERS, read_spell
from battlemap.rules.grid.scenario.creature_specs import CreatureEntry

NAME = "Battlemap"


def recognises(record: Json) -> bool:
    return "cr" in record


def read(record: Json) -> StatBlock:
    record = {key_of(key): value for key, value in record.items()}
    if unknown := [f'"{shown(key)}"' for key in record if key not in CreatureEntry.model_fields]:
        # Some other tool wrote it, and its "dexterity" may be a score.
        raise BadInput(
            f"is in no format that is known: a creature of Battlemap's has no {listing(unknown[:5])}"
        )
    block = StatBlock(record.get("name"), record["cr"], record.get("size"))
    for key in ("dexterity", "initiative", "stealth", "perception"):
        setattr(block, key, block.number(record.get(key), key.capitalize()))
    block.passive = block.number(record.get("passive_perception"), "Passive Perception")
    with block.figure():
        block.range = long_range(record.get("range"))
    with block.figure():
        flies = plain(record.get("flying"), "Flying") in ("true", "yes", "1")
        block.read_speed(record.get("speed", 30 if flies else None), "fly" if flies else "walk")
    block.read_defences(*map(record.get, ("hp", "ac", "saves")))
    block.read_immunities(*map(record.get, ("resists", "immune", "vulnerable", "condition_immune")))
    block.read_type(record.get("type"))
    read_trait_list(block, record.get("traits"))
    given = _those_that_hold(block, {key: record[key] for key in ("attacks", *OF_SPELLS) if record.get(key)})
    block.attacks, block.casting = given.get("attacks", []), Casting.of(given)
    powers = record.get("powers") or []
    for power in powers if isinstance(powers, list) else [powers]:
        with block.figure():
            if len(block.powers) == MOST_POWERS:
                raise BadInput(f"A power is over the limit of {MOST_POWERS}")
            read_spell(power)
            block.powers.append(power)
    return block


def _those_that_hold(block: StatBlock, keys: Json) -> Json:
    """Return these keys of a creature as the library keeps them, with a remark in place of each bad one."""
    held = {}
    for key, value in keys.items():
        with block.figure():
            held[key] = checked({"name": NAME, "cr": "0", key: value}).get(key)
    return {key: value for key, value in held.items() if value}
