"""Stat blocks as the books print them, in the layout of 2014 or of 2024: copied as text, or in Markdown."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from battlemap.files.creatures.features import read_features
from battlemap.files.creatures.figures.actions import ACTIONS, HEADING, OTHERS, actions_in
from battlemap.files.creatures.figures.damage_types import damage_types
from battlemap.files.creatures.figures.phrases import SHORT_ABILITIES
from battlemap.files.creatures.figures.values import SIZE, ordinary, shown
from battlemap.files.creatures.markup.printed_lines import SIZE_LINE, Line, lines_of
from battlemap.files.creatures.markup.printed_names import name_among
from battlemap.files.creatures.markup.printed_scores import BEGINS_SCORES, OF_SCORES, read_scores
from battlemap.files.creatures.reading import Reading
from battlemap.files.creatures.statblock import StatBlock
from battlemap.rules.core.errors import BadInput

NAME = "Stat block"
LOOKED_FOR = 'a name, then English lines such as "Armor Class 13" or "AC 13", and "Challenge 2" or "CR 2"'
_VITALS = ("ac", "hp", "speed")
# The labels that may stand above the AC.
_ANYWHERE = ("initiative", "type", "vulnerable", "conditions", "other")
_SECTION = re.compile(r"(?:traits|(?:bonus |legendary |lair |mythic |re)?actions):?", re.IGNORECASE)
_XP_FIRST = re.compile(r"^[\d,]+ ?xp,? ?(?=\(?\d)")
_RATING = re.compile(r"\(?(?:\d+ ?/ ?\d|\d*[.,]?\d+)")
_BEGINS_WITH_A_SIZE = re.compile(rf"(?:{SIZE})\b", re.IGNORECASE)
_GOES_ON_AS_PROSE = re.compile(r"[,;)]|(?:against|and|or|of|for|is|are|equals?|the|that)\b")
_SENTENCE = re.compile(r"[A-Z].*(?<!\bft)(?<!\bfeet)[.!?](?: |$)")
_BROKEN_WORD = re.compile(r"-\n(?<=[a-z]-\n)(?=[a-z]{2})(?!foot|wide|long)")
_A_SKILL = re.compile(r"(?:passive )?(?:perception|stealth):? [+−–-]?\d", re.IGNORECASE)
_SKILL_AS_A_SCORE = re.compile(r"(?<!passive )(perception|stealth):? (\d\d)\b", re.IGNORECASE)
_A_TARGET = re.compile(r"smaller|larger|Hit:")
_UNFINISHED = re.compile(r" (?:of|the|and)$", re.IGNORECASE)
_SIX_SCORES = re.compile(r"(?:\d\d? ?\( ?[+−–-]? ?\d\d? ?\)\D{0,30}+){6}")
# In lines: how far apart a block's first figures may be, how far above them its head, and its whole length.
_NEAR, _ABOVE, _LONGEST = 8, 50, 300


class _Head(NamedTuple):
    """Where a block begins, and what stands above its first figures."""

    start: int
    # The index of its first line below the name.
    body: int
    name: str
    size: str | None
    remark: str


def read(text: str, unnamed: str = "") -> Reading | None:
    """Read the stat blocks in text, or return None if it has none. A lone one may take the name `unnamed`."""
    lines = lines_of(text)
    marks = list(_marks(lines))
    heads = [_head(lines, mark, before) for before, mark in pairwise([-1, *marks])]
    reading = Reading(NAME)
    for head, mark, end in zip(heads, marks, [*(each.start for each in heads[1:]), len(lines)], strict=False):
        with reading.row(f"Line {lines[head.start].number}", head.name) as add:
            block = _block(head, lines[head.body : min(end, mark + _LONGEST)], lines[mark])
            if not block.name and (name := (len(heads) == 1 and unnamed) or (head.size or "").split(",")[0]):
                block.name = name
                block.assumed.append(f'it is called "{shown(name)}", as no name stands above it')
            add(block)
    return reading if marks else None


def is_in_another_language(text: str) -> bool:
    """Whether text in which no stat block was found has the six scores of one, and none of its labels."""
    text = text[:100_000]
    return bool(_SIX_SCORES.search(text)) and not re.search("(?i)hit points|armou?r class|speed", text)


def _has_a_number(lines: Sequence[Line], index: int) -> bool:
    """Whether the line's label is followed by a figure, which may be on the next line."""
    value = lines[index].value or "".join(line.text for line in lines[index + 1 : index + 2])
    return value.lstrip("(+−–- ")[:1].isnumeric()


def _marks(lines: Sequence[Line]) -> Iterator[int]:
    """Yield the index of the first of each block's AC, hit points and speed."""
    taken = -1
    for index in (n for n, line in enumerate(lines) if line.label in _VITALS):
        if index <= taken:
            continue
        near: dict[str, int] = {}
        for n, line in enumerate(lines[index : index + _NEAR], index):
            if line.label in near or SIZE_LINE.match(line.text):
                break
            if line.label in (*_VITALS, "cr"):
                near[line.label] = n
            elif not line.label and BEGINS_SCORES.match(line.text) and OF_SCORES.fullmatch(line.text):
                near["scores"] = n
        sized = any(SIZE_LINE.match(line.text) for line in lines[max(0, index - 2) : index])
        # An object in an action's text, such as a web, has an AC and hit points but nothing more.
        enough = len(near) + sized >= 3 or (index <= 1 and len(near) == 2)
        figures = [n for key, n in near.items() if key == "scores" or _has_a_number(lines, n)]
        if enough and len(figures) >= 2 and (index in figures or not lines[index].value[:1].isupper()):
            taken = max(n for key, n in near.items() if key in _VITALS)
            yield index


def _head(lines: Sequence[Line], mark: int, before: int) -> _Head:
    """Find the name and the size above the figures at `mark`. The last block's were at `before`."""
    floor, body, size = max(before + 1, mark - _ABOVE), mark, None
    owes_its_cr = before >= 0 and not any(line.label == "cr" for line in lines[before:mark])
    # The size, the scores, the CR and the like may stand between the name and the AC.
    for index in range(mark - 1, floor - 1, -1):
        line = lines[index]
        if line.label == "name":
            return _Head(index, index + 1, line.value, size, "")
        if size is None and (line.label == "size" or SIZE_LINE.match(line.text)):
            body, size = index, line.value or line.text
        elif line.label in _ANYWHERE or (line.label == "cr" and not owes_its_cr):
            if before >= 0 and size and index < body - 1:
                break
            body = index if index == body - 1 else body
        elif OF_SCORES.fullmatch(line.text):
            body = index if index == body - 1 else body
        elif size or body - index > 3 or _SECTION.fullmatch(line.text):
            break
    # "Medium Dwarf" is the size and the kind if it has a name above it.
    sized = size is None and body - 2 >= floor and _BEGINS_WITH_A_SIZE.match(lines[body - 1].text)
    if sized and name_among([lines[body - 2]], "")[0]:
        body, size = body - 1, lines[body - 1].text
    above: list[Line] = []
    for index in range(body - 1, floor - 1, -1):
        if before >= 0 and lines[index].label and (_has_a_number(lines, index) or above):
            break
        above.append(lines[index])
    name, other = name_among(above, " ".join(line.text for line in lines[mark : mark + 30]))
    if not name:
        return _Head(body, body, "", size, "")
    start = body - 1 - above.index(name)
    if start + 1 < body and _UNFINISHED.search(name.text):
        return _Head(start, body, f"{name.text} {lines[start + 1].text}", size, "")
    remark = f'its name is "{shown(name.text)}", not "{shown(other.text)}"' if other else ""
    return _Head(start, body, name.text.rstrip(":"), size, remark)


def _parts(lines: Sequence[Line], first: Line) -> tuple[dict[str, str], list[str]]:
    """Return the text of each label, and the lines of the traits and actions. A label's first use counts."""
    found, prose, current = {"scores": ""}, list[str](), ""
    for line in lines:
        if _is_a_label(line, first, in_prose=bool(prose)) and (line.label not in found or not prose):
            current = "other" if line.label in found else line.label
            found[current] = line.value
        elif not prose and current not in ("senses", "skills") and _A_SKILL.match(line.text):
            current = ""
            found["lone skills"] = f"{found.get('lone skills', '')} {line.text}"
        elif _is_of_scores(line, current, found):
            current = "scores"
            found[current] += f" {line.text}"
        elif current and current != "scores" and _carries_on(found[current], line):
            found[current] = f"{found[current]}\n{line.text}".lstrip()
        else:
            current = ""
            # An attack on "one Large or smaller creature" may be wrapped before the size.
            if line.number >= first.number and (
                not SIZE_LINE.match(line.text) or _A_TARGET.search(line.text)
            ):
                prose.append(_as_prose(line.text))
    return found, prose


def _as_prose(text: str) -> str:
    if not _SECTION.fullmatch(text):
        return text
    return f"{ACTIONS if text.lower().startswith(('actions', 'traits')) else OTHERS}."


def _is_a_label(line: Line, first: Line, *, in_prose: bool) -> bool:
    """Whether a line that begins with a label's words is one, and not a trait or a line of a sentence."""
    if not line.label or (line.stopped and not first.stopped) or _GOES_ON_AS_PROSE.match(line.value):
        return False
    if in_prose and line.label == "saves" and line.value[:3].lower() not in SHORT_ABILITIES:
        return False
    if in_prose:
        return line.text[0].isupper() and not line.value.startswith("to ") and not _SENTENCE.match(line.text)
    if line.label in ("resists", "immune", "vulnerable") and damage_types(line.value.partition(" ")[0]):
        return True
    return not HEADING.match(line.text) or line.stopped or ":" in line.text[:30] or "." not in line.text


def _is_of_scores(line: Line, current: str, found: dict[str, str]) -> bool:
    begins = not found["scores"] and BEGINS_SCORES.match(line.text)
    # Homebrewery's 2024 layout can have a label between two of the tables.
    resumes = found["scores"] and current != "saves" and line.text[0].isalpha() and line.text[-1] != "."
    return bool(current == "scores" or begins or resumes) and bool(OF_SCORES.fullmatch(line.text))


def _carries_on(value: str, line: Line) -> bool:
    """Whether a line is the rest of the label above it, as where a PDF has wrapped it."""
    if not value:
        return not _SECTION.fullmatch(line.text)
    if line.follows_a_gap and not value.endswith((",", ";")):
        return False
    if line.is_heading or _SECTION.fullmatch(line.text):
        return False
    return not line.text[0].isupper() or not (HEADING.match(line.text) or _SENTENCE.match(line.text))


def _joined(text: str) -> str:
    """Mend the words that a PDF broke at the end of a line."""
    return _BROKEN_WORD.sub("", text)


def _block(head: _Head, lines: Sequence[Line], first: Line) -> StatBlock:
    found, prose = _parts(lines, first)
    parts = {key: " ".join(_joined(text).split()) for key, text in found.items()}
    if not (rating := _RATING.match(_XP_FIRST.sub("", ordinary(parts.get("cr", ""))))):
        raise BadInput('has no CR: no line begins with "Challenge" or "CR" and a number')
    name = head.name.title().replace("'S", "'s") if head.name.isupper() else head.name
    block = StatBlock(name, rating[0].lstrip("("), (head.size or parts.get("size", ""))[:200])
    block.assumed += [head.remark] if head.remark else []
    read_scores(block, parts["scores"])
    block.read_defences(*map(parts.get, ("hp", "ac", "saves")))
    block.read_immunities(*map(parts.get, ("resists", "immune", "vulnerable", "conditions")))
    block.read_type(parts.get("type") or block.size)
    block.read_initiative(parts.get("initiative"))
    block.read_speed(parts.get("speed"))
    block.read_skills(parts.get("skills"))
    if lone := parts.get("lone skills"):
        # Some books give each as 10 plus its bonus, on a line with no label.
        block.read_skills(_SKILL_AS_A_SCORE.sub(lambda found: f"{found[1]} {int(found[2]) - 10:+}", lone))
    block.read_senses(" ".join(parts.get(key, "") for key in ("senses", "skills", "lone skills", "other")))
    sections: dict[str, list[tuple[str, str]]] = {ACTIONS: [], OTHERS: []}
    section = sections[ACTIONS]
    for heading, text in actions_in(_joined("\n".join(prose))):
        section = sections.get(heading, section)
        section.append((heading, text))
    # Its traits need not have a heading of their own, so they are among the actions.
    read_features(block, [], sections[ACTIONS], sections[OTHERS])
    return block
