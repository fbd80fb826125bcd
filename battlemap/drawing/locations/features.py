"""What a place is, read from its name and its icon."""

import re
from enum import Enum

from battlemap.rules.locations.model.region import Landmark, Location


class Feature(Enum):
    """Each value is the words that name it."""

    CLEARING = "clearing glade green crossroads plain heath moor meadow pasture common"
    FIELDS = "field farmland vineyard vale hedgerow"
    WOODS = "wood woodland forest grove copse thicket orchard jungle oak pine willow bramble tree garden"
    HILLS = "hill foothill ridge knoll slope downs barrow mound tor hilltop highland"
    PEAKS = "mountain mount peak height crag summit mine quarry"
    PASS = "pass gorge canyon ravine defile narrows"
    DUNES = "dune desert"
    MARSH = "marsh swamp bog fen mire reed rush morass"
    LAKE = "lake pond pool mere tarn loch oasis"
    RIVER = "river stream brook creek rapids ferry waterfall canal"
    BRIDGE = "bridge drawbridge footbridge"
    FORD = "ford shallows crossing"
    CAUSEWAY = "causeway boardwalk"
    MOAT = "moat ditch"
    BEACH = "beach shore strand sands shingle cove bay coast sea"
    CLIFFS = "headland cape lighthouse"
    HARBOUR = "harbour harbor port dock quay wharf pier"
    BANK = "bank riverbank riverside"
    HOUSES = (
        "village town city hamlet house cottage hut street alley lane market square inn tavern quarter "
        "slum courtyard bailey"
    )
    TEMPLE = "temple shrine chapel church abbey"
    FARM = "farm farmstead farmhouse mill lodge barn"
    CAMP = "camp encampment tent baggage"
    RUINS = "ruin rubble"
    CASTLE = "castle keep citadel fort fortress stronghold watchtower"
    WALL = "wall rampart battlement palisade stockade bastion"
    GATE = "gate gatehouse barbican postern portcullis"
    CAVE = "cave cavern sewer tunnel catacomb"


F = Feature
LAND = frozenset({F.CLEARING, F.FIELDS, F.WOODS, F.HILLS, F.PEAKS, F.PASS, F.DUNES, F.CAVE, F.CLIFFS})
CROSSINGS = frozenset({F.RIVER, F.BRIDGE, F.FORD})
SHORES = frozenset({F.BEACH, F.HARBOUR, F.CLIFFS})
WET = CROSSINGS | {F.MARSH, F.LAKE, F.CAUSEWAY, F.MOAT, F.BEACH, F.HARBOUR}
WORKS = frozenset({F.WALL, F.GATE})
BUILT = WORKS | {F.HOUSES, F.TEMPLE, F.FARM, F.CAMP, F.RUINS, F.CASTLE}

_BY_WORD = {word: feature for feature in Feature for word in feature.value.split()}
_BY_ICON = {each: _BY_WORD.get(each.value.removesuffix("s")) for each in Landmark}
# Endings that tell what a name of one word is, as in Thornwood.
_ENDINGS = ("wood", "forest", "marsh", "mire", "fen", "ford", "bridge", "hill", "field", "gate", "wall")
_ASIDE = re.compile(r"\b(?:of|by|at|on|in|to|over|under)\b")
_BROKEN = re.compile(
    r"\b(?:broken|ruin(?:ed|s)?|fallen|burn(?:t|ed)|collapsed|shattered|wrecked|destroyed)\b"
)


def is_broken(name: str) -> bool:
    """Whether a name says that the place is in ruins. The Bridge of the Fallen is not."""
    return bool(_BROKEN.search(_ASIDE.split(name.casefold().replace("in ruins", "ruined"))[0]))


def _named(name: str, *, by_ending: bool) -> Feature | None:
    """Return the feature of the name's last telling word: Bridge Street is a street, as is Street of Oaks."""
    for part in _ASIDE.split(name.casefold()):
        for word in reversed(re.findall(r"[^\W\d_]+", part)):
            forms = [word, word.removesuffix("s"), word.removesuffix("es")]
            forms += [ending for ending in _ENDINGS if by_ending and forms[1].endswith(ending)]
            if found := next((_BY_WORD[form] for form in forms if form in _BY_WORD), None):
                return found
    return None


def features_of(place: Location) -> frozenset[Feature]:
    """Return what a place's name and icon say that it is. Where they disagree, the name is believed."""
    drawn = _BY_ICON[place.icon]
    named = _named(place.name, by_ending=drawn in (None, F.FIELDS))
    # A gate stays in its wall whatever it is called.
    if drawn in WORKS | {F.CASTLE} and named in BUILT - WORKS:
        named = None
    if any(named in group and drawn in group for group in (LAND, WET, BUILT)):
        drawn = None
    return frozenset(each for each in (named, drawn) if each)
