"""A monster that is a `_copy` of another, which is in the same file or in the bestiary."""

from typing import Any

from battlemap.files.creatures.features import as_actions
from battlemap.files.creatures.figures.spellcasting import Casting
from battlemap.files.creatures.figures.values import shown
from battlemap.files.creatures.five_e_tools.changes import change
from battlemap.files.creatures.five_e_tools.entries import feature_of
from battlemap.files.creatures.five_e_tools.monster import FEATURES, Monster
from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.creatures.stored import Stored
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fold
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.creature_words import Trait

_MOST_COPIES, _MOST_TEMPLATES, _MOST_ACTIONS = 10, 5, 50
# The bestiary keeps a range and not the attack's name, which can be told by it.
_WEAPONS = {
    60: ("Dagger", "Dart", "Handaxe", "Light Hammer", "Spear", "Trident"),
    120: ("Hand Crossbow", "Javelin", "Sling"),
    320: ("Light Crossbow", "Shortbow"),
    400: ("Heavy Crossbow",),
    600: ("Longbow",),
}


class _Originals:
    """The monsters or the templates of a file, by name and source."""

    def __init__(self, records: object) -> None:
        listed = [each for each in records if type(each) is dict] if isinstance(records, list) else []
        self._known = {self._key(each): each for each in reversed(listed)}

    @staticmethod
    def _key(record: Json) -> tuple[str, str]:
        return fold(str(record.get("name"))), fold(str(record.get("source")))

    def find(self, reference: Stored) -> Json | None:
        return self._known.get(self._key(reference.values))


def with_originals(records: list[Any], templates: object = None) -> list[Any]:
    """Return a file's records, with each copy given the means to find what it is a copy of."""
    if not any(type(each) is dict and "_copy" in each for each in records):
        return records
    originals = {"_monsters": _Originals(records), "_templates": _Originals(templates)}
    return [each | originals if type(each) is dict and "_copy" in each else each for each in records]


def resolved(record: Json) -> Monster:
    """Return a monster with all that it takes from the one that it copies, changed as it says."""
    monsters, templates = (
        given if isinstance(given := record.get(key), _Originals) else _Originals(None)
        for key in ("_monsters", "_templates")
    )
    line = [record]
    while (original := monsters.find(Stored(line[-1]).table("_copy"))) and line[-1].get("_copy"):
        if len(line) > _MOST_COPIES or any(each.get("_copy") is original.get("_copy") for each in line):
            break
        line.append(original)
    monster = _from_the_bestiary(line)
    for each in reversed(line):
        own = Stored(each, monster.remarks)
        applied = _templates(own.table("_copy"), templates)
        for given in (*(template.table("_root") for template in applied), own):
            monster.values |= given.values | {key: _features(given, key) for key in FEATURES if key in given}
        for changes in (own.table("_copy"), *applied):
            change(monster, changes.table("_mod"))
    return monster


def _features(record: Stored, key: str) -> list[Json]:
    return [feature_of(each) for each in record.tables(key)[:_MOST_ACTIONS]]


def _templates(copy: Stored, templates: _Originals) -> list[Stored]:
    """Return what each of a copy's templates applies. Earlier versions have one, which they call a trait."""
    applied = []
    for reference in filter(None, [*copy.tables("_templates"), copy.table("_trait")][:_MOST_TEMPLATES]):
        if (template := templates.find(reference)) and "_copy" not in template:
            applied.append(Stored(template, copy.remarks).table("apply"))
        else:
            copy.remarks.append(f'the template "{shown(reference.get("name"))}" is left out')
    return applied


def _from_the_bestiary(line: list[Json]) -> Monster:
    """Return what the first of a line of copies starts from: a creature of the bestiary, or nothing."""
    blank = Monster({}, StatBlock("", None))
    if not (copy := line[-1].get("_copy")):
        return blank
    try:
        block = StatBlock.copy_of(copy.get("name") if isinstance(copy, dict) else copy)
    except BadInput as error:
        if not all(any(each.get(key) for each in line) for key in ("cr", "hp", "ac")):
            raise
        blank.remarks.append(f"it {error}, so it has only its own figures")
        return blank
    model = block.model
    actions = [
        {"name": power["name"], "power": {"type": "fire"} | power if "damage" in power else power}
        | {"aliases": ("Breath Weapons",) if "Breath" in power["name"] else ()}
        for power in block.powers
    ]
    actions += [{"name": name, "entry": text} for name, text in as_actions(block.attacks)]
    if reach := model["range"]:
        aliases = (*_WEAPONS.get(reach, ()), "Rock")
        actions.append({"name": "", "entry": f"Ranged Attack: range {reach} ft.", "aliases": aliases})
    trained = model["perception"] > (model["saves"] or {}).get("wisdom", 0)
    values = {
        "cr": model["cr"],
        "size": [model["size"][0].upper()],
        "hp": {"average": model["hp"]},
        "ac": [model["ac"]],
        "speed": {"fly" if model["flying"] else "walk": model["speed"]},
        "save": {save[:3]: bonus for save, bonus in (model["saves"] or {}).items()},
        "skill": {"stealth": model["stealth"], "perception": model["perception"] if trained else None},
        "passive": model["passive_perception"],
        "resist": model["resists"],
        "immune": model["immune"],
        "vulnerable": block.vulnerable,
        "conditionImmune": block.condition_immune,
        "trait": [{"name": Trait(each).label.title()} for each in block.traits],
        "action": actions,
        "spellcasting": [{"name": "Spellcasting", "entry": block.casting.in_words()}],
    }
    # A save that is no more than its ability's goes with a score that the copy changes.
    values["save"] = {
        ability: bonus
        for ability, bonus in values["save"].items()
        if not any(ability in each for each in line)
    }
    block.range, block.stealth, block.powers = None, None, []
    block.traits, block.casting = [], Casting()
    return Monster(values, block)
