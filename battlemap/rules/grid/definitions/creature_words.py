"""What a stat block says of a creature besides its figures: its type, traits and conditions."""

from fractions import Fraction
from typing import Annotated

from pydantic import BeforeValidator

from battlemap.rules.core.names import Word

_SPELLINGS = {"⅛": "1/8", "¼": "1/4", "½": "1/2"} | {
    spelling: cr
    for cr in ("1/8", "1/4", "1/2", *map(str, range(31)))
    for spelling in (cr, str(float(Fraction(cr))), str(float(Fraction(cr))).lstrip("0"))
}


def _challenge_rating(value: object) -> str:
    text = "".join(str(value).split()).replace(",", ".").replace("⁄", "/")
    if text not in _SPELLINGS:
        raise ValueError(f'"{text[:20]}" is not a challenge rating: 0, 1/8, 1/4, 1/2, or 1 to 30')
    return _SPELLINGS[text]


def _challenge_ratings(value: object) -> str:
    listed = value if isinstance(value, list | tuple) and value else str(value).split(",")
    return ", ".join(map(_challenge_rating, listed[:40]))


ChallengeRating = Annotated[str, BeforeValidator(_challenge_rating)]
# One or several, as they are stored and typed in the window: "1/2, 1, 2".
ChallengeRatings = Annotated[str, BeforeValidator(_challenge_ratings)]


class CreatureType(Word):
    ABERRATION = "aberration"
    BEAST = "beast"
    CELESTIAL = "celestial"
    CONSTRUCT = "construct"
    DRAGON = "dragon"
    ELEMENTAL = "elemental"
    FEY = "fey"
    FIEND = "fiend"
    GIANT = "giant"
    HUMANOID = "humanoid"
    MONSTROSITY = "monstrosity"
    OOZE = "ooze"
    PLANT = "plant"
    UNDEAD = "undead"


class Affliction(Word):
    """One of the SRD's conditions, which a creature may be immune to."""

    BLINDED = "blinded"
    CHARMED = "charmed"
    DEAFENED = "deafened"
    EXHAUSTION = "exhaustion"
    FRIGHTENED = "frightened"
    GRAPPLED = "grappled"
    INCAPACITATED = "incapacitated"
    INVISIBLE = "invisible"
    PARALYZED = "paralyzed"
    PETRIFIED = "petrified"
    POISONED = "poisoned"
    PRONE = "prone"
    RESTRAINED = "restrained"
    STUNNED = "stunned"
    UNCONSCIOUS = "unconscious"


class Trait(Word):
    """A trait that changes how a unit fights. A stat block's other traits are left to its BR."""

    MAGIC_RESISTANCE = "magic-resistance"
    REGENERATION = "regeneration"
    SIEGE_MONSTER = "siege-monster"
