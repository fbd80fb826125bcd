"""Obsidian's Fantasy Statblocks: YAML in a `statblock` fence, or in a note's front matter."""

import re
from collections.abc import Iterator
from typing import Any

from battlemap.files.creatures.figures.phrases import marked_up_actions, without_markup
from battlemap.files.creatures.figures.values import shown
from battlemap.files.creatures.markup.plain_yaml import documents
from battlemap.files.creatures.reading import Reading
from battlemap.files.creatures.statblock import StatBlock
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.vocabulary import Save

NAME = "Fantasy Statblocks"
_FENCE = re.compile(r"^[> ]*+```+ ?statblock *+\n((?:(?![> ]*+```).*+\n)*+)", re.MULTILINE)
_FRONT = re.compile(r"---\n((?:(?!---).*+\n)*+)---")


def read_notes(text: str) -> Reading | None:
    """Read the stat blocks in a Markdown note, or return None if it has none."""
    reading = Reading(NAME)
    for line, source in _sources(text):
        name = re.search(r"^name: *(.*)", source, re.MULTILINE)
        with reading.row(f"Line {line}", name and name[1]) as add:
            if not isinstance(record := next(documents(source), None), dict):
                raise BadInput("should hold lines such as `name: Goblin`")
            add(read(record))
    return reading if reading.found or reading.bad else None


def _sources(text: str) -> Iterator[tuple[int, str]]:
    """Yield the line number and the YAML of each stat block in a note."""
    if (front := _FRONT.match(text)) and re.search(
        r"^statblock: *(?!inline|false)\w", front[1], re.MULTILINE
    ):
        yield 1, front[1]
    line, at = 1, 0
    for fence in _FENCE.finditer(text):
        line, at = line + text.count("\n", at, fence.start()), fence.start()
        yield line, re.sub(r"^(?:> ?)+", "", fence[1], flags=re.MULTILINE) if fence[0][0] == ">" else fence[1]


def recognises(record: Json) -> bool:
    """Whether a JSON record has the plugin's keys, as its exports do."""
    return isinstance(record.get("stats"), list)


def _named(listed: Any) -> Any:
    """Turn each bonus that has a `name` and a `desc` into the shape `stealth: 4`."""
    if not isinstance(listed, list):
        return listed
    return [
        {without_markup(str(e["name"])): e.get("desc")} if isinstance(e, dict) and "name" in e else e
        for e in listed
    ]


def read(record: Json) -> StatBlock:
    if "cr" not in record and (
        model := record.get("monster") or record.get("creature") or record.get("extends")
    ):
        raise BadInput(f'only points to "{shown(model)}" in the plugin\'s bestiary, and has no CR of its own')
    block, stats = StatBlock(record.get("name"), record.get("cr"), record.get("size")), record.get("stats")
    block.read_scores(dict(zip(Save, stats if isinstance(stats, list) else (), strict=False)).get)
    kinds = record.get("damage_resistances"), record.get("damage_immunities")
    block.read_defences(record.get("hp"), record.get("ac"), _named(record.get("saves")), *kinds)
    block.read_skills(_named(record.get("skillsaves")))
    block.read_speeds(record.get("speed"))
    block.read_senses(record.get("senses"))
    block.read_actions(marked_up_actions(record, "desc"))
    return block
