"""A creature's actions in running text: where each begins, and how far its attacks reach."""

import re
from collections.abc import Iterable

from battlemap.files.creatures.figures.powers import is_power
from battlemap.files.creatures.figures.values import SPAN, long_range_in, ordinary

_WORD = r"[A-Z][A-Za-z'’-]{1,20}"
_LIMIT = r"(?: ?[(\[][^()\[\]]{1,70}[)\]])"
_WORDS = rf"{_WORD}(?: (?:{_WORD}|of|the|breath|weapons?|presence)){{0,4}}"
_PART_OF_AN_ACTION = r"(?:\w+ ){0,4}(?:Attack|Roll|Throw|Hit|Miss|Failure|Success|Trigger|Response|Effect)\b"
_STOPPED = rf"({_WORDS}{_LIMIT}?)[*_]{{0,3}}\.[*_]{{0,3}}(?=\s|[A-Z])"
# Before a colon or a dash, closed by its recharge, or a power's name alone on its line.
_UNSTOPPED = rf"({_WORDS}(?:{_LIMIT}?(?::| [-–—] )|{_LIMIT}(?=\s+[A-Z])|(?:(?<=reath)|(?<=resence))$))"
# A title with a full stop may stand anywhere. Any other has to begin its line.
HEADING = re.compile(
    r"(?:^|(?<=[.:] ))[ *_]{0,6}(?=[A-Z])(?:Actions )?"
    rf"(?:{_STOPPED}|(?<![.:] )(?!{_PART_OF_AN_ACTION}){_UNSTOPPED})",
    re.MULTILINE,
)
_RANGE = re.compile(rf"ranged?:? ?\(?{SPAN}")
_TWO_RANGES = re.compile(rf"(?=\d+ ?/ ?\d+ ?(?:ft|feet|')){SPAN}")
_RANGED_ATTACK = re.compile(r"ranged (?:\w+ )?attack")
_ATTACK = re.compile(r"to hit\b|attack roll:")


def actions_in(text: str) -> list[tuple[str, str]]:
    """Split running text into actions, each with its name and its description."""
    parts = HEADING.split(text)
    actions = [("", parts[0])]
    for stopped, other, words in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        name, (last_name, last_words) = (stopped or other).rstrip(": -–—"), actions[-1]
        if is_power(last_name) and "breath" in name.lower() and _lists_breaths(actions[-1], name):
            actions[-1] = last_name, f"{last_words}\n{name}. {words}"
        else:
            actions.append((name, words))
    return actions


def _lists_breaths(action: tuple[str, str], following: str) -> bool:
    """Whether an action, such as "Breath Weapons", only introduces the breath that follows it."""
    name, words = action
    return "(" not in following and ("weapons" in name.lower() or "following" in words[:200])


def range_in(attacks: Iterable[str]) -> int | None:
    """Return the long range of the best ranged attack among these descriptions."""
    longest = 0
    for attack in attacks:
        if "range" not in attack.lower():
            continue
        text = " ".join(ordinary(attack).split())
        if _RANGED_ATTACK.search(text) or (_ATTACK.search(text) and "melee" not in text):
            spans = list(_RANGE.finditer(text)) or _TWO_RANGES.finditer(text)
            longest = max([longest, *map(long_range_in, spans)])
    return longest or None
