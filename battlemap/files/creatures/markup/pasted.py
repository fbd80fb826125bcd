"""Stat blocks as the books print them, in the layout of 2014 or of 2024: copied as text, or in Markdown."""

import re
from itertools import pairwise

from battlemap.files.creatures.figures.actions import actions_in
from battlemap.files.creatures.figures.phrases import SHORT_ABILITIES, without_markup
from battlemap.files.creatures.figures.values import ordinary
from battlemap.files.creatures.reading import Reading
from battlemap.files.creatures.statblock import StatBlock
from battlemap.rules.core.errors import BadInput
from battlemap.rules.grid.definitions.vocabulary import Save
from battlemap.rules.grid.model.unit_card import Size

NAME = "Stat block"
LOOKED_FOR = 'a name, then lines such as "Armor Class 13" or "AC 13", and "Challenge 2" or "CR 2"'
_LABELS = {
    "ac": r"armou?r class|ac",
    "hp": r"hit points|hp",
    "speed": r"speed",
    "scores": r"(?:mod|ability|s ?tr(?:ength)?)\b",
    "saves": r"saving throws|saves",
    "skills": r"skills",
    "resists": r"(?:damage )?resistances?",
    "immune": r"(?:damage )?immunit(?:y|ies)",
    "senses": r"senses",
    "cr": r"challenge(?: rating)?|cr",
    "other": r"initiative|gear|languages|condition immunit\w+|(?:damage )?vulnerabilit\w+|proficiency bonus",
}
_LABEL = re.compile(
    rf"^(?:{'|'.join(f'(?P<{key}>{words})' for key, words in _LABELS.items())})\b[:.]?", re.MULTILINE
)
_ARMOUR = re.compile(r"(?:armou?r class|ac)[:.]? ?(?:\d|$)", re.IGNORECASE)
_SIZE_LINE = re.compile(rf"(?:{'|'.join(Size)})\b", re.IGNORECASE)
_SECTION = re.compile(r"^(?:traits|(?:bonus |legendary |re)?actions)$", re.MULTILINE | re.IGNORECASE)
# A fence, a page break, the ends of Homebrewery's blocks, and the marks of quotations, lists and tables.
_FRAMING = re.compile(r"^[ >]*+(?:[-+•] |```.*|\\\w+$)?|\{\{[\w,:#=%-]*+|\}\}|::|[#|]", re.MULTILINE)
_SCORE = re.compile(
    r"\b(s ?tr|d ?ex|c ?on|i ?nt|w ?is|c ?ha)[a-z]*:? (\d\d?)\b(?: ?\(?[+-]?\d\d?\b\)?(?: ([+-]?\d\d?)\b)?)?"
)
_BARE_SCORE = re.compile(r"(?<![(+\d-])\b\d\d?\b(?!\))")
_RATING = re.compile(r"\d+ ?/ ?\d|\d*[.,]?\d+")
# In lines: how far above its armour class a block's size may stand, and how long a block may be.
_ABOVE, _LONGEST = 6, 300


def read(text: str) -> Reading | None:
    """Read the stat blocks in text, or return None if it has none."""
    unframed = _FRAMING.sub(" ", without_markup(text, " "))
    tidied = (" ".join(line.split()) for line in unframed.splitlines())
    numbered = [(number, line) for number, line in enumerate(tidied, 1) if line.strip(" :-")]
    lines = [line for _, line in numbered]
    marks = [n for n, line in enumerate(lines) if _ARMOUR.match(line) and _has_hit_points(lines[n : n + 5])]
    starts = [_start(lines, mark, before + 1) for before, mark in pairwise([-1, *marks])]
    reading = Reading(NAME)
    for mark, start, end in zip(marks, starts, [*starts[1:], len(lines)], strict=False):
        name = lines[start] if start < mark and not _is_size_line(lines[start]) else ""
        with reading.row(f"Line {numbered[start][0]}", name) as add:
            add(_block(name, lines[start + bool(name) : min(end, start + _LONGEST)]))
    return reading if marks else None


def _has_hit_points(lines: list[str]) -> bool:
    return any(line.lower().startswith(("hit points", "hp")) for line in lines)


def _is_size_line(line: str) -> bool:
    """Whether a line gives a size and a type. "Huge Spider" has no comma or bracket, so is a name."""
    return bool(_SIZE_LINE.match(line)) and ("," in line or "(" in line)


def _start(lines: list[str], mark: int, floor: int) -> int:
    """Return the index of the line with the name of the block whose armour class is at `mark`."""
    above = range(mark - 1, max(floor, mark - _ABOVE) - 1, -1)
    sizes = (n for n in above if _SIZE_LINE.match(lines[n]) and (n > floor or _is_size_line(lines[n])))
    return max(floor, next(sizes, mark) - 1)


def _parts(head: str) -> dict[str, str]:
    """Return the text after each label, up to the next label. Only a label's first use counts."""
    found: dict[str, str] = {}
    labels = list(_LABEL.finditer(head))
    for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(head)], strict=False):
        key = label.lastgroup or ""
        if key == "scores":
            found[key] = f"{found.get(key, '')} {' '.join(head[label.start() : end].split())}"
        elif key not in found:
            found[key] = " ".join(head[label.end() : end].split())
        if key == "cr" and "speed" in found:
            # The traits follow, and any of their lines may begin with a label's word.
            break
    return found


def _block(name: str, lines: list[str]) -> StatBlock:
    # A PDF breaks words at the end of a line.
    head, *sections = _SECTION.split(re.sub(r"(?<=[a-z])-\n(?=[a-z]{2})(?!foot)", "", "\n".join(lines)))
    parts = _parts(ordinary(head))
    if not (rating := _RATING.match(parts.get("cr", ""))):
        raise BadInput('has no CR: no line begins with "Challenge" or "CR" and a number')
    size = lines[0][:200] if _SIZE_LINE.match(lines[0]) else None
    block = StatBlock(name.title() if name.isupper() else name, rating[0], size)
    _abilities(block, parts.get("scores", ""))
    block.read_defences(*(parts.get(key) for key in ("hp", "ac", "saves", "resists", "immune")))
    block.read_speed(parts.get("speed"))
    block.read_skills(parts.get("skills"))
    block.read_senses(parts.get("senses"))
    block.read_actions(action for section in sections or [head] for action in actions_in(section))
    return block


def _abilities(block: StatBlock, text: str) -> None:
    """Read the scores, which each follow their name, or else come all six together."""
    named = {name.replace(" ", ""): (score, save) for name, score, save in _SCORE.findall(text)}
    if len(named) == len(SHORT_ABILITIES):
        block.read_scores(lambda ability: named[ability[:3]][0])
        block.saves = {SHORT_ABILITIES[name]: int(save) for name, (_, save) in named.items() if save}
    elif len(scores := _BARE_SCORE.findall(text)) == len(SHORT_ABILITIES):
        block.read_scores(dict(zip(Save, scores, strict=True)).get)
    elif text:
        block.assumed.append("its ability scores are left out, as six were not found")
