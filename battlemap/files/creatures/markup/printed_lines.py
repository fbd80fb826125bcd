"""The lines of printed stat blocks, freed of their markup, each with the label that begins it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from battlemap.files.creatures.figures.phrases import without_markup
from battlemap.files.creatures.figures.values import SIZE

_LABELS = {
    "ac": r"armou?r ?class|ac",
    "hp": r"hit ?points|hp|health",
    "speed": r"speeds?|movement",
    "initiative": r"initiative|init",
    "saves": r"saving throws?|saves(?= ?:| [a-z])",
    "skills": r"skills?",
    "resists": r"(?:damage )?resist(?:ances?|s)?",
    "immune": r"(?:damage )?immun(?:ity|ities|e)",
    "senses": r"senses",
    "cr": r"challenge(?: rating)?|cr",
    "name": r"name(?= ?:)",
    "size": r"size",
    "other": r"gear|languages?|condition immunit\w+|(?:damage )?vulnerab\w+|proficiency(?: bonus)?|pb"
    r"|hit dice|alignment|type(?= ?:)",
}
_ANY_LABEL = "|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items())
_ENDING = r"(?![a-z])(?: ?\((?:ac|hp|cr)\))?(?P<mark> ?[:.=]|(?: -(?= ))?)"
_LABEL = re.compile(rf"(?:{_ANY_LABEL}){_ENDING}", re.IGNORECASE)
_LATER_LABEL = re.compile(
    rf"(?<![A-Za-z(])(?<!Fly )(?<!ing )(?=[A-Z])(?i:{'|'.join(_LABELS.values())}|str(?= dex|:? ?\d))(?![a-z])"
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
    r"^[ >]*+(?:[-+•] |```.*|\\\w+$|\[![\w|-]++\][+-]?)?|\{\{[\w,:#=%-]*+|\}\}|::|[|`]", re.MULTILINE
)


@dataclass(slots=True)
class Line:
    number: int
    text: str
    is_heading: bool
    follows_a_gap: bool
    # A key of `_LABELS`, and what follows the label's words.
    label: str = ""
    value: str = ""
    # The label ends in a full stop, as a trait's name does.
    stopped: bool = False


def lines_of(text: str) -> list[Line]:
    """Return the lines that have any words or figures. One that runs several labels together is split."""
    text = _BOLD_LINE.sub(r"# \1", _PICTURE.sub("", text))
    lines, gap = list[Line](), True
    for number, whole in enumerate(_FRAMING.sub(" ", without_markup(text, "\r")).split("\n"), 1):
        for part in whole.split("\r"):
            words = " ".join(part.split())
            if bare := words.strip("# :-="):
                lines += _labelled(Line(number, words.strip("# "), words[0] == "#", gap))
            gap = not bare
    return lines


def _labelled(line: Line) -> Iterator[Line]:
    """Yield the line with its label, or the several lines that it is."""
    text, first = line.text, _LABEL.match(line.text)
    cuts: list[int] = []
    if first or (len(text) > 30 and _RUN_TOGETHER.search(text)):
        traits = len(text) > 60 and _BEFORE_TRAITS.search(text)
        labels = _LATER_LABEL.finditer(
            text, first.end() if first else 1, traits.end() if traits else len(text)
        )
        cuts = [each.start() for each in labels] + ([traits.end()] if traits else [])
    for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True):
        piece = text[start:end].rstrip(" ,;") if end < len(text) else text[start:]
        if label := _LABEL.match(piece) if start else first:
            key = next(key for key in _LABELS if label[key])
            value, stopped = piece[label.end() :].strip(), label["mark"] == "."
            yield Line(line.number, piece, line.is_heading, line.follows_a_gap, key, value, stopped)
        elif len(piece) > 120 or piece[-1:] == ".":
            yield Line(line.number, piece, line.is_heading, line.follows_a_gap) if cuts else line
        else:
            # A name may share its line with the size or the CR.
            yield from _beside_the_name(Line(line.number, piece, line.is_heading, line.follows_a_gap))


def _beside_the_name(line: Line) -> Iterator[Line]:
    cut = _CR_LATER.search(line.text) or (not SIZE_LINE.match(line.text) and _SIZE_LATER.search(line.text))
    if not cut:
        yield line
        return
    yield from _beside_the_name(
        Line(line.number, line.text[: cut.start()], line.is_heading, line.follows_a_gap)
    )
    yield from _labelled(Line(line.number, line.text[cut.end() :], False, False))
