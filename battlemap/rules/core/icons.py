"""The pictures that a file may name for a token or a card."""

from battlemap.rules.core.names import Word


class Icon(Word):
    SWORDS = "swords"
    SPEARS = "spears"
    BOW = "bow"
    HORSE = "horse"
    WOLF = "wolf"
    PITCHFORK = "pitchfork"
    HELM = "helm"
    SPYGLASS = "spyglass"
    VETERANS = "veterans"
    OGRE = "ogre"
    DRAGON = "dragon"
    WINGS = "wings"
    SKULL = "skull"
    CATAPULT = "catapult"
    SHIELD = "shield"
    BANNER = "banner"
    FLAME = "flame"
    DAGGER = "dagger"
    MAGIC = "magic"
    BANDAGE = "bandage"
    RUN = "run"
