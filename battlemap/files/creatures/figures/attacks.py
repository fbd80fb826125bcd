"""One attack of a stat block: its bonus, and all the damage that a hit is sure to do."""

import re
from dataclasses import dataclass

from battlemap.files.creatures.figures.powers import DAMAGE, is_limited, title_of
from battlemap.files.creatures.figures.values import ordinary
from battlemap.rules.core.dice import Dice, parse_dice
from battlemap.rules.core.system import Json

_MOST_TEXT = 700
_BONUS = re.compile(r"attack(?: roll)?[:.]? ?([+-]? ?\d\d?)\b(?! ?d\d)|(?<![\w+-])([+-]? ?\d\d?)\)? to hit\b")
_BONUS_AHEAD = re.compile(r"attack|to\s+hit", re.IGNORECASE)
_HIT = re.compile(r"(?<!to )\bhit ?[:.]")
# What follows the hit's first sentence, or a saving throw, is not sure to happen.
_UNSURE = re.compile(r"(?<!ft)\. |\bmust\b|\bsaving throw|\bdc ?\d|\bmiss:")
_RIDER = re.compile(
    r"(?:\bplus|\band|\+|^,) (?:(?:the target |it )?takes )?(?:an additional |an extra |another )?$"
)
_PROVISO = re.compile(r" (?:if|when|while|against|to an?|on a|at the (?:start|end))\b")
_SELDOM = re.compile(
    r"\b(?:prone|grappled|incapacitated|restrained|willing|unconscious) (?:creature|target)"
    r"|(?:creature|target) (?:that is |that's )?(?:prone|grappled|incapacitated|restrained)"
)


@dataclass(frozen=True, slots=True)
class Attack:
    name: str
    bonus: int
    dice: Dice
    is_melee: bool = True
    # It has to recharge, or needs a target that is prone or held, so no ordinary round is made of it.
    is_seldom: bool = False

    @property
    def rank(self) -> tuple[bool, bool, float, int]:
        """What the best attack has most of."""
        return not self.is_seldom, self.is_melee, self.dice.average, self.bonus

    def written(self, number: int) -> Json:
        return {"name": self.name, "bonus": self.bonus, "dice": str(self.dice), "number": number}


def attack_in(heading: str, text: str) -> Attack | None:
    """Return the attack that an action describes, or None if it is none or does no damage."""
    if not _BONUS_AHEAD.search(text, 0, 150):
        return None
    text = " ".join(ordinary(text[:_MOST_TEXT]).split())
    if not (bonus := _BONUS.search(text, 0, 120)):
        return None
    hit = _HIT.search(text, bonus.end())
    # Some tools leave out the word "Hit".
    first = None if hit else DAMAGE.search(text, bonus.end())
    start = hit.end() if hit else first.start() if first else len(text)
    aim = text[:start]
    if (not hit and "saving throw" in aim) or not (parts := _damage(text[start:].lstrip())):
        return None
    return Attack(
        title_of(heading) or "Attack",
        int((bonus[1] or bonus[2]).replace(" ", "")),
        parse_dice("+".join(parts)),
        is_melee="melee" in aim or "range" not in aim,
        is_seldom=is_limited(heading) or bool(_SELDOM.search(aim)),
    )


def _damage(text: str) -> list[str]:
    """Return the dice of a hit's first damage, and of each rider that needs no save and has no "if"."""
    text = text[: unsure.start()] if (unsure := _UNSURE.search(text)) else text
    parts: list[str] = []
    end, is_other_grip = 0, False
    for part in DAMAGE.finditer(text):
        between, end = text[end : part.start()], part.end()
        # "or 6 (1d10 + 1) damage if used with two hands, plus": only a comma brings it back to both grips.
        is_other_grip = bool(re.search(r"\bor $", between)) or (is_other_grip and "," not in between)
        is_rider = _RIDER.search(between) and not is_other_grip and not re.search(r"\bif the\b", between)
        if not parts or (is_rider and not _PROVISO.match(text, end)):
            parts.append(part[1] or part[2] or part[3])
    return parts
