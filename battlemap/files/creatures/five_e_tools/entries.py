"""The text of 5etools, which nests in entries and has tags such as {@dc 15} for the books' phrases."""

import re

from battlemap.files.creatures.figures.phrases import SHORT_ABILITIES
from battlemap.files.creatures.stored import Stored
from battlemap.rules.core.system import Json

TAG = re.compile(r"\{@(\w+) ?([^{}]*+)\}")
MOST_TEXT = 6000
_MOST_NESTED, _MOST_LISTS = 3, 40
_AT_WILL, _SO_OFTEN = ("constant", "will"), ("daily", "rest", "restLong", "weekly")
_PHRASES = {
    "h": "Hit: ",
    "actSaveFail": "Failure:",
    "actSaveFailBy": "Failure by more:",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
}
# Every other tag is a link, whose third part is what it shows.
_SHOW_THEIR_FIRST = ("damage", "dice", "d20", "filter", "link", "scaledamage", "scaledice")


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


def feature_of(entry: Stored) -> Json:
    """Return a trait, an action or a Spellcasting as its name and its text."""
    if entry.values.keys().isdisjoint(("headerEntries", "spells", *_AT_WILL, *_SO_OFTEN)):
        return {"name": entry.text("name"), "entry": text_of(entry)}
    opening = text_of(Stored({"entries": entry.get("headerEntries")}, entry.remarks))
    return {"name": entry.text("name"), "entry": f"{opening}\n{lists_of_spells(entry)}"[:MOST_TEXT]}


def lists_of_spells(entry: Stored) -> str:
    """Return the lists of a Spellcasting as a stat block prints them."""
    lists = [("At will", entry.get(key)) for key in _AT_WILL]
    for key in _SO_OFTEN:
        lists += [(f"{uses[:3].rstrip('e')}/day", names) for uses, names in entry.table(key).values.items()]
    lists += [("At will", names) for names in entry.table("recharge").values.values()]
    for level in sorted((levels := entry.table("spells")).values, key=str):
        slots = levels.number(level, "slots")
        label = (
            "Cantrips" if level == "0" else f"Level {str(level)[:1]}{f' ({slots} slots)' if slots else ''}"
        )
        lists.append((label, levels.get(level, "spells") or []))
    named = (
        (label, text_of(Stored({"entries": names}, entry.remarks)))
        for label, names in lists[:_MOST_LISTS]
        if names is not None
    )
    return "\n".join(f"{label}: {', '.join(names.splitlines())}" for label, names in named)


def without_tags(text: str) -> str:
    for _ in range(_MOST_NESTED):
        text = TAG.sub(_phrase, text)
    return text


def _phrase(tag: re.Match[str]) -> str:
    kind, (text, *rest) = tag[1], tag[2].split("|")
    match kind:
        case "atk" | "atkr":
            ways = [way for letter, way in (("m", "Melee"), ("r", "Ranged")) if letter in text]
            return f"{' or '.join(ways) or 'Melee'} Attack:"
        case "hit":
            return text if text[:1] in "+-" else f"+{text}"
        case "dc":
            return f"DC {text}"
        case "recharge":
            return f"(Recharge {text or 6})"
        case "actSave":
            return f"{SHORT_ABILITIES.get(text, text)} Saving Throw:"
    return _PHRASES.get(kind) or (rest[1] if len(rest) > 1 and kind not in _SHOW_THEIR_FIRST else text)
