"""The names and the ids of the units that an entry becomes."""

import re

from battlemap.rules.armies.lines.entries import Entry
from battlemap.rules.armies.lines.lexicon import Kind, Lexicon
from battlemap.rules.armies.lines.meaning import Meaning, in_full, meaning_of
from battlemap.rules.core.gm.unit_names import TOKEN_LETTERS, UnitNamer, noun_of
from battlemap.rules.core.names import capitalised, fold, plural

_SMALL_WORDS = ("a", "an", "the", "and", "at", "atop", "for", "from", "in", "of", "on", "upon", "with")
_MANY_ALREADY = re.compile(
    r"(?i)(?:[lt]ry|battery|militia|folk|company|warband|guard|born|fish|spawn|duergar|sahuagin|oni|s)$"
)


def _titled(typed: str) -> str:
    words = typed.lower().split()[:8]
    return capitalised(" ".join(word if word in _SMALL_WORDS else capitalised(word) for word in words)[:100])


def stems_for(entry: Entry, units: int) -> list[str]:
    """Return what the ids of an entry's units are made from, such as "Archers 3". Programs rely on these."""
    rider = re.split(" (?:on |(?:armed )?(?:with |w/))", " ".join(entry.name.lower().split()[:8])[:100])[0]
    stem = rider if len(rider) <= 14 else rider.rpartition(" ")[2]
    return [f"{stem} {number}" for number in range(1, units + 1)] if units > 1 else [stem]


def names_for(
    entry: Entry, units: int, kind: str, namer: UnitNamer, lexicon: Lexicon, *, many: bool
) -> list[str]:
    """Name an entry's units in the GM's own words. Each has `many` in it, or is one creature or machine."""
    meaning, typed = meaning_of(entry.name, lexicon), in_full(entry.name, lexicon)
    # The bestiary gives some creatures a second name in brackets.
    subject = (_in_number(meaning.subject, lexicon, many=many) or typed).partition(" (")[0]
    gear = typed[len(meaning.subject) :] if meaning.subject and (meaning.steed or meaning.arms) else ""
    whole = _titled(subject + gear)
    if called := entry.called[:100]:
        whole = subject = _titled(called) if called.islower() else capitalised(called)
    elif trade := _trade(meaning):
        subject = f"{(meaning.people or {}).get('name', '')} {trade}"
    if units == 1:
        return [namer.name_for(whole if entry.called else _shortened(whole, _titled(subject)), kind)]
    if body := next((each for each in meaning.roles if "heads" in each), None):
        subject = "battery" if "machine" in body else plural(body["creature"])
    return [namer.another(_titled(subject), kind) for _ in range(units)]


def _trade(meaning: Meaning) -> str:
    """Return the word for a people who are known by what they ride or carry, such as "riders"."""
    if not meaning.people or meaning.roles or meaning.calling or meaning.remembered:
        return ""
    armed = [plural(each["name"]) for each in meaning.arms if each["types"] != ["infantry"]]
    return "riders" if meaning.steed else next(iter(armed), "")


def _in_number(subject: str, lexicon: Lexicon, *, many: bool) -> str:
    """Put "gnoll" in the plural for many, and "catapults" in the singular for one."""
    last = next(reversed(list(lexicon.terms(subject))), None)
    if not last or last.kind not in (Kind.BEING, Kind.ROLE, Kind.MACHINE):
        return subject
    start, singular = subject[: subject.rfind(last.typed)], lexicon.singular(last.typed)
    if not many:
        return start + singular
    first, link, rest = re.split(r"(?i)([ -](?:of|at)[ -]|$)", last.typed, maxsplit=1)
    if fold(last.typed) != fold(last.name) or _MANY_ALREADY.search(first):
        return subject
    return start + plural(first.lower()) + link + rest


def _shortened(whole: str, subject: str) -> str:
    """Return as much of a name as a token has room for."""
    words = subject.split()
    ends = (" ".join(words[n:]) for n in range(len(words)) if words[n] not in _SMALL_WORDS)
    shorter = (whole, subject, " ".join([*words[:-1], noun_of(subject)]), *ends)
    return next((each for each in shorter if len(each) <= TOKEN_LETTERS), noun_of(subject))
