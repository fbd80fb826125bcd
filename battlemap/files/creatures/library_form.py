"""A creature as the library keeps it."""

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.schema import adapter_for, validate
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.vocabulary import Save
from battlemap.rules.grid.scenario.creature_specs import CreatureEntry

_SAVES = tuple(save.value for save in Save)
OF_SPELLS = ("spell_dc", "slots", "spells", "innate")
# Most creatures have few of these, and the bestiary is read at start-up.
ONLY_IF_ANY = ("type", "vulnerable", "condition_immune", "traits", "attacks", *OF_SPELLS)


def checked(creature: Json) -> Json:
    """Validate a creature, and return it as the library keeps it, with every figure filled in."""
    if "cr" not in creature:
        raise BadInput("cr: is missing")
    try:
        entry = validate(adapter_for(CreatureEntry), creature | {"count": 1})
    except UnicodeEncodeError:
        raise BadInput("holds half of a character, which is not text") from None
    figures = entry.model_dump(mode="json", exclude={"count", "mount", "powers"})
    if entry.initiative in (None, entry.dexterity):
        del figures["initiative"]
    for key in ONLY_IF_ANY:
        if not figures[key]:
            del figures[key]
    saves = entry.all_saves
    figures["saves"] = dict(zip(_SAVES, saves, strict=True)) if saves else None
    # Powers stay in the form in which they were written, which is the short one where that will do.
    figures["powers"] = list(CreatureEntry.tidy(creature)["powers"]) if entry.powers else []
    if entry.passive_perception is None:
        figures["passive_perception"] = 10 + entry.perception
    return figures
