"""A creature's figures in words."""

from battlemap.files.creatures.library_form import checked
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.names import capitalised, listing
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.creature_words import Trait
from battlemap.rules.grid.definitions.spellbook import read_spell
from battlemap.rules.grid.magic.wording import plain_words
from battlemap.rules.grid.scenario.creature_specs import CreatureEntry

_LISTS = {"vulnerable": "vulnerable to", "resists": "resists", "immune": "immune to"}


def speed_of(creature: Json) -> str:
    return f"{'fly ' if creature['flying'] else ''}{creature['speed']} ft"


def in_brief(creature: Json) -> str:
    shoots = [f"range {creature['range']}"] if creature["range"] else []
    return " · ".join([creature["size"].capitalize(), speed_of(creature), *shoots])


def specials(creature: Json) -> list[str]:
    """List what a creature is, its attacks, its spells and each of its powers, in a line for each."""
    # It may keep figures from a library that was written by hand, in any form that a scenario allows.
    try:
        creature = checked(creature)
    except BadInput as error:
        return [capitalised(str(error))]
    powers = [f"{spell.name}: {plain_words(spell)}" for spell in map(read_spell, creature["powers"])]
    return [*filter(None, (_nature(creature), _attacks(creature), _spells(creature))), *powers]


def count_of_specials(creature: Json) -> int:
    """Count the lines that `specials` would give, without the cost of wording thousands of creatures."""
    has_a_nature = "initiative" in creature or any(
        map(creature.get, ("type", "traits", "condition_immune", *_LISTS))
    )
    casts = "spells" in creature or "innate" in creature
    return has_a_nature + ("attacks" in creature) + casts + len(creature["powers"])


def _nature(creature: Json) -> str:
    found = [creature["type"]] if creature.get("type") else []
    found += [f"Initiative {signed(creature['initiative'])}"] if "initiative" in creature else []
    found += [Trait(each).label.title() for each in creature.get("traits", ())]
    found += [f"{verb} {listing(creature[key])}" for key, verb in _LISTS.items() if creature.get(key)]
    if conditions := creature.get("condition_immune"):
        found.append(f"cannot be {listing(conditions, 'or')}".replace("exhaustion", "exhausted"))
    return capitalised(" · ".join(found))


def _attacks(creature: Json) -> str:
    made = [
        f"{each['number']} × {each['name']} {signed(each['bonus'])} ({each['dice']})".removeprefix("1 × ")
        for each in creature.get("attacks", ())
    ]
    return f"Attacks: {', '.join(made)}" if made else ""


def _spells(creature: Json) -> str:
    innate = creature.get("innate", {})
    names = [
        *creature.get("spells", ()),
        *(f"{name} ({f'{uses}/day' if uses else 'at will'})" for name, uses in innate.items()),
    ]
    dc = f", DC {creature['spell_dc']}" if "spell_dc" in creature else ""
    slots = f", slots {'/'.join(map(str, creature['slots']))}" if "slots" in creature else ""
    return f"Spells{dc}{slots}: {', '.join(names)}" if names else ""


def in_full(creature: Json) -> str:
    creature = checked(creature)
    made = CreatureEntry.model_validate(creature | {"count": 1}).group().creature
    stealth = "" if creature["stealth"] is None else f", Stealth {signed(creature['stealth'])}"
    lines = [
        f"{creature['name']}, CR {creature['cr']}",
        in_brief(creature),
        f"{made.hit_points} hp, AC {made.armour_class}{' (assumed)' if made.assumed else ''}",
        f"Dexterity {signed(creature['dexterity'])}{stealth}",
        f"Perception {signed(creature['perception'])}, passive {creature['passive_perception']}",
        *filter(None, (_nature(creature), _attacks(creature), _spells(creature))),
        *(power.name for power in made.powers),
    ]
    return "\n".join(lines)
