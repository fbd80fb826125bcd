"""Finding a printed stat block's name among the lines above it."""

import re
from collections.abc import Sequence

from battlemap.files.creatures.markup.printed_lines import Line

# In lines: how far above the block a heading may stand, and how far any other name.
_HEADING_REACH, _REACH = 12, 4
_FURNITURE = re.compile(
    r"(?:legacy this|learn more|chapter \w+|appendix \w+|monster manual|basic rules|aka)\b"
    r"|(?:legacy|homebrew)$"
    r"|(?:x?mm|srd|pp?)\b\W*[\d.p ]*$|.*\bp(?:g|age)?\.? ?\d+\)?$|p\d+$"
    r"|(?:(?:monster|creature|npc|stat ?block|stat|statistic|trait|(?:\w+ )?(?:re)?action)s?|bestiary)\W*$",
    re.IGNORECASE,
)
_ENDS_A_SENTENCE = re.compile(r"(?:\b[a-z]+|\)|\w{4})[.!?]['\"’”)]?(?: |$)")
_NOT_A_NAME = re.compile(r"\w ?: ?\S|[>=]|[,;]$|^[\W\d]*$|^\(|\([^)]*$")


def name_among(above: Sequence[Line], body: str) -> tuple[Line | None, Line | None]:
    """Return the line that is the name, and another that might be if the choice is in doubt.

    `above` is nearest first, and `body` is the block's text.
    """
    possible: list[Line] = []
    for distance, line in enumerate(above[:_HEADING_REACH]):
        if _could_be_a_name(line) and (line.is_heading or distance < _REACH):
            possible.append(line)
        elif possible and _ENDS_A_SENTENCE.search(line.text):
            # What stands above a sentence belongs to the creature before.
            break
        if line.is_heading and possible:
            break
    likely = [line for line in possible if line.is_heading or _is_a_title(line.text)] or possible[:1]
    if len(likely) < 2:
        return next(iter(likely), None), None
    text = " ".join(body.lower().split())
    spoken_of = [line for line in likely if any(f"the {word}" in text for word in _long_words(line.text))]
    if len(spoken_of) == 1:
        return spoken_of[0], None
    likely = spoken_of or likely
    if likely[-1].is_heading:
        return likely[-1], None if spoken_of else likely[0]
    # A subtitle follows its name directly, while a title for the whole page stands apart.
    index = 0
    while index + 1 < len(likely) and not likely[index].follows_a_gap:
        index += 1
    return likely[index], likely[0] if index else None


def _could_be_a_name(line: Line) -> bool:
    text = line.text
    if len(text) > 80 or _FURNITURE.match(text):
        return False
    if line.is_heading:
        return any(map(str.isalpha, text))
    return not _NOT_A_NAME.search(text) and not _ENDS_A_SENTENCE.search(text)


def _long_words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]{3,}", text.lower().removeprefix("the "))


def _is_a_title(text: str) -> bool:
    words = [word for word in text.split() if len(word) > 3]
    return len(words) <= 6 and not text[0].islower() and 2 * sum(w[0].islower() for w in words) <= len(words)
