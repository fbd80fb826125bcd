"""The lines of printed stat blocks, freed of their markup, each with the label that begins it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from battlemap.files.creatures.figures.phrases import without_markup
from battlemap.files.creatures.figures.values import SIZE

_LABELS = {
    "ac": r"armou?r ?class|ac",
    "hp": r"hit ?points|hp|health",
    "speed": r"speeds?|movement",
    "initiative": r"initiative|init",
    "saves": r"saving throws?|saves(?= ?:| [a-z])",
    "skills": r"skills?",
    "resists": r"(?:damage )?resist(?:ances?|ant|s)?",
    "immune": r"(?:damage )?immun(?:ity|ities|e)",
    "vulnerable": r"(?:damage )?vulnerab\w+",
    "conditions": r"condition immunit\w+",
    "type": r"type(?= ?:)",
    "senses": r"senses",
    "cr": r"challenge(?: rating)?|cr",
    "name": r"name(?= ?:)",
    "size": r"size",
    "other": r"gear|languages?|proficiency(?: bonus)?|pb|hit dice|alignment",
}
_ANY_LABEL = "|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items())
_ENDING = r"(?![a-z])(?: ?\((?:ac|hp|cr)\))?(?P<mark> ?[:.=]|(?: -(?= ))?)"
_LABEL = re.compile(rf"(?:{_ANY_LABEL}){_ENDING}", re.IGNORECASE)
_LATER_LABEL = re.compile(
    rf"(?<![A-Za-z(])(?!(?<=Fly )Speed|(?<=ing )Speed)(?=[A-Z])"
    rf"(?i:{'|'.join(_LABELS.values())}|str(?= dex|:? ?\d))(?![a-z])"
)
_RUN_TOGETHER = re.compile(r"(?:Armou?r Class|\bAC):? \d.{0,80}(?:Hit Points|HP):? \d.{0,80}Speed")
_BEFORE_TRAITS = re.compile(r"\bXP\b[^()]{0,40}\) (?:Proficiency Bonus \+\d+ )?(?=[^.]{1,80}\. )")
_KINDS = "aberration beast celestial construct dragon elemental fey fiend giant humanoid monstrosity ooze"
_KIND = "|".join([*_KINDS.split(), "plant", "swarm", "undead"])
_SIZES = rf"(?:{SIZE})(?:(?: or | to |/|, )(?:{SIZE}))?"
# "Huge Spider" has no kind, comma or bracket, so it is a name.
SIZE_LINE = re.compile(
    rf"(?:legendary )?{_SIZES}(?:$| (?:{_KIND})s?\b(?! \w+$)|\b.{{0,40}}[,(])", re.IGNORECASE
)
_SIZE_LATER = re.compile(rf"(?<=\S)[ ,:–—-]+\(?(?=(?i:{_SIZES} (?:{_KIND})(?:,| \(| of |\)|$)))")
_CR_LATER = re.compile(r"[ ,–—-]+\(?(?=(?:CR|Challenge|CHALLENGE):? [\d½¼⅛][\d/]*\)?$)")
_BOLD_LINE = re.compile(r"^[> ]*+\*\*([^*\n:]++)\*\* *+$", re.MULTILINE)
_PICTURE = re.compile(r"!\[[^\n]{0,300}?(?:\]\]|\]\([^\n)]*+\))(?:\{[^\n{}]*+\})?")
# A fence, a page break, the ends of Homebrewery's blocks, and the marks of quotations, lists and tables.
_FRAMING = re.compile(
    r"^[ >]*+(?:[-+•] (?!\d+\))|```.*|\\\w+$|\[![\w|-]++\][+-]?)?|\{\{[\w,:#=%-]*+|\}\}|::|[|`]"
)


class Line(NamedTuple):
    number: int
    is_heading: bool
    follows_a_gap: bool
    text: str
    # A key of `_LABELS` and what follows the label's words, or else both are blank.
    label: str
    value: str
    # The label ends in a full stop, as a trait's name does.
    stopped: bool


# The last four fields of a line.
_Words = tuple[str, str, str, bool]


def lines_of(text: str) -> list[Line]:
    """Return the lines that have any words or figures. One that runs several labels together is split."""
    text = _PICTURE.sub("", text)
    if "**" in text:
        text = _BOLD_LINE.sub(r"# \1", text)
    lines, gap = list[Line](), True
    for number, whole in enumerate(without_markup(text, "\r").split("\n"), 1):
        for part in whole.split("\r"):
            is_heading, pieces = _pieces(part)
            for words in pieces:
                lines.append(Line(number, is_heading, gap, *words))
                is_heading = gap = False
            gap = not pieces
    return lines


# Most of a bestiary's short lines come again and again.
@lru_cache(maxsize=1024)
def _pieces(line: str) -> tuple[bool, tuple[_Words, ...]]:
    """Return whether a line is a heading, and the one or more lines that it holds."""
    text = " ".join(_FRAMING.sub(" ", line).split())
    return text[:1] == "#", tuple(_labelled(text.strip("# "))) if text.strip("# :-=") else ()


def _labelled(text: str) -> Iterator[_Words]:
    first, cuts = _LABEL.match(text), list[int]()
    if first or ("Speed" in text and _RUN_TOGETHER.search(text)):
        traits = _BEFORE_TRAITS.search(text)
        labels = _LATER_LABEL.finditer(
            text, first.end() if first else 1, traits.end() if traits else len(text)
        )
        cuts = [each.start() for each in labels] + ([traits.end()] if traits else [])
    for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True):
        piece = text[start:end].rstrip(" ,;") if end < len(text) else text[start:]
        if label := _LABEL.match(piece) if start else first:
            key = next(key for key in _LABELS if label[key])
            yield piece, key, piece[label.end() :].strip(), label["mark"] == "."
        elif piece:
            yield from _beside_the_name(piece)


def _beside_the_name(text: str) -> Iterator[_Words]:
    """Yield a line, split if a name shares it with the size or the CR."""
    may_be_a_name = len(text) <= 120 and text[-1] != "."
    if may_be_a_name and (
        cut := _CR_LATER.search(text) or (not SIZE_LINE.match(text) and _SIZE_LATER.search(text))
    ):
        yield from _labelled(text[: cut.start()])
        yield from _labelled(text[cut.end() :])
    else:
        yield text, "", "", False
