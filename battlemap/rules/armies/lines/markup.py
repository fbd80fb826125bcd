"""The marks of Markdown, Obsidian and Discord in a pasted army."""

import re
import unicodedata
from collections.abc import Callable

# Variation selectors, the keycap and skin tones.
_PART_OF_AN_EMOJI = re.compile("[\ufe00-\ufe0f\u20e3\U0001f3fb-\U0001f3ff]")
_CLOCK = r"\d{1,2}:\d\d(?: ?[ap]m)?"
_TAG = r"[#@][^\W\d][\w/-]*"
# None of these says anything about the army.
_SILENT = (
    r"^(?:tags?|alias(?:es)?|date|created|updated|cssclass(?:es)?|session)::? .*",
    r"^ *(?:```|~~~)[a-z]* *$",
    rf"^[^\d\n]{{1,40}} — (?:today at |yesterday at |[\d/.-]{{6,10}},? )?{_CLOCK} *$",
    rf"^\[{_CLOCK}\](?: [^\s:]{{1,32}}:)?",
    r"~~[^~\n]+~~",
    r"!\[\[[^\[\]\n]*\]\]|!\[[^\[\]\n]*\]\([^()\n]*\)|\[\^\w+\]| \^[\w-]+ *$",
    r"<(?:[@#][!&]?|a?:\w+:)\d+>|(?<!\S)(?::[a-z][a-z_\d]+:)+(?!\S)|</?(?:b|i|u|em|strong|br) ?/?>",
    rf"^ *(?:>+ *)+|^-# |(?<!\S)(?:{_TAG} *){{1,20}}$",
    r"^ *(?:@[^\W\d][\w.]*[,:]? +)+",
)


def _linked(found: re.Match[str]) -> str:
    """Return what a wiki link shows. The note behind an alias may say what they are, so it is a remark."""
    note = found["note"].rpartition("/")[2].rpartition("#")[2]
    return f"{found['alias']}{found['end']} ({note})" if found["alias"] else note + found["end"]


_REWRITTEN: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    *((pattern, "") for pattern in _SILENT),
    (r"^ *\[![\w-]+\][+-]?", "#"),
    (r"\[\[(?P<note>[^\[\]|\\\n]+)(?:\\?\|(?P<alias>[^\[\]\n]+))?\]\](?P<end>[a-z]*)", _linked),
    (r"\[([^\[\]\n]+)\]\((?:https?:[^()\s]*|[^()\s]*\.md)\)([a-z]*)", r"\1\2"),
    (r"https?://\S+", ""),
    (r"(?<![^\s(])\|\|([^|\n]+)\|\|(?![^\s,.)])", r"\1"),
    (r"==([^=\n]+)==", r"\1"),
    (r"(?:%%|<!--)(.*?)(?:%%|-->)", r"(\1)"),
    (r"(?<=[a-z])([*_`]{1,3})(e?s)\b", r"\2\1"),
    (r"(?<!\S)#(?=[^\W\d])", ""),
)


def unmarked(text: str) -> str:
    """Take the marks out. The text keeps its length, so that a piece's span is true of what was typed."""
    # A keycap numbers its row, unless it is the only count there.
    text = re.sub(r"(?m)^ *\d\ufe0f?\u20e3(?= .*\d)", lambda found: "•".ljust(len(found[0])), text)
    text = "".join(map(_plain, text))
    for pattern, shown in _REWRITTEN:
        for found in re.finditer(pattern, text, re.IGNORECASE | re.MULTILINE):
            words = shown(found) if callable(shown) else found.expand(shown)
            text = text[: found.start()] + words.ljust(len(found[0])) + text[found.end() :]
    return text


def _plain(character: str) -> str:
    if character in "\n\t":
        return character
    if character.isspace() or unicodedata.category(character) in ("Cc", "Cf", "So"):
        return "\n" if character in "\r\u2028\u2029" else " "
    usual = " " if _PART_OF_AN_EMOJI.match(character) else unicodedata.normalize("NFKC", character)
    return usual if len(usual) == 1 else character
