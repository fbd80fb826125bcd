"""The text of 5etools, which nests in entries and has tags such as {@dc 15} for the books' phrases."""

import re

from battlemap.files.creatures.figures.phrases import SHORT_ABILITIES
from battlemap.files.creatures.stored import Stored

TAG = re.compile(r"\{@(\w+) ?([^{}]*+)\}")
MOST_TEXT = 6000
_MOST_NESTED = 3
_PHRASES = {
    "h": "Hit: ",
    "actSaveFail": "Failure:",
    "actSaveFailBy": "Failure by more:",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
}
# Every other tag is a link, whose third part is what it shows.
_SHOW_THEIR_FIRST = ("damage", "dice", "hit", "d20", "filter", "link", "scaledamage", "scaledice")


def text_of(entry: Stored) -> str:
    """Return the text of an action or of a part of one, with its tags still in it."""
    lines = []
    for key in ("entry", "entries", "items"):
        for each in value if isinstance(value := entry.get(key), list) else [value]:
            if isinstance(each, dict):
                part = Stored(each, entry.remarks)
                name, text = part.text("name").rstrip("."), text_of(part)
                if not name and not text:
                    entry.leave_out(key, None if "type" in each else each)
                lines.append(f"{name}. {text}" if name else text)
            elif isinstance(each, str):
                lines.append(each[:MOST_TEXT])
            else:
                entry.leave_out(key, each)
    return "\n".join(lines)[:MOST_TEXT]


def without_tags(text: str) -> str:
    for _ in range(_MOST_NESTED):
        text = TAG.sub(_phrase, text)
    return text


def _phrase(tag: re.Match[str]) -> str:
    kind, (text, *rest) = tag[1], tag[2].split("|")
    match kind:
        case "atk" | "atkr":
            return "Ranged Attack:" if "r" in text else "Melee Attack:"
        case "dc":
            return f"DC {text}"
        case "recharge":
            return f"(Recharge {text or 6})"
        case "actSave":
            return f"{SHORT_ABILITIES.get(text, text)} Saving Throw:"
    return _PHRASES.get(kind) or (rest[1] if len(rest) > 1 and kind not in _SHOW_THEIR_FIRST else text)
