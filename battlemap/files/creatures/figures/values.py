"""Figures as stat blocks and spreadsheets write them. Each reader gives None for a blank."""

import datetime
import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

from battlemap.rules.core.errors import BadInput
from battlemap.rules.grid.model.unit_card import RATINGS, Size

_BLANKS = {"", "-", "--", "n/a", "na", "#n/a", "none", "null", "nan", "?", "---"}
_PLAIN = str.maketrans({"−": "-", "–": "-", "—": "-", "⁄": "/", "’": "'", "‑": "-", "‐": "-", "′": "'"})
_MOST_FIGURE = 300
_WHOLE = re.compile(r"([+-]?) ?(\d{1,6})(?:[.,]0{1,2})?(?: ?\([^()]*\)|\*)?")
_EXPONENT = re.compile(r"-?\d(?:[.,]\d+)?e[+-]\d\d?")
_MONTH = (
    r"(?:jan|f[eé][bv]|m[aä]r|a[pvb]r|ma[iy]|jun|jul|a[uog][ûgo]|se[pt]|o[ck]t|nov|de[cz]|ene|gen)[^\W\d]*\.?"
)
_DATE = re.compile(
    rf"\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}(?:[ t].*)?|\d\d?\.\d\d?\.|0\d[-/]\d\d"
    rf"|\d\d?[-/. ]+{_MONTH}.*|{_MONTH}[-/. ]+\d.*"
    # What a date becomes when its cell is set back to a number.
    r"|[345]\d{4}(?:[.,]0+)?"
)
_CHALLENGE = re.compile(r"(?:cr ?)?(?:0 (?=1/))?(\d{1,2} ?/ ?[1-9]|\d{0,2}[.,]?\d{1,9})(?: ?\(.*\)|\*)?")
_RATING_OF = {Fraction(cr): cr for cr in RATINGS} | {Fraction("0.13"): "1/8", Fraction("0.12"): "1/8"}
_NUMBER = r"[1-9]\d?[,. ]\d{3}(?!\d)|\d{1,6}(?:[.,]\d\d?(?!\d))?"
_UNIT = r"(?:ft|feet|foot|m|meters?|metres?)\b\.?|'"
DISTANCE = rf"(?<![\d.])({_NUMBER}) ?({_UNIT})?"
SPAN = rf"{DISTANCE}(?: ?/ ?({_NUMBER}) ?({_UNIT})?)?"
_RANGE = re.compile(rf"(?:ranged? )?\(?{SPAN}\)?")
_SIZES = {size.value: size for size in Size} | {"titanic": Size.GARGANTUAN, "colossal": Size.GARGANTUAN}
SIZE = "|".join(_SIZES)
_SHORT_SIZES = {size[0]: size for size in Size} | {
    "sm": Size.SMALL,
    "med": Size.MEDIUM,
    "lg": Size.LARGE,
    "grg": Size.GARGANTUAN,
}
_OR = r"\.? ?(?:or|to|/|,|;|-|\|)? ?"
_SHORT = "|".join(_SHORT_SIZES)
_SIZE = re.compile(rf"^({_SHORT})\b({_OR}(?:{_SHORT})\b)?(?!')|\b({SIZE})\b({_OR}(?:{SIZE})\b)?")


def shown(value: object) -> str:
    """Return a value as short, printable text for a message."""
    return " ".join("".join(c if c.isprintable() else " " for c in str(value)[:40]).split())


def plain(value: object, what: str) -> str | None:
    """Return a short value in lower case, with ordinary signs and single spaces, or None for a blank."""
    if value is None:
        return None
    if isinstance(value, dict | list):
        raise BadInput(f"{what} should be one value, not several")
    if len(text := str(value)) > _MOST_FIGURE and len(text := text.strip()) > _MOST_FIGURE:
        raise BadInput(f"{what} is over {_MOST_FIGURE} characters long")
    return _tidied(text)


# The same few figures come again and again.
@lru_cache(maxsize=2048)
def _tidied(text: str) -> str | None:
    # People write '1/4 or ="1/4" to keep a spreadsheet from making a date of it.
    text = " ".join(ordinary(text).split()).lstrip("'=").strip('"')
    if _EXPONENT.fullmatch(text):
        return f"{float(text.replace(',', '.')):g}"
    return None if text in _BLANKS else text


def ordinary(text: str) -> str:
    """Return text in lower case, with typographic signs replaced by ASCII ones."""
    return (text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_PLAIN)).lower()


def label_of(value: object) -> str:
    """Return only the letters of a name, such as a skill's, in lower case."""
    return "".join(filter(str.isalpha, ordinary(str(value)[:80])))


def whole(value: object, what: str) -> int | None:
    """Read a whole number. `what` names it in an error."""
    if type(value) is int:
        return value
    if (text := plain(value, what)) is None:
        return None
    if len(text) < 7 and text.isdecimal():
        return int(text)
    if not (found := _WHOLE.fullmatch(text)):
        raise BadInput(f'{what} "{shown(value)}" is not a whole number')
    return int(found[1] + found[2])


def modifier_of(score: object, what: str) -> int | None:
    """Return the modifier of a score, which may be written "14 (+2)"."""
    if (number := whole(score, what)) is None:
        return None
    if not 0 <= number <= 50:
        raise BadInput(f"{what} {shown(number)} is not an ability score")
    return (number - 10) // 2


def refuse_date(value: object, what: str, example: str) -> None:
    """Raise `BadInput` if a spreadsheet has turned the value into a date."""
    if isinstance(value, datetime.date) or _DATE.fullmatch(plain(value, what) or ""):
        raise BadInput(
            f'{what} "{shown(value)}" is a date: the spreadsheet made one of something like {example}.'
            " Format the column as text, and type it again"
        )


def challenge(value: object) -> str | None:
    """Read a challenge rating, however it is spelt, as "1/4" or "5"."""
    if (text := plain(value, "CR")) is None or text in RATINGS:
        return text
    refuse_date(value, "CR", "1/4")
    found = _CHALLENGE.fullmatch(text)
    if not found or not (cr := _RATING_OF.get(Fraction(found[1].replace(",", ".").replace(" ", "")))):
        raise BadInput(f'CR "{shown(value)}" is not a challenge rating: 0, 1/8, 1/4, 1/2, or 1 to 30')
    return cr


def feet(number: str, unit: str | None) -> int:
    """Return the feet in the two groups of `DISTANCE`. Metres are the game's: 1.5 to a 5-foot step."""
    amount = float(re.sub(r"[,. ](?=\d{3})", "", number).replace(",", "."))
    if unit and unit.startswith("m"):
        return round(amount / 0.3)
    if not amount.is_integer():
        raise BadInput(f'"{number}" is not a whole number of feet')
    return int(amount)


def long_range(value: object, unit: str = "") -> int | None:
    """Read the long range in feet from "320", "80/320 ft." and the like."""
    if (text := plain(value, "Range")) is None or text in ("melee", "touch", "self", "no"):
        return None
    if not text.isdigit() or len(text) == 5:
        refuse_date(value, "Range", "5/15")
    if not (found := _RANGE.fullmatch(text)):
        raise BadInput(f'Range "{shown(value)}" is not like 320 or 80/320')
    return long_range_in(found, unit) or None


def long_range_in(span: re.Match[str], unit: str = "") -> int:
    """Return the longer distance in a match of `SPAN`."""
    return feet(span[3] or span[1], span[4] or span[2] or unit)


def size_in(value: object) -> tuple[Size, bool] | None:
    """Read the first size in "Small", "S, M" or "Large beast", and say whether a second is offered."""
    if (text := plain(", ".join(map(str, value)) if isinstance(value, list) else value, "Size")) is None:
        return None
    if not (found := _SIZE.search(text)):
        raise BadInput(f'Size "{shown(value)}" is not one of Tiny to Gargantuan')
    return _SHORT_SIZES[found[1]] if found[1] else _SIZES[found[3]], bool(found[2] or found[4])
