"""An item's description, whose enrichers such as [[/save dex 15]] stand for the books' phrases."""

import re

from battlemap.files.creatures.figures.phrases import SHORT_ABILITIES, without_markup
from battlemap.files.creatures.foundry.actor import Actor
from battlemap.files.creatures.stored import Stored

_MOST_TEXT = 8000
_LABEL = r"(?:\{([^{}]{0,200})\})?"
_ENRICHER = re.compile(rf"\[\[(/\w+|lookup)?((?:[^\[\]]|\[[^\[\]]{{0,40}}\]){{0,300}}+)\]\]{_LABEL}")
_LINK = re.compile(rf"(?:@|&(?:amp;)?)[A-Za-z]+\[([^\[\]]{{0,200}})\]{_LABEL}")
_SETTING = re.compile(r"\b(?:average|extended|format|activity|passive)\b(?:=\S+)?|\b\w+=|[\"\[\]]|#.*")
_NAMED_SUM = re.compile(r"@[\w.]+")
_BLOCK = re.compile(r"</?(?:li|div|section|h\d)\b[^<>]{0,200}>")


def description(actor: Actor, data: Stored) -> str:
    """Return the description of an item or an activity as plain text."""
    text = data.text("description", "value")[:_MOST_TEXT]
    text = _ENRICHER.sub(lambda found: _phrase(actor, found[1] or "/roll", found[2], found[3] or ""), text)
    text = _LINK.sub(lambda found: found[2] or found[1].partition(" ")[0], text)
    return without_markup(_BLOCK.sub("\n", text))


def _phrase(actor: Actor, command: str, settings: str, label: str) -> str:
    """Return the words for an enricher. One that only shows a stored figure has none."""
    if command == "lookup":
        return label
    words = _NAMED_SUM.sub(lambda name: actor.filled(name[0]).strip("()"), _SETTING.sub(" ", settings))
    if command == "/item":
        key = settings.split("activity=")[0].strip()
        item = actor.by_id.get(key.rpartition(".")[2])
        return label or (item.text("name") if item else key)
    if command == "/save":
        ability = next((each for each in words.lower().split() if each[:3] in SHORT_ABILITIES), "")
        return f"DC {dc[0]} {ability}" if (dc := re.search(r"\d+", words)) else label or ability
    if command in ("/damage", "/r", "/roll", "/gmr", "/gmroll"):
        return " ".join(words.replace("&amp;", " plus ").replace("&", " plus ").split())
    return label
