"""Names that tell like units apart without a number: the Redfang Orcs, the Oakford Spears."""

import re
import zlib
from collections.abc import Iterable, Iterator
from functools import cache

from battlemap.rules.core.names import Namer, singulars

# A token shows this many letters well, in two lines.
TOKEN_LETTERS = 18
_BEST = 16
# For each style: the words that call for it, and the first and second halves of its epithets.
_STYLES = {
    "dead": (
        "undead dead skeleton skeletal zombie ghoul ghast wight wraith specter shadow ghost mummy vampire",
        "Grave Tomb Pale Ash Dust Dusk Bone Rot Cold Wan "
        "Crypt Gloom Woe Dread Mire Fell Murk Pyre Cairn Grim",
        "born bound mist moor veil wake mould shade fen chill "
        "mere toll wail pit hush sworn fall rest moss deep",
    ),
    "dwarves": (
        "dwarf dwarven dwarvish duergar gnome",
        "Iron Stone Deep Gold Flint Anvil Coal Ore Tin Steel "
        "Forge Crag Rune Gem Ale Slate Brass Ember Tor Oath",
        "beard helm hold delve fist brow axe vein hall pick "
        "heart foot gate mail maul ward peak hewn kin guard",
    ),
    "elves": (
        "elf elven elvish drow dryad sprite satyr centaur treant fey",
        "Moon Star Dawn Sun Dew Mist Fern Ivy Elm Rowan Swan Sky Rain Lark Rose Pearl Birch Eve Wind Snow",
        "leaf song glade bough vale wood brook light shade dale "
        "bloom veil glen fall wing dance mere spun grove gleam",
    ),
    "savage": (
        "orc orcish goblin hobgoblin bugbear gnoll kobold "
        "ogre troll giant ettin minotaur lizardfolk grimlock",
        "Red Black Gore Blood Skull Iron Rot Ash Grim Mud Bone Rust Scar Foul Snag War Dire Bog Tar Split",
        "fang claw axe jaw tusk maw eye fist hand hide tooth gut blade spear snout horn ear brand hook howl",
    ),
    "engines": (
        "machine catapult trebuchet ballista ram tower mantlet cauldron battery",
        "Wall Doom Gate Stone Sky War Keep Dread Woe Fell Iron Oak Storm Grim Hell Fire Ruin Siege Rock Hill",
        "bane fall song wolf fist bite roar maul toll hail "
        "call blow jaw horn rage bolt tusk knell crack thorn",
    ),
    "horse": (
        "cavalry horse rider knight lancer",
        "Swift Wind Storm Dawn Grey Gold Sun Wild Fleet High Proud Dun Bay Roan Free Far Star Bold Gale Iron",
        "mane spur hoof crest plume lance field heath march rein "
        "helm down moor ride vale horn shoe trail lea flag",
    ),
    "shooters": (
        "skirmisher archer bowman longbowman crossbowman slinger scout",
        "Yew Elm Ash Hawk Keen Green Grey Long Far True Crow Owl Hazel Fox Reed Wren Kite Ivy Holly Briar",
        "wood shaw eye shot wing glen holt mark dart copse "
        "dale nock hurst quill chase grove nest ridge bough leaf",
    ),
    "monsters": (
        "beast monstrosity dragon fiend aberration elemental construct ooze plant wolf worg",
        "Dread Night Storm Ash Dusk Grim Wild Fell Crag Fen "
        "Moor Gloom Ember Murk Thorn Cave Rift Moon Bog Dark",
        "maw claw fang hide born bane howl horn eye heart "
        "spawn blood tail roar lair scar jaw brood mane back",
    ),
    "men": (
        "",
        "Oak Ash Elm High King Mill Stone Fair Ox Hart Rye Raven Well Long Salt Thorn Alder Cold Bram Wick",
        "ford gate bury ton field dale wall mere wick ham "
        "vale march bridge moor well brook by croft keep haven",
    ),
}
_SHORTER = {
    "spearmen": "Spears",
    "pikemen": "Pikes",
    "crossbowmen": "Crossbows",
    "longbowmen": "Longbows",
    "shortbowmen": "Bows",
    "halberdiers": "Halberds",
    "swordsmen": "Swords",
    "men-at-arms": "Blades",
    "cavalrymen": "Horse",
    "infantrymen": "Foot",
    "militiamen": "Militia",
    "legionnaires": "Legion",
    "legionaries": "Legion",
}


@cache
def _epithets(style: str) -> tuple[str, ...]:
    """List a style's epithets, so that each differs from the last in both halves."""
    firsts, seconds = (halves.split() for halves in _STYLES[style][1:])
    pairs = (
        (first, seconds[(n + turn) % len(seconds)])
        for turn in range(len(seconds))
        for n, first in enumerate(firsts)
    )
    return tuple(a + b for a, b in pairs if a.lower() != b and a[-1] != b[0])


def _style_for(words: str) -> str:
    first = words.partition(" ")[0]
    forms = {form for word in re.findall(r"[a-z]+", words.lower()) for form in singulars(word)}
    # A part of the Redfang Archers is no less orcish for having lost the word.
    kept = (style for style in _STYLES if first in _epithets(style))
    called_for = (style for style, (signs, *_) in _STYLES.items() if forms.intersection(signs.split()))
    return next(kept, None) or next(called_for, "men")


def noun_of(name: str) -> str:
    """Return the one word of a name that says what they are: "Knights" of "Black Knights of the Vale 2"."""
    name = re.sub(r"(?i)\bmen at arms\b", "men-at-arms", name)
    head = re.split(r" (?:of|on|with|the) |[(,]", name)[0]
    noun = next((word for word in reversed(head.split()) if not word[0].isdigit()), "Company")
    return _SHORTER.get(noun.lower(), noun[:40])


class UnitNamer:
    """Hands out names that are not taken. The same requests always get the same names."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.casefold() for name in taken}
        self._worn = {name.partition(" ")[0] for name in self._taken}
        self._offers: dict[tuple[str, str], Iterator[str]] = {}

    def name_for(self, name: str, kind: str = "") -> str:
        """Return the name if it is free, or else another. `kind` is any more words for what they are."""
        if name.casefold() in self._taken:
            return self.another(name, kind)
        self._taken.add(name.casefold())
        self._worn.add(name.casefold().partition(" ")[0])
        return name

    def for_a_copy(self, name: str) -> str:
        """Return another name for a copy of the Redfang Orcs. A name that the GM wrote is left as it is."""
        made = " " in name and any(name.partition(" ")[0] in _epithets(style) for style in _STYLES)
        return self.name_for(name) if made else name

    def another(self, name: str, kind: str = "") -> str:
        """Make a name for one more unit like the one of this name."""
        key = _style_for(f"{name} {kind}"), noun_of(name)
        if key not in self._offers:
            self._offers[key] = self._names(*key)
        return self.name_for(next(each for each in self._offers[key] if each.casefold() not in self._taken))

    def _names(self, style: str, noun: str) -> Iterator[str]:
        own = _epithets(style)
        start = zlib.crc32(noun.encode(errors="replace")) % len(own)
        own = own[start:] + own[:start]
        others = [each for other in reversed(_STYLES) for each in _epithets(other)]
        room = [max(6, most - len(noun) - 1) for most in (_BEST, TOKEN_LETTERS)]
        for most in room:
            yield from (
                f"{each} {noun}" for each in own if len(each) <= most and each.lower() not in self._worn
            )
        for epithets, most in ((own, room[1]), (others, room[1]), (others, TOKEN_LETTERS)):
            yield from (f"{each} {noun}" for each in epithets if len(each) <= most)
        numbers = Namer(names={noun})
        while True:
            yield numbers.name_for(noun)
