"""The `_mod` of a copy or a template: changes to a monster's record, each in one of several modes."""

import re
from collections.abc import Callable
from math import floor
from typing import Any

from battlemap.files.creatures.figures.phrases import SHORT_ABILITIES
from battlemap.files.creatures.figures.sums import total_of
from battlemap.files.creatures.figures.values import shown
from battlemap.files.creatures.five_e_tools.entries import (
    MOST_TEXT,
    feature_of,
    lists_of_spells,
    without_tags,
)
from battlemap.files.creatures.five_e_tools.monster import FEATURES, Monster
from battlemap.files.creatures.stored import Stored
from battlemap.rules.core.errors import BadInput

# A change to anything else bears on no figure that is read.
_READ = {*FEATURES, *SHORT_ABILITIES, "size", "cr", "hp", "ac", "speed", "initiative", "save", "skill"}
_READ |= {"passive", "resist", "immune", "vulnerable", "conditionImmune", "type", "_", "*"}
_NO_BEARING = ("addSenses", "scalarMultXp")
_SKILLS = {"stealth": "dex", "perception": "wis"}
_SIZES = list("FDTSMLHGC")
_MOST = 50
# Words, single characters and a few choices. A pattern that repeats could take for ever to match.
_PLAIN_PATTERN = re.compile(r"(?:\\[^1-9]|\[[\w ]+\]|\{(?![\d,])|[^\\*+{\[]){1,200}")
# As tags, and as the bestiary's creature has them.
_DC = re.compile(r"(?:(?<=\{@dc )|(?<=^DC ))\d{1,3}")
_TO_HIT = re.compile(r"(?:(?<=\{@hit )|(?<=^Melee Attack: ))[+-]?\d{1,3}")


def change(monster: Monster, changes: Stored) -> None:
    """Make each change that bears on a figure, and remark on any that cannot be made."""
    for key, listed in changes.values.items():
        for each in _as_list(listed) if key in _READ else ():
            mode = Stored(each if isinstance(each, dict) else {"mode": each}, monster.remarks)
            name = mode.text("mode")
            if name in _NO_BEARING:
                continue
            with monster.block.figure():
                if name not in _MODES:
                    raise BadInput(f'the change "{shown(name or each)}" to "{key}" is not known')
                for target in FEATURES if key == "*" and name != "setProp" else [key]:
                    _MODES[name](monster, target, mode)


def _as_list(value: object) -> list[Any]:
    return value[:_MOST] if isinstance(value, list) else [] if value is None else [value]


def _items(key: str, mode: Stored) -> list[Any]:
    items = _as_list(mode.get("items"))
    if key not in FEATURES:
        return items
    return list(map(feature_of, Stored({key: items}, mode.remarks).tables(key)))


def _insert(monster: Monster, key: str, mode: Stored) -> None:
    listed = _as_list(monster.get(key))
    index = 0 if mode.get("mode") == "prependArr" else mode.number("index")
    index = len(listed) if index in (None, -1) else index
    monster.values[key] = listed[:index] + _items(key, mode) + listed[index:]


def _places(monster: Monster, key: str, wanted: object) -> list[int]:
    """Return where in a list the entry with a name, a matching name or an index is."""
    listed = _as_list(monster.get(key))
    names = [each.get("name") if isinstance(each, dict) else each for each in listed]
    if monster.block.model and key in FEATURES and isinstance(wanted, str) and wanted not in names:
        bare = re.split(r" [({]", wanted)[0]
        return [at for at, each in enumerate(listed) if bare in (names[at], *_aliases(each))]
    if not isinstance(wanted, dict):
        return [names.index(wanted)] if wanted in names else []
    how = Stored(wanted, monster.remarks)
    if "regex" in how:
        pattern = _pattern(how, "regex")
        return [at for at, name in enumerate(names) if pattern.search(str(name)[:200])][:1]
    # The bestiary's actions are not in the book's order.
    known = not (monster.block.model and key in FEATURES)
    return [at for at in range(len(listed)) if at == how.number("index") and known]


def _aliases(action: object) -> tuple[str, ...]:
    aliases = action.get("aliases") if isinstance(action, dict) else None
    return aliases if isinstance(aliases, tuple) else ()


def _replace(monster: Monster, key: str, mode: Stored) -> None:
    """Take entries out of a list, and put any `items` in their place."""
    removes = mode.get("mode") == "removeArr"
    for wanted in _as_list(mode.get("names") or mode.get("items")) if removes else [mode.get("replace")]:
        places, listed = _places(monster, key, wanted), _as_list(monster.get(key))
        kept, at = [each for n, each in enumerate(listed) if n not in places], min(places, default=_MOST)
        monster.values[key] = kept[:at] + ([] if removes else _items(key, mode)) + kept[at:]
        # The bestiary has only those traits that a battle uses.
        is_complete = key in ("action", "bonus") or not (monster.block.model and key in FEATURES)
        if (
            not places
            and listed
            and is_complete
            and mode.get("mode") != "replaceOrAppendArr"
            and not mode.get("force")
        ):
            monster.remarks.append(f'"{shown(wanted)}" was not found to be taken out, so the rest are kept')


def _rename(monster: Monster, key: str, mode: Stored) -> None:
    listed = _as_list(monster.get(key))
    for each in Stored({key: _as_list(mode.get("renames"))}, mode.remarks).tables(key):
        for at in _places(monster, key, each.text("rename")):
            if isinstance(listed[at], dict):
                listed[at] = listed[at] | {"name": each.text("with")}
    monster.values[key] = listed


def _pattern(mode: Stored, key: str) -> re.Pattern[str]:
    text = mode.text(key)
    choices = len(re.findall(r"(?<!\\)[(?]", text))
    if _PLAIN_PATTERN.fullmatch(text) and choices <= 3 and (not choices or text.count("|") <= 6):
        try:
            return re.compile(text, re.IGNORECASE if "i" in mode.text("flags") else 0)
        except re.error:
            pass
    raise BadInput(f'the change to the words "{shown(text)}" cannot be made')


def _reword(monster: Monster, key: str, mode: Stored) -> None:
    """Replace words in each action's name or text, or in a list of words."""
    pattern, new = _pattern(mode, "replace"), mode.text("with")[:500]

    def replacement(found: re.Match[str]) -> str:
        groups = {str(number): text or "" for number, text in enumerate(found.groups(), 1)} | {"&": found[0]}
        return re.sub(r"\$([1-9&])", lambda group: groups.get(group[1], group[0]), new)

    def reworded(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        parts = [value] if mode.get("tagInsensitive") else re.split(r"(\{@[^{}]*\})", value)
        parts[::2] = [pattern.sub(replacement, each, _MOST) for each in parts[::2]]
        return "".join(parts)[:MOST_TEXT]

    names = mode.get("mode") == "replaceName" or "name" in mode.texts("props")
    text = mode.get("mode") != "replaceName" and "entries" in (mode.texts("props") or ["entries"])
    fields = {"name": names, "entry": text, "type": text}
    _change_each(
        monster, key, lambda field, value: reworded(value) if fields.get(field, not field) else value
    )


def _add_to_rolls(monster: Monster, key: str, mode: Stored) -> None:
    """Add to each DC, or to each bonus to hit."""
    more, figure = mode.number("scalar") or 0, _DC if mode.get("mode") == "scalarAddDc" else _TO_HIT

    def raised(field: str, value: Any) -> Any:
        if field == "dc" and figure is _DC and type(value) is int:
            return value + more
        return figure.sub(lambda old: str(int(old[0]) + more), value) if isinstance(value, str) else value

    _change_each(monster, key, raised)


def _change_spells(monster: Monster, _: str, mode: Stored) -> None:
    """Add spells to its first Spellcasting, or take some out, with any that replace them."""
    first, *others = monster.tables("spellcasting") or [Stored({"name": "Spellcasting"})]
    text = first.text("entry")
    if mode.get("mode") == "addSpells":
        text += f"\n{lists_of_spells(mode)}"
    else:
        lists = [each for key in ("spells", "daily") for each in mode.table(key).values.values()]
        for each in [spell for listed in (*lists[:_MOST], mode.get("will")) for spell in _as_list(listed)]:
            old, new = (each.get("replace"), each.get("with")) if isinstance(each, dict) else (each, None)
            # The bestiary's spells have no tags.
            old = str(old) if str(old) in text else without_tags(str(old)[:200]).lower()
            text = text.replace(old, ", ".join(map(str, _as_list(new))), 1)[:MOST_TEXT]
    monster.values["spellcasting"] = [
        first.values | {"entry": text[:MOST_TEXT]},
        *(each.values for each in others),
    ]


def _change_each(monster: Monster, key: str, changed: Callable[[str, Any], Any]) -> None:
    """Change each value in a list's entries. `changed` is given its key, if it has one, and the value."""

    def walk(field: str, value: Any) -> Any:
        return {k: walk(k, v) for k, v in value.items()} if isinstance(value, dict) else changed(field, value)

    if isinstance(listed := monster.get(key), list):
        monster.values[key] = [walk("", each) for each in listed]


def _set(monster: Monster, key: str, mode: Stored) -> None:
    """Set the value at a path, to one that is given or to what a formula comes to."""
    path = [part for part in (key, *mode.text("prop").split(".")[:5]) if part not in ("", "*", "_")]
    value = mode.get("value")
    if mode.get("mode") == "calculateProp":
        if (total := total_of(monster.filled(mode.text("formula")[:200]))) is None:
            raise BadInput(f'the formula "{shown(mode.get("formula"))}" cannot be worked out')
        value = floor(total)
    monster.values = _with(monster.values, path, value) if path else monster.values


def _with(holder: object, path: list[str], value: object) -> Any:
    """Return a copy of a table or a list, with a value at a path inside it."""
    if not path:
        return value
    if isinstance(holder, list) and path[0] in (places := list(map(str, range(min(len(holder), _MOST))))):
        at = places.index(path[0])
        return [*holder[:at], _with(holder[at], path[1:], value), *holder[at + 1 :]]
    table = holder if isinstance(holder, dict) else {}
    return table | {path[0]: _with(table.get(path[0]), path[1:], value)}


def _scale(monster: Monster, key: str, mode: Stored) -> None:
    """Add to one or all of a table's figures, or multiply them."""
    if (scalar := total_of(str(mode.get("scalar")))) is None:
        raise BadInput(f'the change to "{key}" by "{shown(mode.get("scalar"))}" cannot be made')
    prop, value = mode.text("prop"), monster.values if key == "_" else monster.get(key)

    def scaled(name: str, old: Any) -> Any:
        if isinstance(old, dict):
            return old | {inner: scaled(name, old[inner]) for inner in ("ac", "number") if inner in old}
        if prop not in (name, "*") or (number := total_of(str(old))) is None:
            return old
        return floor(number + scalar if mode.get("mode") == "scalarAddProp" else number * scalar)

    if isinstance(value, dict):
        table = {name: scaled(name, old) for name, old in value.items()}
        monster.values |= table if key == "_" else {key: table}
    elif isinstance(value, list):
        monster.values[key] = [scaled(prop, old) for old in value]


def _train(monster: Monster, _: str, mode: Stored) -> None:
    """Make it proficient in some or all of the saves or the skills, unless it is better already."""
    key, abilities = ("skill", _SKILLS) if "skills" in mode else ("save", {a: a for a in SHORT_ABILITIES})
    bonuses = Stored(dict(monster.table(key).values), monster.remarks)
    for name, ability in abilities.items():
        if level := mode.number(f"{key}s") if "All" in mode.text("mode") else mode.number(f"{key}s", name):
            total, old = level * monster.proficiency + monster.modifier(ability), bonuses.number(name)
            bonuses.values[name] = total if old is None else max(old, total)
    monster.values[key] = bonuses.values


def _limit_size(monster: Monster, _: str, mode: Stored) -> None:
    if (most := mode.text("max")) not in _SIZES:
        raise BadInput(f'the greatest size "{shown(most)}" is not known')
    allowed = _SIZES[: _SIZES.index(most) + 1]
    monster.values["size"] = [each for each in monster.texts("size") if each in allowed] or [most]


def _remove(monster: Monster, key: str, _: Stored) -> None:
    monster.values[key] = None


_MODES: dict[str, Callable[[Monster, str, Stored], None]] = {
    **dict.fromkeys(("appendArr", "prependArr", "insertArr", "appendIfNotExistsArr"), _insert),
    **dict.fromkeys(("replaceArr", "replaceOrAppendArr", "removeArr"), _replace),
    **dict.fromkeys(("replaceTxt", "replaceName"), _reword),
    **dict.fromkeys(("setProp", "calculateProp"), _set),
    **dict.fromkeys(("scalarAddProp", "scalarMultProp"), _scale),
    **dict.fromkeys(("addSaves", "addAllSaves", "addSkills", "addAllSkills"), _train),
    "renameArr": _rename,
    **dict.fromkeys(("scalarAddDc", "scalarAddHit"), _add_to_rolls),
    **dict.fromkeys(("addSpells", "replaceSpells", "removeSpells"), _change_spells),
    "maxSize": _limit_size,
    "remove": _remove,
}
