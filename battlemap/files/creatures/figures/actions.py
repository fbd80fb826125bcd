"""A creature's actions in running text: where each begins, and how far its attacks reach."""

import re
from collections.abc import Iterable

from battlemap.files.creatures.figures.multiattack import is_multiattack
from battlemap.files.creatures.figures.powers import EXHALES, is_power
from battlemap.files.creatures.figures.spellcasting import LIST_OF_SPELLS, is_spellcasting
from battlemap.files.creatures.figures.values import SPAN, long_range_in, ordinary

# The titles that stand for the heading of the actions, and for that of any later section.
ACTIONS, OTHERS = "Actions", "Other Features"
_MOST_JOINED = 4000
_WORD = r"[A-Z][A-Za-z'’-]{1,20}"
_LIMIT = r"(?: ?[(\[][^()\[\]]{1,70}[)\]])"
_WORDS = rf"{_WORD}(?: (?:{_WORD}|of|the|breath|weapons?|presence)){{0,4}}"
_PART_OF_AN_ACTION = r"(?:\w+ ){0,4}(?:Attack|Roll|Throw|Hit|Miss|Failure|Success|Trigger|Response|Effect)\b"
_STOPPED = rf"({_WORDS}{_LIMIT}?)[*_]{{0,3}}\.[*_]{{0,3}}(?=\s|[A-Z])"
# Before a colon or a dash, closed by its recharge, or a power's name alone on its line.
_UNSTOPPED = rf"({_WORDS}(?:{_LIMIT}?(?::| [-–—] )|{_LIMIT}(?=\s+[A-Z])|(?:(?<=reath)|(?<=resence))$))"
# A title with a full stop may stand anywhere. Any other has to begin its line.
HEADING = re.compile(
    r"(?:^|(?<=[.:;] )|(?<=[a-z)] )(?=Actions [A-Z]|Magic Resistance\. ))[ *_]{0,6}(?=[A-Z])(?:Actions )?"
    rf"(?:{_STOPPED}|(?<![.:] )(?!{_PART_OF_AN_ACTION}){_UNSTOPPED})",
    re.MULTILINE,
)
_WITHIN_A_POWER = re.compile(r"(?:\w+ ){0,3}(?:Save|Damage|Area|Range|Targets?|Fail|Pass|DC|Recharge)")
_A_RULES_WORD = re.compile(r"\b(?:Cone|Line|Sphere|Cube|Emanation|Points?|Tests?|Speed|Reactions?|Rest)$")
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
        follows_a_power = is_power(last_name) and "(" not in name
        if follows_a_power and _is_one_of_its_breaths(actions[-1], name, words):
            actions[-1] = last_name, f"{last_words}\n{name}. {words}"
        elif (follows_a_power and not is_power(name) and _is_part_of_it(last_words, name)) or _carries_on(
            actions[-1], name, words
        ):
            actions[-1] = last_name, f"{last_words} {name}{'.' if stopped else ':'}{words}"
        else:
            actions.append((name, words))
    return actions


def _is_one_of_its_breaths(action: tuple[str, str], name: str, words: str) -> bool:
    """Whether an action, such as "Breath Weapons", only introduces this breath that follows it."""
    lists = "weapons" in action[0].lower() or "following" in action[1][:200]
    return lists and ("breath" in name.lower() or bool(re.match(EXHALES, f". {words}")))


def _is_part_of_it(words_so_far: str, title: str) -> bool:
    """Whether what looks like the next action's title is a label within a power, or ends a wrapped line."""
    unfinished = words_so_far.rstrip()[-1:] not in '.!?)"”'
    return bool(_WITHIN_A_POWER.fullmatch(title)) or (unfinished and bool(_A_RULES_WORD.search(title)))


def _carries_on(action: tuple[str, str], title: str, words: str) -> bool:
    """Whether what looks like a title is more of a Multiattack or a Spellcasting, which name other things."""
    name, so_far = action
    if len(so_far) > _MOST_JOINED or not (
        is_multiattack(name) or is_spellcasting(name) or " casts" in so_far
    ):
        return False
    # A list of spells ends with no full stop, so only an opening can be told to be unfinished.
    last = so_far.rstrip()[-1:]
    unfinished = last == "," or (last.isalpha() and (is_multiattack(name) or ":" not in so_far))
    is_new = words.lstrip().startswith(("Melee", "Ranged")) or title in (ACTIONS, OTHERS)
    return bool(LIST_OF_SPELLS.match(f"{title.lower()}:") or (unfinished and not is_new))


def range_in(attacks: Iterable[str]) -> int | None:
    """Return the long range of the best ranged attack among these descriptions."""
    longest = 0
    for attack in attacks:
        if "/" not in attack and "range" not in attack.lower():
            continue
        text = re.sub(r"(?<=\d) ?- ?(?=\d+ ?(?:ft|feet))", "/", " ".join(ordinary(attack).split()))
        if _RANGED_ATTACK.search(text) or (_ATTACK.search(text) and "melee" not in text):
            spans = list(_RANGE.finditer(text)) or _TWO_RANGES.finditer(text)
            longest = max([longest, *map(long_range_in, spans)])
    return longest or None
