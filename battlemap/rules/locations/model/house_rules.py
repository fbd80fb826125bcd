"""The settings with which a GM bends the location rules."""

from typing import Annotated

from pydantic import Field

from battlemap.rules.core.names import Word
from battlemap.rules.core.schema import Schema, Whole


class First(Word):
    ALTERNATE = "alternate"
    PARTY = "party"
    ENEMY = "enemy"


class HouseRules(Schema):
    """The titles and descriptions are what the window's form shows."""

    first: First = Field(
        First.ALTERNATE,
        title="Who starts each phase",
        description="Alternate: the party in odd turns, the enemy in even ones.",
    )
    stack_modifiers: bool = Field(
        True, title="Melee modifiers stack", description="Off: numbers and footing give at most +1 together."
    )
    friendly_fire: bool = Field(
        False,
        title="Friendly fire",
        description="A shot of 8 or more also hits friends engaged with the target.",
    )
    turn_limit: Annotated[Whole, Field(ge=1, le=1000)] | None = Field(
        None,
        title="Turn limit",
        description="The Final Confrontation follows this turn without a roll. Blank: none.",
    )
    attrition: bool = Field(
        False,
        title="Party attrition",
        description="In place of the Spotlight, 1d4 PCs roll for harm each turn.",
    )
    challenge_failures: Annotated[Whole, Field(ge=1, le=12)] = Field(
        3, title="Failures in a challenge", description="How many lose a Party Challenge."
    )
