"""Obsidian's Fantasy Statblocks: YAML in a `statblock` fence, in a note's front matter, or by itself."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from battlemap.files.creatures.features import as_actions, read_features
from battlemap.files.creatures.figures.actions import actions_in
from battlemap.files.creatures.figures.phrases import without_markup
from battlemap.files.creatures.figures.spellcasting import Casting
from battlemap.files.creatures.figures.values import label_of, shown
from battlemap.files.creatures.markup.plain_yaml import documents
from battlemap.files.creatures.reading import Reading
from battlemap.files.creatures.statblock import StatBlock
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fold
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.vocabulary import Save

NAME = "Fantasy Statblocks"
_FENCE = re.compile(r"^[> ]*+(```|~~~)[`~]*+ ?(?i:statblock) *+\n((?:(?![> ]*+\1).*+\n?)*+)", re.MULTILINE)
_FRONT = re.compile(r"\s*+---[ \t]*+\n((?:(?!---).*+\n)*+)---")
_FIGURES = re.compile(r"^(?:stats|hp|monster|extends):", re.MULTILINE)
_CR = re.compile(r"^(?:cr|challenge(?:_rating)?):", re.MULTILINE)
_NAME = re.compile(r"^name: *(.*)", re.MULTILINE | re.IGNORECASE)
# The plugin takes the links out before it reads the YAML, in which their brackets would be lists.
_LINK = re.compile(r"!?\[\[(?!['\"])([^\[\]\n]{1,300}+)\]\]|\[([^\[\]\n]{0,200}+)\]\([^()\n]{0,300}+\)")
_KEY = re.compile(r"^(?=[^\s#-][^:\n]*+:)", re.MULTILINE)
# The Dice Roller plugin's marks, which stand before the figure itself or hold it as their text.
_ROLLER = re.compile(r"`?dice: ?[\dd +-]{1,40}(?:\|(?:text\(([^()]{0,40})\)|\w{1,20})){0,8}`?")
_MOST_KEYS = 200
# People who write the YAML by hand also use these keys.
_SAME_AS = {"armor_class": "ac", "hit_points": "hp", "challenge": "cr", "challenge_rating": "cr"}
_SAME_AS |= {"saving_throws": "saves", "skills": "skillsaves", "initiative": "modifier"}
_SAME_AS |= {key: f"damage_{key}" for key in ("resistances", "immunities", "vulnerabilities")}
_IMMUNITIES = ("damage_resistances", "damage_immunities", "damage_vulnerabilities", "condition_immunities")
_FEATURES = ("traits", "actions", "bonus_actions", "reactions")


def read_notes(text: str, unnamed: str = "") -> Reading | None:
    """Read the stat blocks in a Markdown note, or return None if it has none."""
    reading = _read_all(((f"Line {line}", source) for line, source in _sources(text)), unnamed)
    return reading if reading.found or reading.bad else None


def read_bare(text: str, unnamed: str) -> Reading:
    """Read text that is one block's YAML, with no fence."""
    return _read_all([("Line 1", text)], unnamed)


def read_front_matter(text: str, unnamed: str) -> Reading | None:
    """Read a wiki's page that has its figures in the front matter and its actions below, or return None."""
    if not (front := _FRONT.match(text)) or not _CR.search(front[1]):
        return None
    record, _ = _parsed(front[1])
    if not isinstance(record, dict):
        return None
    actions = [list(each) for each in actions_in(without_markup(text[front.end() :]))]
    return _read_all([("Line 1", {"actions": actions} | record)], unnamed)


def read_records(records: list[Any], unnamed: str) -> Reading:
    return _read_all(((f"Creature {number}", each) for number, each in enumerate(records, 1)), unnamed)


def _read_all(blocks: Iterable[tuple[str, Any]], unnamed: str) -> Reading:
    """Read blocks, each given as its place and its YAML or its keys. One may build on an earlier one."""
    reading, known = Reading(NAME), dict[str, Json]()
    for place, source in blocks:
        name = source.get("name") if isinstance(source, dict) else (n := _NAME.search(str(source))) and n[1]
        with reading.row(place, name) as add:
            parsed, remarks = _parsed(source) if isinstance(source, str) else (source, [])
            if not isinstance(parsed, dict):
                raise BadInput("should hold lines such as `name: Goblin`")
            record = {
                _SAME_AS.get(key := typed.lower().replace(" ", "_"), key): value
                for typed, value in parsed.items()
            }
            if not record.get("name") and not _model_of(record):
                record["name"] = unnamed
                remarks.append(f'it is called "{shown(unnamed)}" after its file, as it has no name')
            record = known[fold(str(record.get("name")))] = _with_models(record, known)
            block = read(record)
            block.assumed += remarks
            add(block)
    return reading


def _sources(text: str) -> Iterator[tuple[int, str]]:
    """Yield the line number and the YAML of each stat block in a note."""
    line, at = 1, 0
    for fence in _FENCE.finditer(text):
        line, at = line + text.count("\n", at, fence.start()), fence.end(1)
        quoted = fence[0].lstrip().startswith(">")
        yield line, re.sub(r"^ *(?:> ?)+", "", fence[2], flags=re.MULTILINE) if quoted else fence[2]
    if (front := _FRONT.match(text)) and _FIGURES.search(front[1]):
        marked = re.search(r"^statblock: *['\"]?(\w+)", front[1], re.MULTILINE)
        # Notes keep a few figures there for searching, beside a block that has them all.
        if marked[1] not in ("inline", "false") if marked else not at and "\nstats:" in f"\n{front[1]}":
            yield 1, front[1]


def without_links(source: str) -> str:
    """Return YAML with the words of each link in its place."""

    def words(link: re.Match[str]) -> str:
        return re.sub(r"[:#\"'\\]", " ", (link[1] or link[2] or "").rpartition("|")[2].rpartition("/")[2])

    return _LINK.sub(words, source)


def _parsed(source: str) -> tuple[Any, list[str]]:
    """Return a block's keys, and a remark on each that is left out because its YAML is broken."""
    source, remarks = without_links(source), []
    try:
        record = next(documents(source), None)
    except BadInput:
        record = {}
        for part in _KEY.split(source, _MOST_KEYS):
            try:
                record |= found if isinstance(found := next(documents(part), None), dict) else {}
            except BadInput as error:
                if (key := shown(part.partition(":")[0]).strip("\"'")) in ("name", "cr"):
                    raise
                remarks.append(f'"{key}" {str(error).partition(":")[0]}, so it is left out')
    return record, remarks


def _model_of(record: Json) -> object:
    model = record.get("monster") or record.get("creature") or record.get("extends")
    return model[0] if isinstance(model, list) else model


def _with_models(record: Json, known: dict[str, Json]) -> Json:
    """Return a record with the keys of the earlier block that it builds on, if there is one."""
    if not (model := _model_of(record)) or not (earlier := known.get(fold(str(model)))):
        return record
    own = {key: value for key, value in record.items() if key not in ("monster", "creature", "extends")}
    for key in _FEATURES:
        own[key], own[f"{key}+"] = list(map(list, _features(record, key, _features(earlier, key)))), None
        own[f"{key}-"] = [*_listed(earlier.get(f"{key}-")), *_listed(record.get(f"{key}-"))]
    return earlier | own


def recognises(record: Json) -> bool:
    """Whether a JSON record has the plugin's keys, as its exports do."""
    return isinstance(record.get("stats"), list)


def _listed(value: Any) -> list[Any]:
    return value[:_MOST_KEYS] if isinstance(value, list) else [value] if value else []


def _entry(entry: Any) -> tuple[str, str]:
    """Return the name and the text of an action or a bonus, which is a table, a pair or plain text."""
    if isinstance(entry, dict):
        named = "name" in entry or "desc" in entry
        entry = (
            [entry.get("name"), entry.get("desc", entry.get("description"))]
            if named
            else list(next(iter(entry.items()), ()))
        )
    name, *words = entry if isinstance(entry, list) and entry else ("", entry)
    text = ", ".join(str(each) for each in words if each is not None)
    text = _ROLLER.sub(lambda roll: roll[1] or "", text) if "dice:" in text else text
    return without_markup(str(name or "")), without_markup(text)


def _removed(record: Json, key: str) -> set[str]:
    return {label_of(name or text) for name, text in map(_entry, _listed(record.get(f"{key}-")))}


def _features(record: Json, key: str, inherited: Iterable[tuple[str, str]] = ()) -> list[tuple[str, str]]:
    """Return traits or actions as the plugin shows them: each replaces an inherited one of the same name."""
    own = [_entry(each) for more in ("", "+") for each in _listed(record.get(key + more))]
    replaced = _removed(record, key) | {label_of(name) for name, _ in own}
    return [each for each in inherited if label_of(each[0]) not in replaced] + own


def _read_features(block: StatBlock, record: Json) -> None:
    """Read its traits, actions and spells, with those of any creature of the bestiary that it builds on."""
    inherited = {"traits": [(each, "") for each in block.traits], "actions": as_actions(block.attacks)}
    traits, *actions = (_features(record, key, inherited.get(key, ())) for key in _FEATURES)
    block.traits = []
    if lines := [": ".join(filter(None, _entry(each))) for each in _listed(record.get("spells"))]:
        block.casting = Casting()
        traits.append(("Spellcasting", "\n".join(lines)))
    read_features(block, traits, *actions)


def _bonuses(listed: Any) -> Any:
    """Turn each bonus that has a `name` and a `desc` into the shape `stealth: 4`."""
    if not isinstance(listed, list):
        return listed
    return [dict([_entry(each)]) if isinstance(each, dict) and "name" in each else each for each in listed]


def _begun(record: Json) -> StatBlock:
    """Return the block of the creature that a record builds on, or else an empty one."""
    if not (model := _model_of(record)):
        return StatBlock("", None)
    try:
        block = StatBlock.copy_of(model)
    except BadInput:
        if "cr" not in record:
            raise
        return StatBlock(model, None, assumed=[f'"{shown(model)}", which it builds on, is not known'])
    removed = _removed(record, "actions")
    block.powers = [each for each in block.powers if label_of(each.get("name")) not in removed]
    if removed and block.range:
        block.assumed.append(f"it keeps its range of {block.range}, whichever action is taken away")
    return block


def read(record: Json) -> StatBlock:
    block, stats = _begun(record), record.get("stats", record)
    for key in ("name", "cr", "size"):
        if record.get(key) not in (None, ""):
            setattr(block, key, record[key])
    if isinstance(stats, dict):
        scores = {key.lower(): score for key, score in stats.items()}
        stats = [scores.get(save[:3], scores.get(save)) for save in Save]
    block.read_scores(dict(zip(Save, stats if isinstance(stats, list) else (), strict=False)).get)
    hp = record.get("hp") or record.get("hit_dice")
    block.read_defences(hp, record.get("ac"), _bonuses(record.get("saves")))
    block.read_immunities(*map(record.get, _IMMUNITIES))
    block.read_type(record.get("type"))
    block.read_initiative(record.get("modifier"))
    block.read_skills(_bonuses(record.get("skillsaves")))
    block.read_speeds(record.get("speed"))
    block.read_senses(record.get("senses"))
    _read_features(block, record)
    return block
