"""The settings with which a GM bends the grid rules."""

from typing import Annotated, Any, ClassVar

from pydantic import Field, TypeAdapter, model_validator

from battlemap.rules.core.names import Word
from battlemap.rules.core.schema import DiceText, Schema, Whole, key_of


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


class Counting(Word):
    PROPORTION = "proportion"
    TABLE = "table"


class Flight(Word):
    AWAY = "away"
    FARTHEST = "farthest"


class Walls(Word):
    SOLID = "solid"
    POROUS = "porous"


class HouseRules(Schema):
    """The grid's house rules. Each field's title and description are shown in the window's form."""

    # The original's letter, where the defaults depart from it.
    by_the_book: ClassVar[dict[str, Any]] = {
        "failed_attack": FailedAttack.CONTEST,
        "types_at_range": True,
        "survivors": Counting.TABLE,
        "flight": Flight.FARTHEST,
        "traits": False,
    }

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
    types_at_range: bool = Field(
        False,
        title="Unit types count at range",
        description="On: cavalry shoots at spears with disadvantage.",
    )
    survivors: Counting = Field(
        Counting.PROPORTION,
        title="Survivors are counted by",
        description="Table: BR turns back into creatures by their CR, so rounding loses a few.",
    )
    flight: Flight = Field(
        Flight.AWAY,
        title="A routing unit flees",
        description="Away: to any square that is no nearer to the enemy. Farthest: as far as it can.",
    )
    walls: Walls = Field(
        Walls.SOLID,
        title="Walls",
        description="Solid: a side gets on and off its own from behind only. Porous: it walks through them.",
    )
    scale: Annotated[Whole, Field(ge=1, le=1000)] = Field(
        1, title="Scale", description="Divides each unit's BR from creatures, so that big units bleed."
    )
    breaking_point: Annotated[Whole, Field(ge=0, le=99)] = Field(
        0,
        title="An army breaks below",
        description="As a round begins, it routs if it has under this percentage of its BR. 0 is never.",
    )
    blast_limit: Annotated[Whole, Field(ge=1, le=100)] = Field(
        100,
        title="One blast takes at most",
        description="A percentage of a unit's starting BR. A unit of one creature has no such limit.",
    )
    traits: bool = Field(
        True,
        title="Creatures bring their traits",
        description="The undead never rout, trolls regenerate, giants break walls, and a dragon has no rear.",
    )
    deeds: Annotated[Whole, Field(ge=0, le=10)] = Field(
        1, title="Deeds a turn", description="How many deeds each hero may do in a turn."
    )

    @model_validator(mode="before")
    @classmethod
    def _one_switch(cls, data: Any) -> Any:
        """Replace the key `by_the_book` by the rules that it sets, unless they are given too."""
        spelt = [key for key in data if key_of(key) == "by_the_book"] if isinstance(data, dict) else []
        if not spelt:
            return data
        usual = {key: cls.model_fields[key].default for key in cls.by_the_book}
        try:
            rules = cls.by_the_book if TypeAdapter(bool).validate_python(data[spelt[0]]) else usual
        except ValueError:
            raise ValueError("by_the_book: should be true or false") from None
        return rules | cls.tidy({key: value for key, value in data.items() if key != spelt[0]})
