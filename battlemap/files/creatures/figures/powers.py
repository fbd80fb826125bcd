"""A breath weapon or a Frightful Presence, as the books and their imitators word it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from battlemap.files.creatures.figures.phrases import ABILITY, SHORT_ABILITIES
from battlemap.files.creatures.figures.values import feet, ordinary, shown
from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.spellbook import read_spell
from battlemap.rules.grid.definitions.vocabulary import DamageType, Save

_MOST_TEXT = 4000
_USUAL_RECHARGE = 5
_LINE_WIDTH = 5
_NAME = re.compile(r"(?<!hold )\bbreath[se]?\b|\b(?:fright(?:ful|ening)|fearsome) presence|\b\w{3,}breath\b")
EXHALES = r"\W{1,6}(?:\w+ ){1,4}(?:exhales|breathes)\b"
_NAMED_BREATH = re.compile(
    r"(?:^|[\n.:*_•-] ?)"
    rf"((?:[A-Z][a-z]+ ){{1,2}}(?:[Bb]reath(?: \([^()]{{1,40}}\))?|[A-Z][a-z]+(?={EXHALES})))[.:*_]"
)
_AN_ATTACK = re.compile(r"(?:melee|ranged) (?:\w+ )?attack(?: roll)?:|\d to hit\b")

_RECHARGE = re.compile(
    r"recharges?\W{0,3}?(?:1?d6\W{0,3})?(?:on (?:a )?(?:(?:d6 )?roll of )?)?([1-6⚀-⚅])(?!d\d| round)"
    r"|\(([2-6]) ?- ?6\)"
)
_LIMIT_LATER = re.compile(r"\brecharges? (?:\d|on|after)[^.]*|(?:do so|use (?:\w+ ){1,3}?) ?again until[^.]*")
_PERIOD = r"(?:day|sr|lr|(?:short |long )?rest|encounter)"
_TIMES = re.compile(rf"\b(\d|once|twice) ?(?:/|per|a|times? (?:per|a)) ?{_PERIOD}")
_RESTS = re.compile(r"\b(?:rest|dawn|dusk|daily|recharge)")
_LIMIT_FIRST = re.compile(r"\W{0,3}(?:\([^()]{1,60}\)|recharges?[^.]{1,40})")

_GAP = r"[ -]{0,2}"
_UNIT = r"f(?:oo|ee)?t\b\.?|'|m(?:eter|etre)?s?\b"
_LENGTH = rf"(?<![\d.])(?P<number>\d{{1,3}}(?:[.,]5)?){_GAP}(?P<unit>{_UNIT})(?!\.?{_GAP}wide)"
_WIDTH = rf"(?P<width>\d{{1,3}}){_GAP}(?:{_UNIT})?{_GAP}"
_SHAPE = r"(?P<shape>cone|line|cube|radius|diameter|sphere|emanation)"
_AREAS = (
    # "5-foot by 30-foot line"
    re.compile(rf"{_WIDTH}(?:by|x|×){_GAP}{_LENGTH} ?(?:wide |long )?(?P<shape>line)"),
    # "30-foot cone", and "60-foot-long, 5-foot-wide line"
    re.compile(rf"{_LENGTH}{_GAP}(?:long,? (?:and |by )?)?(?:{_WIDTH}wide,? )?(?:[a-z]+ )??{_SHAPE}"),
    # "a line of acid that is 5 feet wide and 60 feet long"
    re.compile(rf"\b(?P<shape>line|cone)\b(?! of sight)(?:[^.]|(?<=ft)\.){{0,50}}?{_LENGTH}"),
)
_WIDE = re.compile(rf"(?<![\d.])(\d{{1,3}}(?:[.,]5)?){_GAP}({_UNIT})\.?{_GAP}wide")
_WITHIN = re.compile(rf"within {_LENGTH}")
_ABOUT_A_POINT = re.compile(rf"within {_LENGTH} of (?:that|the) point")
_AT_A_POINT = re.compile(rf"\bpoint [^.]{{0,40}}?within {_LENGTH}")

_DC = r"dc:? ?(\d\d?)"
_SAVES = re.compile(
    rf"{_DC},? \(?{ABILITY}|{ABILITY} (?:saving throw|save)?\W{{0,4}}(?:(?:with a|against|at|vs\.?) )?{_DC}"
)

_DICE = r"\d{1,3} ?d ?\d{1,3}(?: ?[+-] ?\d{1,3}(?:d\d{1,3})?\b)*"
_TYPE = "|".join(DamageType)
# "21 (6d6)", "6d6 (21)", "6d6" or a bare number.
_AMOUNT = rf"(?:\d+ ?)?[(\[] ?({_DICE}) ?[)\]]|({_DICE})(?: ?\(\d+\))?|(\d{{1,3}})(?= (?:{_TYPE}) damage)"
DAMAGE = re.compile(
    rf"(?<![\w(])(?:{_AMOUNT})(?! less| fewer) ?(?:points? of )?"
    rf"(?:({_TYPE})\b(?: damage)?|(?:[a-z,]+ ){{0,3}}?damage(?! rolls?))"
)
_JOINED = re.compile(
    r"(?: on a fail\w*(?: save)?)?(?:, |,? ?(?:and|plus|\+) )(?:takes? |an additional |an extra |another )*"
)
_HALF = re.compile(r"\bhal(?:f|ve[ds])\b|\b1/2\b|\b50 ?%|\dd\d+\)? [a-z ]{0,25}on a success")
_OTHER_HALF = re.compile(
    r"\bhalf[- ](?:dragon|cover|(?:\w+ )?(?:speed|mov))|\b(?:deals?|do(?:es)?) (?:only )?half"
    r"|\b(?:speed|movement)s? (?:\w+ ){0,3}hal(?:f|ved)|halves (?:\w+ )?speed"
)
_HARMS = re.compile(
    r"\dd\d(?![^.]{0,12}(?:round|minute|hour|day|from|less))|\d\W{0,3}(?!less)(?:\w{1,20} )?damage"
    r"|damage on a fail"
)
_LINGERS = re.compile(r" (?:at the (?:start|end) of|for (?:each|every))")
_A_CHOICE = re.compile(
    rf"(?:cone|line|{_TYPE}),? or (?:in )?(?:an? \d+-foot|{_TYPE})|{ABILITY} or {ABILITY} sav"
)


@dataclass
class Power:
    """A power's figures as they are read. A format that stores some of them apart sets those itself."""

    name: str
    recharge: int | None = None
    # How often it can be used between rests.
    times: int | None = None
    save: Save | None = None
    dc: int | None = None
    # "cone", "line", "cube" or "sphere", and its length or radius in feet.
    shape: str | None = None
    size: int | None = None
    # A line's width in feet, if its words give one.
    width: int | None = None
    # How far off a sphere or a cube may be put.
    range: int | None = None
    # The dice of each part, and its type if that is known.
    damage: list[tuple[str, str | None]] = field(default_factory=list)
    # Whether a save halves the damage, and does not cancel it.
    halves: bool = False
    # Its words speak of damage, whether or not that could be read.
    harms: bool = False
    # Its words offer more than one area, type or save.
    has_choices: bool = False
    # It returns after so many rounds, for which the usual recharge stands in.
    is_timed: bool = False

    @classmethod
    def from_words(cls, heading: str, text: str) -> Self:
        """Read what it can from a heading, such as "Fire Breath (Recharge 5–6)", and its text."""
        power = cls(title_of(heading))
        text = " ".join(ordinary(text[:_MOST_TEXT]).split())
        power.read_limit(f"{heading} {first[0]}" if (first := _LIMIT_FIRST.match(text)) else heading)
        if save := _SAVES.search(text):
            power.save, power.dc = SHORT_ABILITIES[(save[2] or save[3])[:3]], int(save[1] or save[4])
            # The next action may have no heading that could be told.
            text = text[: attack.start()] if (attack := _AN_ATTACK.search(text, save.end())) else text
        if not (power.recharge or power.times) and (later := _LIMIT_LATER.search(text)):
            power.read_limit(later[0])
        power.has_choices = bool(_A_CHOICE.search(text))
        power._read_area(text)
        power._read_damage(text)
        return power

    @property
    def frightens(self) -> bool:
        return "presence" in self.name.lower()

    def read_limit(self, words: str) -> None:
        """Read how often it can be used, from such words as "Recharge 5–6" or "1/Day"."""
        words = " ".join(ordinary(words[:200]).split())
        if found := _RECHARGE.search(words):
            least = found[1] or found[2]
            least_roll = int(least) if least.isdigit() else ord(least) - ord("⚀") + 1
            self.recharge = least_roll if least_roll > 1 else None
        elif found := _TIMES.search(words):
            self.times = {"once": 1, "twice": 2}.get(found[1]) or int(found[1])
        elif re.search(r"\d (?:round|turn)s?\b", words):
            self.recharge, self.is_timed = _USUAL_RECHARGE, True
        elif _RESTS.search(words):
            self.times = 1

    def _read_area(self, text: str) -> None:
        within = _WITHIN.search(text)
        area = next(filter(None, (each.search(text) for each in _AREAS)), None)
        if not area and not self.frightens and (about := _ABOUT_A_POINT.search(text)):
            self.shape, self.size = "sphere", feet(about[1], about[2])
            self.range = (
                feet(point[1], point[2]) if (point := _AT_A_POINT.search(text, 0, about.start())) else None
            )
        elif within and (self.frightens or (not area and re.search("(?:each|all|any) creature", text))):
            self.shape, self.size = "sphere", feet(within[1], within[2])
        elif area:
            self.shape = area["shape"] if area["shape"] in ("cone", "line", "cube") else "sphere"
            # A line may be given as 5 by 30, or as 30 by 5.
            sides = (area["number"], area.groupdict().get("width") or "0")
            self.size = max(feet(each, area["unit"]) for each in sides)
            if self.shape == "line":
                wide = _WIDE.search(text)
                across = feet(wide[1], wide[2]) if wide else min(feet(each, area["unit"]) for each in sides)
                self.width = across or None
            if area["shape"] == "diameter":
                self.size = max(5, self.size // 2)
            if self.shape in ("sphere", "cube") and (point := _AT_A_POINT.search(text)):
                self.range = feet(point[1], point[2])

    def _read_damage(self, text: str) -> None:
        self.harms, end = bool(_HARMS.search(text)), 0
        for part in DAMAGE.finditer(text):
            # Damage that is named later on is for later turns, or for something else.
            if self.damage and not _JOINED.fullmatch(text, end, part.start()):
                break
            self.damage.append((part[1] or part[2] or part[3], part[4]))
            end = part.end()
        self.halves = bool(_HALF.search(_OTHER_HALF.sub("", text)))

    def remarks(self) -> Iterator[str]:
        """Yield what is assumed in making it a power of Battlemap's."""
        name = shown(self.name)
        if self.frightens:
            return
        if self.times and self.times > 1 and not self.recharge:
            yield f"{name} is used once a battle"
        if not self.times and not self.recharge:
            yield f"{name} has no limit, as none is given"
        if any(kind is None for _, kind in self.damage[:2]):
            yield f"{name} does fire damage, as no single type is given"
        if self.shape == "line" and self.width and self.width > _LINE_WIDTH:
            yield f"{name} is {_LINE_WIDTH} ft wide, as every line is, and not {self.width}"
        if self.has_choices:
            yield f"{name} has only the first of its choices"
        if self.is_timed:
            yield f"{name} recharges on {_USUAL_RECHARGE} or 6, and not after so many rounds"
        if len(self.damage) > 2:
            yield f"{name} does only its first two kinds of damage"

    def written(self) -> Json:
        """Return it as the bestiary writes a power, or raise `BadInput` with what it lacks."""
        needed = {
            "area": self.size and (self.shape or self.frightens),
            "saving throw": self.save and self.dc,
            "damage": self.frightens or self.damage or not self.harms,
        }
        if lacking := next((what for what, found in needed.items() if not found), None):
            raise BadInput(f"{shown(self.name)} has no {lacking} that can be read")
        keys: Json = {"name": self.name} | self._effect() | {"size": self.size, "range": self.range}
        keys |= {"save": self.save and self.save.value, "dc": self.dc, "recharge": self.recharge}
        keys["once"] = self.frightens or (bool(self.times) and not self.recharge)
        keys = {key: value for key, value in keys.items() if value}
        try:
            read_spell(keys)
        except BadInput as error:
            raise BadInput(f"{shown(self.name)} cannot be used ({error})") from None
        return keys

    def _effect(self) -> Json:
        if self.frightens:
            return {"kind": "fear"}
        keys: Json = {"shape": None if self.shape == "sphere" else self.shape}
        if not self.damage:
            return {"kind": "hinder"} | keys
        for prefix, (dice, kind) in zip(("", "second_"), self.damage, strict=False):
            # Fire is the default.
            keys |= {f"{prefix}damage": str(parse_dice(dice)), f"{prefix}type": kind != "fire" and kind}
        return keys | {"save_cancels": not self.halves}


def title_of(heading: str) -> str:
    """Return an action's name without its limit or any other aside."""
    name = " ".join(re.split(r"[({\[]", heading[:200])[0].split()).strip(" .:*_")[:80]
    return name.title() if name.isupper() else name


def is_power(name: str) -> bool:
    return bool(_NAME.search(name[:200].lower()))


def other_blast(heading: str, text: str) -> Power | None:
    """Return an action that is no breath, but like one harms an area now and then.

    Raises `BadInput` if its damage does not simply follow from its first saving throw.
    """
    if not is_limited(heading):
        return None
    power = Power.from_words(heading, text)
    if not (power.shape and power.dc and power.damage):
        return None
    text = " ".join(ordinary(text[:_MOST_TEXT]).split())
    damage = DAMAGE.search(text)
    lead, rest = (text[: damage.start()], text[damage.end() :]) if damage else ("", "")
    if _AN_ATTACK.search(lead) or not Power.from_words("", lead).shape:
        return None
    if len(_SAVES.findall(lead)) > 1 or _LINGERS.match(rest):
        raise BadInput(f"{shown(power.name)} is more than one blast")
    return power


def is_limited(heading: str) -> bool:
    """Whether an action's heading says that it has to recharge, or has so many uses."""
    if not (words := heading.partition("(")[2].strip(" )")):
        return False
    limit = Power("")
    limit.read_limit(f"({words})")
    return bool(limit.recharge or limit.times)


def powers_in(heading: str, text: str) -> list[Power]:
    """Return the powers in an action. "Breath Weapons" holds several, which share its recharge."""
    opening, *parts = _NAMED_BREATH.split(text[:_MOST_TEXT])
    if not parts or _SAVES.search(opening.lower()):
        return [Power.from_words(heading, text)]
    limit = f"{heading} {opening}"
    powers = [Power.from_words(name, words) for name, words in zip(parts[::2], parts[1::2], strict=True)]
    for power in powers:
        if not power.recharge and not power.times:
            power.read_limit(limit)
    return powers
