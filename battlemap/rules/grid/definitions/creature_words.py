"""What a stat block says of a creature besides its figures: its type, traits and conditions."""

from battlemap.rules.core.names import Word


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
