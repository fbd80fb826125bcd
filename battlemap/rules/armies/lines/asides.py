"""The guard on all that is not read as an entry: a name, a heading or a remark may hold no troops."""

import re

from battlemap.rules.armies.lines.candidates import of_the_family
from battlemap.rules.armies.lines.counts import NUMBER
from battlemap.rules.armies.lines.lexicon import Kind, Lexicon
from battlemap.rules.core.errors import BadInput

# A number before one of these counts no troops.
_MEASURE = (
    r"(?:hp|hit|hd|ft|feet|foot(?= \w)|gp|sp|gold|xp|ac|br|cr|dc|pts|point|damage|dmg|attack|morale|level"
    r"|round|turn"
    r"|minute|hour|day|night|week|month|year|mile|league|square|hex|yard|[ap]m|dr|e|d\d+|crew|each|per|total"
    r"|unit|wave|rank|line|row|column|group|squad|companie|deep|wide|shot|strong|to hit)(?:e?s)?\b"
)
_NUMBERED = (
    r"(?:day|round|turn|wave|session|level|lvl|cr|ac|hp|br|dc|page|p|part|chapter|act|phase|year)\W{1,2}$"
)
_COUNT = re.compile(
    rf"(?:(?<![\w/+.])|(?<=\bw/))(?:(?P<number>[x×]?(?:{NUMBER}))x?|an?(?= ))(?!\w)(?!\+? ?{_MEASURE}|%)",
    re.IGNORECASE,
)
# Text with more numbers than this is taken to count troops, without looking at the rest.
_MOST_NUMBERS = 16
_SOMEBODY = (Kind.BEING, Kind.ROLE, Kind.MACHINE, Kind.CHOICE)


def holds_troops(text: str, lexicon: Lexicon) -> bool:
    """Whether it counts anybody: "5 balrogs", "an ogre" and "Orcs (200)" do, and "day 3" does not."""
    for index, found in enumerate(_COUNT.finditer(text)):
        if index == _MOST_NUMBERS:
            return True
        before, after = text[: found.start()], re.split(r"[,;:()]", text[found.end() :])[0].strip(" +")
        near = " ".join(after.split()[:3] or re.findall(r"[^\W\d]+", before)[-2:])
        known = bool(near) and _names_somebody(near[:60], lexicon)
        number = found["number"] or ""
        if re.search(rf"(?i)\b{_NUMBERED}", before[-12:]) and not (known and after):
            continue
        # "The Seven Kingdoms" is a name, and "seven balrogs" is not.
        counts = after[:1].isalpha() if re.search(r"\d", number) else number and after[:1].islower()
        if known or counts or number[:1] in ("x", "×"):
            return True
    return False


def _names_somebody(words: str, lexicon: Lexicon) -> bool:
    terms = list(lexicon.terms(words))
    if any(term.kind in _SOMEBODY for term in terms):
        return True
    families = (name.lower() for term in terms for name in of_the_family(term.typed, lexicon))
    return bool({name.rpartition(" ")[2] for name in families} & set(words.lower().split()))


def require_no_troops(text: str, lexicon: Lexicon) -> None:
    if holds_troops(text, lexicon):
        raise BadInput(
            f'the troops in "{text[:60]}" would be left out. Give each kind an entry of its own, '
            'as in "150 orcs, 50 orc archers"'
        )
