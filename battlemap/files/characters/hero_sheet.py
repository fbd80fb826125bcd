"""From a character's figures to the keys of a hero's sheet, and a sentence on what was left out."""

import re
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from battlemap.files.characters.figures import ClassLevels, Figures, ListedSpell
from battlemap.files.creatures.figures.values import ordinary, shown
from battlemap.files.library import library
from battlemap.rules.core.characters import Character
from battlemap.rules.core.characters.sheets import MOST_LEVELS, Sheet
from battlemap.rules.core.errors import BadInput, within
from battlemap.rules.core.names import counted, fold, listing
from battlemap.rules.core.schema import adapter_for, validate
from battlemap.rules.grid.definitions.spellbook import MOST_KNOWN
from battlemap.rules.grid.heroes.classes import class_features, class_names, slots_of, usual_damage

_PREPARING = ("artificer", "cleric", "druid", "paladin", "wizard")
_CASTING = {"artificer": "artificer", "eldritch-knight": "third", "arcane-trickster": "third"}
_SHARE = {"full": 1, "half": 2, "artificer": 2, "third": 3}
# The SRD drops the wizard from a spell's name, and these two it renames.
_RENAMED = {"bigby's-hand": "arcane-hand", "mordenkainen's-sword": "arcane-sword"}
_MOST_NAMED = 4


@dataclass(frozen=True)
class Imported:
    name: str
    # Blank if the file does not say.
    player: str
    character_class: str
    level: int
    # The other keys of a hero that the file gives. Their class proposes the rest.
    sheet: dict[str, Any]
    # One sentence, or blank if nothing was left out.
    left_out: str


def imported(figures: Figures) -> Imported:
    """Return the hero that these figures make. Raises `BadInput` if a sheet cannot hold them."""
    name, classes = _tidy(figures.name), [each for each in figures.classes if each.levels > 0]
    if not classes:
        raise BadInput(f"{shown(name)} has no class yet")
    level = sum(each.levels for each in classes)
    if level > MOST_LEVELS:
        raise BadInput(f"{shown(name)} is level {level}, and levels go from 1 to {MOST_LEVELS}")
    known = class_names(library)
    unknown = [each for each in classes if fold(each.name) not in known]
    main = max([each for each in classes if each not in unknown] or classes, key=lambda each: each.levels)
    sheet: dict[str, Any] = {
        "charisma": figures.modifiers.get("cha"),
        "strength": figures.modifiers.get("str"),
        **{key: getattr(figures, key) for key in ("hp", "ac", "speed", "initiative", "spell_dc")},
        "stealthy": figures.stealthy,
        "slots": _slots(classes, figures.typed_slots),
    }
    left_out = [
        f"the features of the class {shown(each.name)}, which Battlemap does not know" for each in unknown
    ]
    if any(not each.cantrip for each in figures.spells):
        sheet["spells"], unused = _spells(figures.spells, classes)
        left_out += unused
    if len(classes) > 1:
        gained = (class_features(each.name, each.levels, library) for each in classes)
        sheet["features"] = list(dict.fromkeys(feature for features in gained for feature in features))
    sheet = {key: value for key, value in sheet.items() if value is not None}
    if main in unknown:
        sheet = _with_no_class(level) | sheet
    class_name = known.get(fold(main.name), _tidy(main.name))
    player = _tidy(figures.player)
    with within(shown(name)):
        validate(adapter_for(Sheet), sheet | {"name": name, "player": player, "class": class_name})
    left_out += list(dict.fromkeys(figures.unread))[:_MOST_NAMED]
    sentence = f"Left out of {name}: {'; '.join(left_out)}." if left_out else ""
    return Imported(name, player, class_name, level, sheet, sentence)


def _tidy(name: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", name).split())


def _with_no_class(level: int) -> dict[str, Any]:
    """Return the keys that a class would propose, as anybody has them."""
    usual = {key: getattr(Character, key) for key in ("charisma", "strength", "initiative", "speed", "range")}
    return usual | {"spell_dc": Character.spell_dc, "spells": [], "hp": 0, "damage": usual_damage(level)}


def _casting(levels: ClassLevels) -> str:
    usual = library("classes").get(fold(levels.name), {}).get("casting", "")
    return (
        levels.casting or usual or _CASTING.get(fold(levels.name)) or _CASTING.get(fold(levels.subclass), "")
    )


def _slots(classes: list[ClassLevels], typed: dict[int, int]) -> list[int]:
    """Return the slots of all their classes together, by the SRD's rule for multiclassing."""
    casters = [(each.levels, way) for each in classes if (way := _casting(each)) in _SHARE]
    level = 0
    for levels, way in casters:
        # A class that casts alone has a table of its own, which comes to rounding up.
        up = way == "artificer" or (len(casters) == 1 and levels >= _SHARE[way])
        level += (levels + up * (_SHARE[way] - 1)) // _SHARE[way]
    shared = dict(enumerate(slots_of("full", level), 1)) | typed
    pact = sum(each.levels for each in classes if _casting(each) == "pact")
    both = [shared.get(each, 0) for each in range(1, 10)], slots_of("pact", pact) if pact else ()
    slots = [sum(pair) for pair in zip_longest(*both, fillvalue=0)]
    while slots and not slots[-1]:
        slots.pop()
    return slots


def _spells(listed: list[ListedSpell], classes: list[ClassLevels]) -> tuple[list[str], list[str]]:
    """Return the library's names of the spells that they can cast, and phrases for the others."""
    names = {fold(each.name) for each in classes}
    # Some tables never tick what is prepared, and most classes have no need to.
    ticked = any(each.prepared and each.takes_slot and not each.cantrip for each in listed)
    kept: dict[str, None] = {}
    unknown, unprepared, slotless, cantrips = (dict[str, None]() for _ in range(4))
    for spell in listed:
        givers = {fold(spell.source)} & names or names
        if not (name := _in_library(spell)):
            (cantrips if spell.cantrip else unknown)[shown(spell.name)] = None
        elif not spell.takes_slot and not spell.cantrip:
            slotless[name] = None
        elif ticked and spell.prepared is False and not spell.cantrip and not givers.isdisjoint(_PREPARING):
            unprepared[name] = None
        else:
            kept[name] = None
    useless = [*_some([*unknown]), *[counted(len(cantrips), "cantrip")] * bool(cantrips)]
    groups = {
        "of no use in a battle": useless,
        "not prepared": _some([each for each in unprepared if each not in kept]),
        "cast without a slot": _some([each for each in slotless if each not in kept]),
    }
    return [*kept][:MOST_KNOWN], [f"{listing(group)} ({why})" for why, group in groups.items() if group]


def _some(names: list[str]) -> list[str]:
    if len(names) <= _MOST_NAMED + 1:
        return names
    return [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} other spells"]


def _in_library(spell: ListedSpell) -> str:
    """Return the library's name for a spell, or "" if it has none."""
    whole = fold(ordinary(spell.name[:120]))
    # Tools add such remarks as "(Legacy)".
    bare = whole.partition("(")[0].strip("-* ")
    for key in (whole, bare, _RENAMED.get(bare, ""), re.sub(r"^\w+'s-", "", bare), fold(spell.identifier)):
        if (entry := library("spells").get(key)) and "feature" not in entry:
            return str(entry["name"])
    return ""
