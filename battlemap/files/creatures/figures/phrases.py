"""The short phrases of a stat block, which every format writes much as the books do."""

import html
import re
from functools import lru_cache

from battlemap.files.creatures.figures.values import label_of, ordinary, plain, shown
from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.errors import BadInput
from battlemap.rules.grid.definitions.vocabulary import Save

SHORT_ABILITIES = {save.value[:3]: save for save in Save}
ABILITY = rf"(?<![a-z])({'|'.join([*Save, *SHORT_ABILITIES])})(?![a-z])"
_NAMED = rf"(?<![a-z])({'|'.join([*Save, *SHORT_ABILITIES])}|stealth|perception)(?![a-z])"
_NAME_FIRST = re.compile(
    rf"(?<!passive ){_NAMED}(?:(?: save| check)?[ :=*(),.]{{0,4}}([+-]? ?\d+)(?!\d*d\d))?"
)
_BONUS_FIRST = re.compile(rf"(?:([+-]? ?\d+) ?(?:to )?)?{_NAMED}")
_THOUSANDS = r"[1-9]\d?(?:[,. ']\d{3})(?![\dd])"
_LEADING = re.compile(rf"({_THOUSANDS})|(\d+)(?:[.,][05]0?)?(?![.,]?\d| ?d ?\d)")
_HIT_DICE = re.compile(r"\(?(\d+ ?d ?\d+(?: ?[+-] ?\d+(?:d\d+)?)*)\)?(?: ?[(=] ?(\d+))?")
_MOST_TEXT = 1000
_MARKUP = re.compile(
    r"</?[a-zA-Z][^<>\n]{0,200}+>|[*_\u00ad\u200b]+|\[\[(?:[^\[\]|\n]{0,200}+\|)?|\]\]|\]\([^()\n]{0,200}+\)|\[(?=[^\[\]\n]{0,80}+\]\()"
)
_BREAK = re.compile(r"<br ?/?>|</p>")


def without_markup(text: str, line_break: str = "\n") -> str:
    """Strip HTML's tags and Markdown's emphasis from text, and keep only a link's words."""
    return html.unescape(_MARKUP.sub("", _BREAK.sub(line_break, text)))


def leading_number(value: object, what: str) -> int | None:
    """Read the number at the start of "22 (5d6 + 5)" or "1,050", or else the average of "5d6 + 5"."""
    if type(value) is int:
        return value
    if (text := plain(str(value)[:200] if isinstance(value, str) else value, what)) is None:
        return None
    if found := _LEADING.match(text):
        return int(re.sub(r"\D", "", found[1] or found[2]))
    if found := _HIT_DICE.match(text):
        return int(found[2] or parse_dice(found[1]).average)
    raise BadInput(f'{what} "{shown(value)}" does not start with a whole number')


def bonuses(value: object) -> dict[str, object]:
    """Return bonuses by name, from "Dex +7, Con +10", a table of them, or a list of either.

    One that is named without a number is True.
    """
    if isinstance(value, list):
        return {name: bonus for each in value[:50] for name, bonus in bonuses(each).items()}
    if isinstance(value, dict):
        return {label_of(name): bonus for name, bonus in value.items() if bonus is not False}
    return dict(_bonuses_in(value[:_MOST_TEXT])) if isinstance(value, str) else {}


@lru_cache(maxsize=512)
def _bonuses_in(text: str) -> tuple[tuple[str, object], ...]:
    text = " ".join(re.sub(rf"\({ABILITY}\)", "", ordinary(text)).split())
    if re.match(r"[+-]? ?\d", text):
        found = [(name, bonus) for bonus, name in _BONUS_FIRST.findall(text)]
    else:
        found = _NAME_FIRST.findall(text)
    # Of two mentions, such as "Stealth +4 (Stealth +6 in snow)", the first counts.
    return tuple((name, bonus or True) for name, bonus in reversed(found))
