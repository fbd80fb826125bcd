"""A creature's spells, from Spellcasting and Innate Spellcasting in the words of 2014 or 2024."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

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
_CASTING = re.compile(r"\bspell ?casting\b|^pact magic|^(?:innate|(?:innate )?spells)$")
_CASTS = re.compile(r"\b(?:casts|can (?:innately )?cast)\s")
_DC = re.compile(r"\bdc:? ?(?:is )?(\d\d?)\b(?! ?\+)")
_ITS_ABILITY = re.compile(rf"ability (?:score )?is {ABILITY}|{ABILITY} as (?:\w+ ){{1,2}}spell ?casting")
_LEVEL = r"([1-9])(?:st|nd|rd|th)?"
_USES = r"(\d\d?) ?(?:/|per) ?(?:day|(?:short |long )?rest|week)"
LIST_OF_SPELLS = re.compile(
    r"\b(?:(?P<cantrips>cantrips?(?: ?\([^()]{0,30}\))?:?)|(?P<will>at[ -]will|constant) ?:"
    rf"|{_USES}(?: each|e)? ?:"
    rf"|(?:(?:[1-9](?:st|nd|rd|th)? ?- ?)?{_LEVEL}[ -]level|level {_LEVEL}) ?"
    r"(?:\( ?(?:(?P<slots>\d\d?)\b)?[^()]{0,30}\) ?:?|:))"
)
_ONCE = re.compile(r"\bonce\b|\brest\b")
_ASIDE = re.compile(r"\([^()]*\)?|\[[^\[\]]*\]")
# A footnote, or a sentence that follows the list.
_END = re.compile(
    r"\.(?:\s|$)|\n\s*[*†]|\s[*†]+ ?(?:the|these|this)\b"
    r"|\n\s*(?:the|it|she|he|they)\s|(?:bonus |re)?actions\b"
)
# Where a block has lost its line breaks, the next trait follows the last spell at once.
_RUN_ON = re.compile(r"( (?!and)[a-z]{3,20}|\)) {1,2}(?:The |[A-Z][a-z]+(?: [A-Z][a-z]+){0,3}\. (?=[A-Z]))")
_SPELL = re.compile(r"[^\W\d_](?:[^\W\d_]|['/ -]){1,50}")
_IN_A_SENTENCE = re.compile(
    r"\bcasts? (?:the )?([a-z'/, -]{3,120}?)(?: spells?)?"
    r"(?=,? (?:requiring|using|without|on|in response|at will|once|twice)\b| ?[(.])"
)


def is_spellcasting(heading: str, text: str = "") -> bool:
    """Whether a feature is of spells that the creature can cast by itself, as a coven's are not."""
    heading = heading[:80].lower()
    if (
        "cast" not in heading
        and not heading.startswith(("pact", "innate", "spells"))
        and "casting ability" not in text
    ):
        return False
    # In the layout of 2024, a spell that is a bonus action or a reaction has a heading of its own.
    casts = _CASTING.search(heading) or ("casting ability" in text and _CASTS.search(text[:200]))
    return bool(casts) and not re.search("coven|shared|variant", heading)


@dataclass
class Casting:
    """A creature's spells of 1st level and up, with their names in lower case."""

    dc: int | None = None
    # By level.
    slots: dict[int, int] = field(default_factory=dict)
    spells: list[str] = field(default_factory=list)
    # The uses a day of those that take no slot, or 0 for one that is cast at will.
    innate: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, creature: Json) -> Self:
        """Return the spells of a creature as the library keeps it."""
        slots = dict(enumerate(creature.get("slots", ()), 1))
        return cls(
            creature.get("spell_dc"), slots, [*creature.get("spells", ())], {**creature.get("innate", {})}
        )

    def read(self, heading: str, text: str, dc_by: Callable[[str], int]) -> None:
        """Add what a trait or an action says. `dc_by` gives the DC by an ability such as "cha"."""
        opening, colon, rest = text[:_MOST_TEXT].partition(":")
        lines = ordinary(opening + colon + _RUN_ON.sub(r"\1. ", rest)).splitlines()
        text = "\n".join(filter(None, (" ".join(line.split()) for line in lines)))
        lists = list(LIST_OF_SPELLS.finditer(flat := text.replace("\n", " ")))
        opening, had_slots = flat[: lists[0].start()] if lists else flat, bool(self.slots)
        for found, end in zip(lists, [*(each.start() for each in lists[1:]), None], strict=False):
            level, names = found[4] or found[5], names_in(text[found.end() : end])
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
        limit = f"{ordinary(heading[:80])} {opening}"
        uses = int(given[1]) if (given := re.search(_USES, limit)) else int(bool(_ONCE.search(limit)))
        for found in _IN_A_SENTENCE.finditer(opening):
            is_listed = re.search(r"\b(?:following|its|their|her|his|spells?|them|it|each)\b", found[1])
            if not is_listed and (not has_lists or opening.startswith(" at will", found.end())):
                for name in names_in(
                    re.sub(r",? (?:or|and(?! (?:good|water|drink|disease)\b)) ", ", ", found[1])
                ):
                    self.add(name, 0 if has_lists else uses)

    def in_words(self) -> str:
        """Return text from which `read` would give these spells."""
        lines = [f"DC {self.dc}."] if self.dc else []
        lines += [f"{uses}/day: {name}" for name, uses in self.innate.items()]
        lines += [f"Level {level} ({slots} slots):" for level, slots in self.slots.items()]
        return "\n".join([*lines, f"Level 1: {', '.join(self.spells)}"])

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


def names_in(listed: str) -> list[str]:
    """Return the names in a list of spells, which is in lower case."""
    listed = _END.split(_ASIDE.sub("", listed).lstrip(), maxsplit=1)[0]
    names = (
        " ".join(each.split()).strip(" *†•·-_>").removeprefix("and ") for each in re.split("[,;]", listed)
    )
    return [name for name in names if _SPELL.fullmatch(name)]
