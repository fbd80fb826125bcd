"""A character's class and level, as people write them: "lvl 7 high elf wizard", "fighter 3 / wizard 2"."""

import re
from itertools import takewhile

from battlemap.rules.core.characters.sheets import MOST_LEVELS
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fold, listing, suggestion
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json
from battlemap.rules.grid.heroes.classes import class_names

_NUMBER_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
    " seventeen eighteen nineteen twenty"
)
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS.split(), start=1)}
_LEVEL_WORD = re.compile(
    r"(?<![^\W\d])(?:levels?|lvl|lev|lv|l(?=\d)|(?<=\d)(?:st|nd|rd|th))(?![^\W\d])\.?", re.I
)
_NUMBER = re.compile(rf"(?:(?<=\s)-)?\d+(?:\.\d+)?|\b(?:{'|'.join(_NUMBERS)})\b(?=\W*$)", re.I)
_WORD = re.compile(r"[^\W\d_]+")


class Callings:
    """Reads the classes of the library."""

    def __init__(self, library: Library) -> None:
        self.names = class_names(library)
        longest_first = sorted(self.names, key=len, reverse=True)
        spelt = (r"[\s_-]*".join(map(re.escape, key.split("-"))) for key in longest_first)
        self._pattern = re.compile(rf"(?<![^\W\d])(?:{'|'.join(spelt)})(?![^\W\d])", re.IGNORECASE)
        self._run_together = {key.replace("-", ""): name for key, name in self.names.items()}
        self._epithets = {word for each in library("epithets").values() for word in each.get("words", ())}

    def named_in(self, text: str) -> list[str]:
        found = (self._run_together.get(fold(each).replace("-", "")) for each in self._pattern.findall(text))
        return list(dict.fromkeys(name for name in found if name))

    def character_in(self, text: str, *, names_have_capitals: bool) -> tuple[str, str]:
        """Part the character's name, if there is one, from their class and level."""
        text = text.strip(" ,")
        # A bracket that holds the class parts it from the name, as a comma does.
        opened = re.search(r"[,;]|\((?=[^)]*\d)", text)
        first, rest = (text[: opened.start()].strip(), text[opened.end() :]) if opened else (text, "")
        has_level = bool(_LEVEL_WORD.search(first) and _NUMBER.search(first)) or first.isdecimal()
        if self.named_in(first):
            is_name = self.named_in(rest) and not _NUMBER.search(first)
        else:
            # In "wizzard, level 3" it can only be meant for the class.
            is_name = not has_level and bool(_words_in(rest))
        if rest and is_name and not (first.islower() and names_have_capitals and self._is_epithet(first)):
            return first.strip('"“”'), rest
        after = re.fullmatch(r"(.*\d\)?)\s*[,(]\s*([^\W\d][^,()\d]*)\)?", text)
        if (
            after
            and after[2].istitle()
            and not (self.named_in(after[2]) or self._is_epithet(after[2].split()[0]))
        ):
            return after[2].strip(), after[1]
        if not (found := self._pattern.search(text)) or rest:
            return "", text

        def is_of_a_name(word: str) -> bool:
            known = self._is_epithet(word) or _LEVEL_WORD.search(word) or re.search(r"[\d(]", word)
            return not known and (word[0].isupper() or not names_have_capitals)

        name = list(takewhile(is_of_a_name, text[: found.start()].split()))
        return " ".join(name), text.split(maxsplit=len(name))[-1]

    def _is_epithet(self, text: str) -> bool:
        """Whether it only names a race or a subclass."""
        return all(word in self._epithets for word in _WORD.findall(text.casefold()))

    def read(self, text: str) -> tuple[str, int, Json]:
        """Return the class, the level and any notes. Of several classes, the highest has all the levels."""
        text = re.sub(r"(?i)\blevel\s+([a-z]+)", lambda m: f"level {_NUMBERS.get(m[1].lower(), m[1])}", text)
        bare = _LEVEL_WORD.sub(" ", text)
        classes, levels = self.named_in(bare), list(map(_level, _NUMBER.findall(bare)))
        if len(levels) > max(2, len(classes)) and 2 * max(levels) == sum(levels):
            # The sum is given too.
            levels.remove(max(levels))
        parts = [part for part in re.split("[/+&]", bare) if _words_in(part)]
        strays = [
            part for part in parts if not self.named_in(part) and (not classes or re.search(r"\d", part))
        ]
        if strays and (not classes or len(levels) > len(classes)):
            raise self._unknown(_words_in(strays[0]))
        if not levels:
            raise BadInput(f'the level is missing. Write it as in "{(classes or ["wizard"])[0].lower()} 7"')
        if len(levels) not in (1, len(classes)):
            raise BadInput(f"it is not clear which of {listing(map(str, levels))} is the level")
        main = classes[levels.index(max(levels))] if classes else ""
        each = [f"{name} {level}" for name, level in zip(classes, levels, strict=False)]
        return main, _level(str(sum(levels))), {"notes": " / ".join(each)} if len(each) > 1 else {}

    def _unknown(self, words: str) -> BadInput:
        names = self.names.values()
        near = suggestion(words, names, 0.7) or suggestion(words.split()[-1], names, 0.7)
        return BadInput(f'there is no class "{words}".{near or f" The classes are {listing(sorted(names))}"}')


def _words_in(text: str) -> str:
    return " ".join(_WORD.findall(_NUMBER.sub(" ", _LEVEL_WORD.sub(" ", text))))


def _level(text: str) -> int:
    level = _NUMBERS.get(text.lower()) or float(text)
    if level not in range(1, MOST_LEVELS + 1):
        raise BadInput(f"there is no level {text[:20]}. Levels go from 1 to {MOST_LEVELS}")
    return int(level)
