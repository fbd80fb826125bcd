"""A creature's spells, from Spellcasting and Innate Spellcasting in the words of 2014 or 2024."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from battlemap.files.creatures.figures.phrases import ABILITY
from battlemap.files.creatures.figures.values import ordinary
from battlemap.rules.core.system import Json
from battlemap.rules.grid.scenario.creature_specs import MOST_CAST

_MOST_TEXT = 4000
_MOST_USES = 20
# A list of spells that are cast at will does not say which of them are cantrips.
_CANTRIPS = (
    "acid splash, blade ward, booming blade, chill touch, control flames, create bonfire, dancing lights,"
    " druidcraft, eldritch blast, elementalism, fire bolt, firebolt, friends, frostbite, green-flame blade,"
    " guidance, gust, infestation, light, lightning lure, mage hand, magic stone, mending, message,"
    " mind sliver, minor illusion, mold earth, poison spray, prestidigitation, primal savagery,"
    " produce flame, ray of frost, resistance, sacred flame, shape water, shillelagh, shocking grasp,"
    " sorcerous burst, spare the dying, starry wisp, sword burst, thaumaturgy, thorn whip, thunderclap,"
    " toll the dead, true strike, vicious mockery, word of radiance"
)
_IS_CANTRIP = frozenset(_CANTRIPS.split(", "))
_CASTING = re.compile(r"\bspell ?casting\b|^pact magic")
_DC = re.compile(r"\bdc:? ?(?:is )?(\d\d?)\b(?! ?\+)")
_ITS_ABILITY = re.compile(rf"ability (?:score )?is {ABILITY}|{ABILITY} as (?:\w+ ){{1,2}}spell ?casting")
_LEVEL = r"([1-9])(?:st|nd|rd|th)?"
_USES = r"(\d\d?) ?(?:/|per) ?(?:day|(?:short |long )?rest|week)"
_LIST = re.compile(
    r"\b(?:(?P<cantrips>cantrips?(?: ?\([^()]{0,30}\))?:?)|(?P<will>at[ -]will|constant) ?:"
    rf"|{_USES}(?: each|e)? ?:"
    rf"|(?:(?:[1-9](?:st|nd|rd|th)? ?- ?)?{_LEVEL}[ -]level|level {_LEVEL}) ?"
    r"(?:\( ?(?:(?P<slots>\d\d?)\b)?[^()]{0,30}\) ?:?|:))"
)
_ASIDE = re.compile(r"\([^()]*\)?|\[[^\[\]]*\]")
# A footnote, or a sentence that follows the list.
_END = re.compile(r"\.(?:\s|$)|\n\s*[*†]|\s[*†]+ ?(?:the|these|this)\b|\n\s*(?:the|it|she|he|they)\s")
_SPELL = re.compile(r"[^\W\d_](?:[^\W\d_]|['/ -]){1,50}")
_IN_A_SENTENCE = re.compile(
    r"\bcasts? (?:the )?([a-z'/, -]{3,120}?)(?: spells?)?"
    r"(?=,? (?:requiring|using|without|on|in response|at will)\b| ?[(.])"
)


def is_spellcasting(heading: str) -> bool:
    """Whether a heading is of spells that the creature can cast by itself, as a coven's are not."""
    heading = heading[:80].lower()
    return bool(_CASTING.search(heading)) and "coven" not in heading and "shared" not in heading


@dataclass
class Casting:
    """A creature's spells of 1st level and up, with their names in lower case."""

    dc: int | None = None
    # By level.
    slots: dict[int, int] = field(default_factory=dict)
    spells: list[str] = field(default_factory=list)
    # The uses a day of those that take no slot, or 0 for one that is cast at will.
    innate: dict[str, int] = field(default_factory=dict)

    def read(self, heading: str, text: str, dc_by: Callable[[str], int]) -> None:
        """Add what a trait or an action says. `dc_by` gives the DC by an ability such as "cha"."""
        text = re.sub(r"[^\S\n]+", " ", ordinary(text[:_MOST_TEXT]))
        lists = list(_LIST.finditer(flat := text.replace("\n", " ")))
        opening, had_slots = flat[: lists[0].start()] if lists else flat, bool(self.slots)
        for found, end in zip(lists, [*(each.start() for each in lists[1:]), None], strict=False):
            level, names = found[4] or found[5], _names(text[found.end() : end])
            if level and found["slots"]:
                self.set_slots(int(level), int(found["slots"]))
            for name in () if found["cantrips"] else names:
                self.add(name, None if level and "will" not in found[0] else int(found[3] or 0))
        self._read_sentence(heading, opening, has_lists=bool(lists))
        # A creature has one DC here: that of the spells which take its slots, if it has both kinds.
        if self.dc is None or (self.slots and not had_slots):
            given, ability = _DC.search(flat), _ITS_ABILITY.search(opening)
            self.dc = (
                int(given[1]) if given else dc_by((ability[1] or ability[2])[:3]) if ability else self.dc
            )

    def _read_sentence(self, heading: str, opening: str, *, has_lists: bool) -> None:
        """Read "can innately cast sleep", whose uses are in the heading, or "can cast blur at will"."""
        uses = re.search(_USES, f"{ordinary(heading[:80])} {opening}")
        for found in _IN_A_SENTENCE.finditer(opening):
            is_listed = re.search(r"\b(?:following|its|their|her|his|spells?|them|it|each)\b", found[1])
            if not is_listed and (not has_lists or opening.startswith(" at will", found.end())):
                for name in _names(
                    re.sub(r",? (?:or|and(?! (?:good|water|drink|disease)\b)) ", ", ", found[1])
                ):
                    self.add(name, int(uses[1]) if uses and not has_lists else 0)

    def set_slots(self, level: int, slots: int) -> None:
        if 1 <= level <= 9 and slots > 0:
            self.slots[level] = min(slots, _MOST_USES)

    def add(self, name: str, uses: int | None = None) -> None:
        """Add a spell that takes a slot or, with `uses`, one that does not. A cantrip is passed over."""
        name = " ".join(_ASIDE.sub("", ordinary(name[:80])).split()).strip(" *")
        if not name or name in _IS_CANTRIP:
            return
        if uses is None and name not in self.spells and len(self.spells) < MOST_CAST:
            self.spells.append(name)
        elif uses is not None and len(self.innate) < MOST_CAST:
            self.innate.setdefault(name, max(0, min(uses, _MOST_USES)))

    def written(self) -> Json:
        """Return the keys of a creature, which has none if it has no spells."""
        if not self.spells and not self.innate:
            return {}
        slots = [self.slots.get(level, 0) for level in range(1, max(self.slots, default=0) + 1)]
        return {"spell_dc": self.dc, "slots": slots, "spells": self.spells, "innate": self.innate}


def _names(listed: str) -> list[str]:
    listed = _END.split(_ASIDE.sub("", listed).lstrip(), maxsplit=1)[0]
    names = (
        " ".join(each.split()).strip(" *†•·-_").removeprefix("and ") for each in re.split("[,;]", listed)
    )
    return [name for name in names if _SPELL.fullmatch(name)]
