"""The phrases of a stat block, which every format writes much as the books do."""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from battlemap.files.creatures.values import ordinary, plain, shown, tables, whole
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.spellbook import read_spell
from battlemap.rules.grid.definitions.vocabulary import DamageType, Save

SHORT_ABILITIES = {save.value[:3]: save for save in Save}
_TYPES = "|".join(DamageType)
_BONUS = re.compile(r"([a-z][a-z ]*?)[\s:*]*([+-] ?\d{1,3}|\d{1,3})\b")
_CONDITION = re.compile(r"\b(?:from|non-? ?magic\w*|while|that|except|unless|against|with|in)\b|\(")
_PHYSICAL = re.compile(
    r"(?:non-? ?magic\w* )?(?:(?:bludgeoning|piercing|slashing)(?:,? (?:and |or )?|$))+(?:damage )?$"
)
_MOST_TEXT = 4000
_AREA = re.compile(r"(\d+)[- ]+(?:foot|feet|ft\.?)(?:[- ]long,?(?: \d+-foot-wide)?)?[- ](cone|line)")
_LONG_LINE = re.compile(r"(line)\b[^.]{0,40}?(\d+) (?:ft|feet)\.? long")
_ROUND_IT = re.compile(r"within (\d+) (?:ft|feet)|(\d+)-foot emanation")
_DC = re.compile(rf"dc (\d+) ({'|'.join(Save)})|({'|'.join(Save)}) saving throw\W{{0,4}}dc (\d+)")
_DAMAGE = re.compile(rf"\((\d+d\d+(?: ?[+-] ?\d+)?)\) ({_TYPES})")
_RECHARGE = re.compile(r"recharge\D{0,8}([2-6])")
_WORD = r"[A-Z][a-z'’-]{1,20}"
_TITLE = rf"{_WORD}(?: (?:{_WORD}|of|the)){{0,3}}(?: \([^()\n]{{1,40}}\))?"
_HEADING = re.compile(rf"(?:^|(?<=[.:] ))[ *_]{{0,6}}({_TITLE})\.[*_]{{0,3}}\s", re.MULTILINE)
_MARKUP = re.compile(
    r"</?[a-zA-Z][^<>\n]{0,200}+>|[*_\u00ad\u200b]+|\[\[(?:[^\[\]|\n]{0,200}+\|)?|\]\]|\]\([^()\n]{0,200}+\)|\[(?=[^\[\]\n]{0,80}+\]\()"
)
_BREAK = re.compile(r"<br ?/?>|</p>")
_NAMED_BREATH = re.compile(r"(?:^|[\n.:*_] ?)([A-Z][a-z]+ Breath)[.*_]")


def without_markup(text: str, *, keep_lines: bool = False) -> str:
    """Strip HTML's tags and Markdown's emphasis from text, and keep only a link's words."""
    return html.unescape(_MARKUP.sub("", text if keep_lines else _BREAK.sub("\n", text)))


def marked_up_actions(record: Json, key: str) -> list[tuple[object, str]]:
    """Return the name of each of a record's actions, and its text under `key` without markup."""
    return [(each.get("name"), without_markup(str(each.get(key)))) for each in tables(record, "actions")]


def leading_number(value: object, what: str) -> int | None:
    """Read the number at the start of "22 (5d6 + 5)" or "13 (natural armor)"."""
    if type(value) is int:
        return value
    if (text := plain(str(value)[:200] if isinstance(value, str) else value, what)) is None:
        return None
    if not (found := re.match(r"\d{1,3}(?:,\d{3})+|\d+(?!\d*d\d)", text)):
        raise BadInput(f'{what} "{shown(value)}" does not start with a number')
    return int(found[0].replace(",", ""))


def bonuses(value: object, what: str) -> dict[str, int]:
    """Read bonuses by lower-case name from "Dex +7, Con +10", a table of them, or a list of either."""
    if isinstance(value, list):
        return {name: bonus for each in value[:50] for name, bonus in bonuses(each, what).items()}
    if isinstance(value, dict):
        found = {
            str(name).lower(): whole(bonus, what)
            for name, bonus in value.items()
            if not isinstance(bonus, dict | list)
        }
        return {name: bonus for name, bonus in found.items() if bonus is not None}
    text = " ".join(ordinary(str(value or "")[:_MOST_TEXT]).split())
    return {name.strip(): int(bonus.replace(" ", "")) for name, bonus in _BONUS.findall(text)}


def saves_in(value: object) -> dict[Save, int]:
    found = bonuses(value, "A saving throw").items()
    return {SHORT_ABILITIES[name[:3]]: bonus for name, bonus in found if name[:3] in SHORT_ABILITIES}


def damage_types(value: object) -> list[str]:
    """Return the damage types that are listed with no condition such as "from nonmagical attacks"."""
    if isinstance(value, list):
        # Some tools part one clause at its commas, and others give each clause whole.
        parts = [each for each in value[:50] if isinstance(each, str)]
        value = "".join(each + ("; " if _CONDITION.search(each.lower()) else ", ") for each in parts)
    return list(_damage_types(value[:_MOST_TEXT])) if value and isinstance(value, str) else []


@lru_cache(maxsize=512)
def _damage_types(text: str) -> tuple[str, ...]:
    found = set[str]()
    for clause in " ".join(ordinary(text).split()).split(";"):
        if condition := _CONDITION.search(clause):
            # In "cold, bludgeoning and slashing from …" the condition is on the last run alone.
            before = clause[: condition.start()]
            physical = _PHYSICAL.search(before)
            clause = before[: physical.start()] if physical else before.rpartition(",")[0]
        found.update(re.findall(rf"\b(?:{_TYPES})\b", clause))
    return tuple(sorted(found))


def actions_in(text: str) -> list[tuple[str, str]]:
    """Split running text into actions, each with its name and its description."""
    parts = _HEADING.split(text)
    actions = [("", parts[0])]
    for name, words in zip(parts[1::2], parts[2::2], strict=True):
        if "weapons" in actions[-1][0].lower() and name.endswith("Breath"):
            actions[-1] = actions[-1][0], f"{actions[-1][1]}\n{name}. {words}"
        else:
            actions.append((name, words))
    return actions


def is_power(name: str) -> bool:
    return "breath" in (name := name.lower()) or "frightful presence" in name


def powers_in(name: str, text: str) -> Iterator[Json | str]:
    """Yield the powers in an action: each as its keys, or as its name if it cannot be understood."""
    heading, text = ordinary(name), text[:_MOST_TEXT]
    recharge = _RECHARGE.search(heading)
    limit: Json = {"recharge": int(recharge[1])} if recharge else {"once": True} if "/day" in heading else {}
    title = re.sub(r"\s*[({].*", "", name).strip(" .*_")[:80]
    parts = _NAMED_BREATH.split(text) if "weapons" in heading else []
    for each, words in zip(parts[1::2], parts[2::2], strict=True) if len(parts) > 1 else [(title, text)]:
        found: Json | str = each
        if keys := _figures(each, " ".join(ordinary(words).split())):
            with suppress(BadInput):
                found = read_spell({"name": each} | limit | keys).written()
        yield found


def _figures(name: str, text: str) -> Json | None:
    """Return a power's save, area and damage from its description, or None if they are not all there."""
    if not (save := _DC.search(text)):
        return None
    keys: Json = {"save": save[2] or save[3], "dc": save[1] or save[4]}
    if "presence" in name.lower():
        near = _ROUND_IT.search(text)
        return near and keys | {"kind": "fear", "size": near[1] or near[2], "once": True}
    if area := _AREA.search(text):
        keys |= {"size": area[1], "shape": area[2]}
    elif area := _LONG_LINE.search(text):
        keys |= {"size": area[2], "shape": area[1]}
    else:
        return None
    if not (damage := _DAMAGE.findall(text)):
        return None if "damage on a failed" in text else keys | {"kind": "hinder"}
    second = {"second_damage": damage[1][0], "second_type": damage[1][1]} if len(damage) > 1 else {}
    return keys | {"damage": damage[0][0], "type": damage[0][1], "save_cancels": "half" not in text} | second
