"""What a class and a level propose for a hero's sheet. The classes themselves are in the library."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from battlemap.rules.core.characters import Character
from battlemap.rules.core.characters.sheets import Level, written_sheet
from battlemap.rules.core.errors import BadInput, within
from battlemap.rules.core.names import Word, fold, suggestion
from battlemap.rules.core.schema import Library, Name, Schema, adapter_for, validate
from battlemap.rules.grid.definitions.growth import Growth, grown

# The SRD's spell slots of a full caster, for each level in turn.
_SLOTS = (
    "2 3 42 43 432 433 4331 4332 43331 43332 433321 433321 4333211 4333211 43332111 43332111"
    " 433321111 433331111 433332111 433332211"
)
_OWN_FIGURES = ("icon", "initiative", "range")


class Post(Word):
    """A part of an army with which a hero may start. One whose class names none tries them in this order."""

    FRONT = "front"
    GATE = "gate"
    WALL = "wall"
    SHOOTERS = "shooters"
    BEHIND = "behind"
    HORSE = "horse"
    ANYWHERE = "anywhere"


class _Growth(Schema):
    """The keys of a class that change with a hero's level, and its lists."""

    ac: Growth = "0"
    damage: Growth = "0"
    speed: Growth = "30"
    # The level at which each is gained.
    features: dict[Name, Level] = Field(default_factory=dict)
    starts: tuple[Post, ...] = ()
    also: tuple[Name, ...] = ()


def _growth(entry: Mapping[str, Any]) -> _Growth:
    with within(f'the class "{entry["name"]}" in the library'):
        return validate(adapter_for(_Growth), {k: entry[k] for k in _Growth.model_fields if k in entry})


def class_names(library: Library) -> dict[str, str]:
    """Return the name of every class, and what each is also called, by its folded form."""
    classes = library("classes").values()
    others = (name for entry in classes if "also" in entry for name in _growth(entry).also)
    return {fold(name): name for name in (*others, *(entry["name"] for entry in classes))}


def _class(name: str, library: Library) -> Mapping[str, Any] | None:
    classes, key = library("classes"), fold(name)
    others = (each for each in classes.values() if "also" in each and key in map(fold, _growth(each).also))
    return classes.get(key) or next(others, None)


def posts_of(name: str, library: Library) -> tuple[Post, ...]:
    """Return where a class is of most use, and then where next."""
    return _growth(entry).starts if (entry := _class(name, library)) else ()


def class_features(name: str, level: int, library: Library) -> list[str]:
    """Return the names of the features that a class has by this level. An unknown class has none."""
    entry = _class(name, library)
    return [each for each, gained in _growth(entry).features.items() if gained <= level] if entry else []


def features_after(before: Character, hero: Character, library: Library) -> tuple[str, ...]:
    """Return a hero's features after an edit. A new class or level brings its own, in place of the old."""
    calling, was = (hero.character_class, hero.level), (before.character_class, before.level)
    if calling == was:
        return hero.features
    old = set(map(fold, class_features(*was, library)))
    return (*class_features(*calling, library), *(each for each in hero.features if each not in old))


def usual_damage(level: int) -> int:
    return 5 + 2 * level


def slots_of(casting: str, level: int) -> tuple[int, ...]:
    """Return the spell slots of a full, half or pact caster of this level."""
    level = min(level, 20)
    if casting == "pact":
        return (*[0] * (min(5, (level + 1) // 2) - 1), 1 + (level > 1) + (level > 10) + (level > 16))
    as_full = {"full": level, "half": (level + 1) // 2 if level > 1 else 0}.get(casting, 0)
    return tuple(map(int, _SLOTS.split()[as_full - 1])) if as_full else ()


def proposal(name: str, level: int, library: Library) -> dict[str, Any]:
    """Return the scenario keys of a typical hero of that class and level."""
    classes, spells = class_names(library), library("spells")
    if (entry := _class(name, library)) is None:
        raise BadInput(f'class: there is no class "{name[:80]}".{suggestion(name, classes)}')
    growth = _growth(entry)
    best, die = 3 + (level >= 4) + (level >= 8), entry["hit_die"]
    slots = slots_of(entry.get("casting", ""), level)
    known = [each for each in entry.get("spells", ()) if spells[fold(each)].get("level", 0) <= len(slots)]
    return {key: entry[key] for key in _OWN_FIGURES if key in entry} | {
        "class": classes[fold(name)],
        **{ability: best if ability in entry.get("best", ()) else 0 for ability in ("charisma", "strength")},
        "spell_dc": 8 + 2 + (level - 1) // 4 + best,
        "slots": slots,
        "spells": known,
        "hp": die + 2 + (level - 1) * (die // 2 + 3),
        "features": class_features(name, level, library),
        "speed": grown(growth.speed, level) or 30,
        "ac": grown(growth.ac, level),
        "damage": grown(growth.damage, level) or usual_damage(level),
    }


def regrown(
    sheet: Mapping[str, Any], was: tuple[str, int], now: tuple[str, int], library: Library
) -> dict[str, Any]:
    """Return the keys of a sheet that change with a new class or level. What was typed over stays."""

    def usual(name: str, level: int) -> dict[str, Any]:
        if _class(name, library):
            return proposal(name, level, library)
        return written_sheet(Character(id="", name="", damage=usual_damage(level)), {}, whole=True)

    def folded(value: Any) -> Any:
        return [fold(str(each)) for each in value] if isinstance(value, list | tuple) else value

    old, new, changes = usual(*was), usual(*now), dict[str, Any]()
    for key in (key for key in new if key not in ("id", "level") and was != now):
        if key not in sheet or folded(sheet[key]) == folded(old.get(key, "")):
            changes[key] = new[key]
        elif key in ("spells", "features") and isinstance(sheet[key], list | tuple):
            # A hero from before there were features has none, and gets them all.
            had, given = folded(sheet[key]), folded(old[key] if sheet[key] or key == "spells" else [])
            lost = set(given) - set(folded(new[key]))
            kept = [each for each in sheet[key] if fold(str(each)) not in lost]
            changes[key] = kept + [each for each in new[key] if fold(each) not in (*had, *given)]
    return {key: value for key, value in changes.items() if folded(value) != folded(sheet.get(key))}
