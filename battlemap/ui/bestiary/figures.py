"""A creature's figures in words."""

from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.names import capitalised, listing
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.spellbook import read_spell
from battlemap.rules.grid.magic.wording import plain_words
from battlemap.rules.grid.scenario.creature_specs import CreatureEntry
from battlemap.rules.grid.views.printed_cards import creature_text


def speed_of(creature: Json) -> str:
    return f"{'fly ' if creature['flying'] else ''}{creature['speed']} ft"


def in_brief(creature: Json) -> str:
    shoots = [f"range {creature['range']}"] if creature["range"] else []
    return " · ".join([creature["size"].capitalize(), speed_of(creature), *shoots])


def specials(creature: Json) -> list[str]:
    """List a creature's Initiative, resistances, immunities and powers, in a few short lines."""
    found = [f"Initiative {signed(creature['initiative'])}"] if creature.get("initiative") is not None else []
    for key, verb in (("resists", "resists"), ("immune", "immune to")):
        found += [f"{verb} {listing(creature[key])}"] if creature[key] else []
    powers = [f"{spell.name}: {plain_words(spell)}" for spell in map(read_spell, creature["powers"])]
    return [capitalised(" · ".join(found)), *powers] if found else powers


def in_full(creature: Json) -> str:
    made = CreatureEntry.model_validate(creature | {"count": 1}).group().creature
    body = "\n".join([creature_text(made), *(power.name for power in made.powers)])
    stealth = "" if creature["stealth"] is None else f", Stealth {signed(creature['stealth'])}"
    quick = "" if made.initiative is None else f", Initiative {signed(made.initiative)}"
    return (
        f"{creature['name']}, CR {creature['cr']}\n{in_brief(creature)}\n"
        f"Dexterity {signed(creature['dexterity'])}{quick}{stealth}\n"
        f"Perception {signed(creature['perception'])}, passive {creature['passive_perception']}\n"
        f"{body}"
    )
