"""The settings with which a GM bends the grid rules."""

from typing import Annotated

from pydantic import Field

from battlemap.rules.core.names import Word
from battlemap.rules.core.schema import DiceText, Schema, Whole


class FailedAttack(Word):
    MISS = "miss"
    CONTEST = "contest"


class LeavingMelee(Word):
    OPPORTUNITY = "opportunity"
    FORBIDDEN = "forbidden"


class FlankFrom(Word):
    CONTACT = "contact"
    START = "start"


class InitiativeTies(Word):
    UNIT = "unit"
    ARMY = "army"
    LISTED = "listed"


class HouseRules(Schema):
    """The titles and descriptions are what the window's form shows."""

    failed_attack: FailedAttack = Field(
        FailedAttack.MISS,
        title="An attack under the DR",
        description="Contest: the higher BR wins, as on a tie, and a defender that wins deals 1d4.",
    )
    leaving_melee: LeavingMelee = Field(
        LeavingMelee.OPPORTUNITY,
        title="Leaving melee",
        description="Opportunity: each enemy strikes. Forbidden: a unit must disengage first, or be routing.",
    )
    flank_from: FlankFrom = Field(
        FlankFrom.CONTACT,
        title="Flanking is judged from",
        description="Start: the attacker must also have begun its turn outside the target's front.",
    )
    ranged_retaliation: bool = Field(
        True, title="Shots can backfire", description="Off: a natural 1 costs nothing outside melee."
    )
    spear_retaliation: DiceText = Field(
        "1d4", title="Spear retaliation", description="What cavalry suffers for attacking the spears' front."
    )
    initiative_ties: InitiativeTies = Field(
        InitiativeTies.UNIT,
        title="Initiative ties",
        description="A d20 for each unit, a d20 for each army, or the order listed.",
    )
    spotting_range: Annotated[Whole, Field(ge=0, le=20_000)] = Field(
        300, title="Spotting range", description="How near, in feet, an enemy tests a hidden unit."
    )
