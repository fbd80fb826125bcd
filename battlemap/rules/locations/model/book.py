"""Unit types, events and twists: the data that a battle is played from, built in or the GM's own."""

from collections.abc import Mapping, Sized
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, ValidationInfo, model_validator

from battlemap.rules.core.characters import Fate
from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.icons import Icon
from battlemap.rules.core.names import Word, find, fold
from battlemap.rules.core.schema import AnyCase, DiceText, Line, Name, OneOrMore, Schema, Whole, key_of

# A range that takes in every map.
ANY_RANGE = 999


def _armour(value: object) -> object:
    return None if value is False or (isinstance(value, str) and fold(value) == "none") else value


def _as_printed(value: object) -> object:
    """Read a number to reach as the rulebook prints it, such as "10+"."""
    return value.strip().removesuffix("+") if isinstance(value, str) else value


def _range(value: object) -> object:
    return ANY_RANGE if isinstance(value, str) and fold(value) == "any" else _armour(value)


Target = Annotated[Whole, Field(ge=2, le=20), BeforeValidator(_as_printed)]
Small = Annotated[Whole, Field(ge=-10, le=10)]
Footing = Annotated[Whole, Field(ge=-1, le=1)]
Armour = Annotated[Target | None, BeforeValidator(_armour)]
Range = Annotated[Annotated[Whole, Field(ge=0, le=ANY_RANGE)] | None, BeforeValidator(_range)]
Face = Annotated[Whole, Field(ge=1, le=20)]
Text = Annotated[str, StringConstraints(max_length=600)]


class BookEntry(Schema):
    """A unit type, event, twist or peril. Its key `like` names a built-in entry to start from."""

    kind: ClassVar[str]
    name: Name

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any, info: ValidationInfo) -> Any:
        if not isinstance(data, dict):
            return data
        own = cls.tidy({key: value for key, value in data.items() if key_of(key) != "like"})
        like = next((value for key, value in data.items() if key_of(key) == "like"), None)
        if like is None or not info.context:
            return own
        known = info.context(cls.kind)
        model = known[find(str(like), known, f"built-in {cls.kind.replace('_', ' ')[:-1]}")]
        return {key: value for key, value in model.items() if key != "number"} | own

    @property
    def id(self) -> str:
        return fold(self.name)


class UnitType(BookEntry):
    kind = "unit_types"
    icon: Icon = Icon.SWORDS
    armour: Armour = None
    move: Target
    morale: Target
    melee: Small = Field(default=0, title="Melee bonus")
    range: Range = None
    ranged: Small = Field(default=0, title="Ranged bonus")
    ranged_at_colossal: Small | None = None
    moves: Annotated[Whole, Field(ge=1, le=10)] = Field(default=1, title="Moves a turn")
    attacks: Annotated[Whole, Field(ge=1, le=10)] = Field(default=1, title="Attacks a turn")
    die: Annotated[Whole, Field(ge=2, le=20)] = Field(default=6, title="Sides of its dice")
    rerolls_ones: bool = Field(default=False, title="Rerolls 1s in melee")
    # How much harder it makes its targets' Armour.
    piercing: Small = Field(default=0, title="Pierces Armour by")
    # Its Armour against ranged attacks while it is unengaged.
    dodge: Armour = None
    hastens: bool = Field(default=False, title="Hastens a friend")
    flies: bool = False
    colossal: bool = False
    footing: Footing = 0


class Outcome(Word):
    WON = "won"
    DEFIANCE = "defiance"
    LOST = "lost"
    DECLINED = "declined"

    @property
    def won(self) -> bool:
        return self in (Outcome.WON, Outcome.DEFIANCE)


class When(Word):
    """When a harm or consequence comes. `played` is won or lost, and `failure` is each in a challenge."""

    PLAYED = "played"
    WON = "won"
    DEFIANCE = "defiance"
    LOST = "lost"
    DECLINED = "declined"
    FAILURE = "failure"


def _covers(dice: str | None, limits: list[int]) -> None:
    if limits and (not dice or limits != sorted(set(limits)) or limits[-1] < parse_dice(dice).highest):
        raise ValueError(
            '"rows" need dice to roll, and each "up_to" must rise, as far as their highest total'
        )


class Harm(Schema):
    """What befalls a PC. The first four keys can each avert the rest."""

    when: When = When.PLAYED
    # It falls on the one PC who tried, and not on each in the event.
    one: bool = False
    chance: Annotated[Whole, Field(ge=1, le=100)] = 100
    ask: Line = ""
    attack: Small | None = None
    save: Line = Field(default="", title="Unless they pass", examples=["Luck (Dex)"])
    half_on_save: bool = False
    half: bool = False
    damage: DiceText | None = Field(default=None, examples=["2d6"])
    level: Annotated[Literal["plus", "each"], AnyCase] | None = None
    drain: DiceText | None = Field(default=None, title="Attribute loss", examples=["1d4"])
    of: Annotated[tuple[Name, ...], OneOrMore, Field(max_length=12)] = Field(
        default=(), title="From one of", examples=["Str, Con"]
    )
    chosen: bool = False
    injury: DiceText | None = None
    fate: Fate | None = None
    # A # in the note stands for the total of `roll`.
    note: Line = Field(default="", title="And", description="Anything else, in words.")
    # The note stays on their record after a rest, as an injury or a drain always does.
    lasting: bool = False
    roll: DiceText | None = None
    rows: Annotated[tuple["Row", ...], Field(max_length=100)] = ()
    # What may follow, unless this was averted.
    then: "Harm | None" = None

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if bool(self.drain) != bool(self.of):
            raise ValueError('"drain" and "of" go together, such as drain = 1, of = ["Str", "Con"]')
        if not (self.damage or self.drain or self.injury or self.fate or self.note or self.rows):
            raise ValueError("it does nothing: give damage, drain, injury, fate, note or rows")
        if (self.level and not self.damage) or (self.half_on_save and not self.save):
            raise ValueError('"level" needs "damage", and "half_on_save" needs "save"')
        _covers(self.roll, [row.up_to for row in self.rows])
        return self


class Row(Harm):
    up_to: Whole


class Whom(Word):
    ALLY_HERE = "ally-here"
    ENEMY_HERE = "enemy-here"
    CLOSEST_ALLY = "closest-ally"
    ANY_ALLY = "any-ally"
    ANY_ENEMY = "any-enemy"
    RANDOM_ALLY = "random-ally"
    ALLIES_HERE = "allies-here"
    ENEMIES_HERE = "enemies-here"
    EVERYONE_HERE = "everyone-here"


class ConsequenceKind(Word):
    DESTROY = "destroy"
    DESTROY_NO_SAVE = "destroy-no-save"
    BREAK = "break"
    DESTROY_OR_BREAK = "destroy-or-break"
    MOVE_OR_DIE = "move-or-die"
    MORALE_CHECK = "morale-check"
    FREEZE = "freeze"
    SURE_MORALE = "sure-morale"
    # These three are the party's as a whole.
    REROLL = "reroll"
    SURE_KILL = "sure-kill"
    CONFRONTATION = "confrontation"


class Consequence(Schema):
    """What an event does to the units. Declining an event loses it."""

    when: When
    does: ConsequenceKind
    to: Whom | None = None

    @model_validator(mode="after")
    def _aimed(self) -> Self:
        if self.when is When.FAILURE:
            raise ValueError('"failure" is for the PCs; the units wait for the outcome')
        if (self.to is None) != (
            self.does in (ConsequenceKind.REROLL, ConsequenceKind.SURE_KILL, ConsequenceKind.CONFRONTATION)
        ):
            raise ValueError(f'"{self.does}" takes no "to"' if self.to else f'"{self.does}" needs "to"')
        return self


class NumberReading(Schema):
    up_to: Whole
    text: Name


class Counted(Word):
    """What a scene keeps count of. New foes come again each round."""

    ROUNDS = "rounds"
    FOES = "foes"
    NEW_FOES = "new-foes"


class Number(Schema):
    """A figure that a scene needs, such as how many foes there are."""

    name: Name
    roll: DiceText
    each: bool = False
    counts: Counted | None = None
    rows: Annotated[tuple[NumberReading, ...], Field(max_length=100)] = ()

    @model_validator(mode="after")
    def _whole(self) -> Self:
        _covers(self.roll, [row.up_to for row in self.rows])
        return self

    def in_all(self, total: int, pcs: Sized) -> int:
        """Return what a roll of this number comes to in a scene with these PCs."""
        return total * max(1, len(pcs)) if self.each else total


class Peril(BookEntry):
    kind = "perils"
    scene: Text = ""
    pcs: Annotated[tuple[Harm, ...], Field(max_length=10)] = ()


class Twist(Peril):
    """A Sudden Twist. One with a `number` takes that face of the d20, and one without can only be picked."""

    kind = "twists"
    number: Face | None = Field(default=None, title="Face of the d20")
    once: bool = Field(default=False, title="Only once a battle")


class CriticalEvent(Twist):
    kind = "events"
    icon: Icon = Icon.SWORDS
    play: Text = Field(default="", title="How it is played")
    challenge: Annotated[Whole, Field(ge=1, le=30)] | None = Field(default=None, title="Party Challenge")
    tests: Line = Field(default="", title="Its checks", examples=["Str, Athletics"])
    # How many PCs it is written for, where that is not half of the party.
    heroes: Annotated[Whole, Field(ge=1, le=20)] | None = Field(default=None, title="Written for")
    can_decline: bool = Field(default=False, title="The PCs may decline it")
    # What the GM is asked when it is lost, for the log.
    ask_if_lost: Line = ""
    numbers: Annotated[tuple[Number, ...], Field(max_length=6)] = ()
    units: Annotated[tuple[Consequence, ...], Field(max_length=10)] = ()

    @property
    def can_defy(self) -> bool:
        return When.DEFIANCE in [each.when for each in self.pcs] + [each.when for each in self.units]


@dataclass(frozen=True)
class Book:
    """A battle's own copy of its unit types, events, twists and perils, so that it plays alike anywhere."""

    unit_types: dict[str, UnitType]
    events: dict[str, CriticalEvent]
    twists: dict[str, Twist]
    perils: dict[str, Peril]

    @cached_property
    def event_faces(self) -> dict[int, str]:
        return {event.number: key for key, event in self.events.items() if event.number}

    @cached_property
    def twist_faces(self) -> dict[int, str]:
        return {twist.number: key for key, twist in self.twists.items() if twist.number}

    def find_event(self, name: str) -> str:
        return entry_of(name, self.events, self.event_faces, "event")


def entry_of(name: str, entries: Mapping[str, Any], faces: Mapping[int, str], what: str) -> str:
    """Return the id of the event or twist that has this name or number."""
    if not name.isdecimal() or (name in entries and int(name) not in faces):
        return find(name, entries, what)
    if int(name) not in faces:
        raise BadInput(f"there is no {what} {name}; they go from 1 to 20")
    return faces[int(name)]
