"""An effect: one thing that an ability or a spell does, as a file or the editor describes it."""

from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from battlemap.rules.core.dice import Dice, parse_dice
from battlemap.rules.core.modifiers import Edge, Modifier
from battlemap.rules.core.names import fold
from battlemap.rules.core.schema import DiceText, Name, OneOrMore, Prose, Schema, Whole
from battlemap.rules.grid.definitions.creature_words import (
    Affliction,
    ChallengeRating,
    ChallengeRatings,
    CreatureType,
)
from battlemap.rules.grid.definitions.vocabulary import Circumstance, DamageType, EffectKind, Save, Stat, When

MOST_PARTS = 8
MOST_SUMMONED = 400
Circumstances = Annotated[tuple[Circumstance, ...], OneOrMore, Field(max_length=len(Circumstance))]
CreatureTypes = Annotated[tuple[CreatureType, ...], OneOrMore, Field(max_length=len(CreatureType))]
Rounds = Annotated[Whole, Field(ge=1, le=1000)]
Dc = Annotated[Whole, Field(ge=1, le=50)]


def _amounts(value: object) -> str:
    listed = value if isinstance(value, list | tuple) and value else str(value).split(",")
    return ", ".join(str(parse_dice(str(each))) for each in listed[:40])


# One or several, as they are stored and typed in the window: "2d6+8, 2d8+10".
Amounts = Annotated[str, BeforeValidator(_amounts)]


class EffectDefinition(NamedTuple):
    """A kind of effect: its name in the editor, the keys that it needs, and those that it may have."""

    label: str
    needs: tuple[str, ...] = ()
    may: tuple[str, ...] = ("unless_check",)
    # It falls on a spell's area, and not on units.
    on_ground: bool = False
    # Its spell has no size, and is aimed at one square.
    on_a_square: bool = False
    # It belongs to an ability, and perhaps to one moment of an attack.
    of_abilities: bool = False
    only_when: When | None = None
    # A spell that has it is cast on a friend.
    aids: bool = False
    # It does something to a hero who is its target.
    on_heroes: bool = False


def _on_a_square(label: str, needs: tuple[str, ...] = (), may: tuple[str, ...] = ()) -> EffectDefinition:
    return EffectDefinition(label, needs, may, on_ground=True, on_a_square=True)


_AMOUNT, _CHECK = ("amount",), ("unless_check",)
# The keys that say which creatures an effect passes over.
WHICH = ("unless_immune", "only_types", "unless_types")
_HARM = ("amount", "type", "per_level", "second_damage", "second_type", "save", "dc", "save_cancels", *WHICH)
EFFECTS = {
    EffectKind.CASUALTIES: EffectDefinition("Casualties", _AMOUNT, ("burns", *_CHECK, *WHICH)),
    EffectKind.DAMAGE: EffectDefinition(
        "Damage, in hit points",
        _AMOUNT,
        (*_HARM, "attack", "creatures", "up_to_cr", "higher"),
        on_heroes=True,
    ),
    EffectKind.RETREAT_CHECK: EffectDefinition(
        "Retreat check", (), ("save", "dc", "creatures", *_CHECK, *WHICH)
    ),
    EffectKind.MORALE: EffectDefinition("Morale levels", _AMOUNT, (*_CHECK, *WHICH)),
    EffectKind.MODIFIER: EffectDefinition(
        "A timed modifier", ("stat",), ("amount", "per_level", "edge", "rounds", "only_if", *_CHECK, *WHICH)
    ),
    EffectKind.CONDITION: EffectDefinition(
        "A condition", ("condition",), ("rounds", "save", "dc", "creatures", *_CHECK, *WHICH), on_heroes=True
    ),
    EffectKind.HEAL: EffectDefinition(
        "Heal", _AMOUNT, ("per_level", "creatures", "no_modifier", *_CHECK, *WHICH), aids=True, on_heroes=True
    ),
    EffectKind.REVIVE: EffectDefinition("Bring a hero back to life", _AMOUNT, (), aids=True, on_heroes=True),
    EffectKind.TEMPORARY_HP: EffectDefinition(
        "Temporary hit points", _AMOUNT, ("per_level",), aids=True, on_heroes=True
    ),
    EffectKind.SLOTS: EffectDefinition("Regain slots", _AMOUNT, ("per_level",), aids=True, on_heroes=True),
    EffectKind.STRIKE_COMMANDER: EffectDefinition("Wound its commander", _AMOUNT, ("per_level",)),
    EffectKind.RAISE: EffectDefinition("Raise zombies", _AMOUNT, aids=True),
    EffectKind.RALLY: EffectDefinition("Rally", (), (*_CHECK, *WHICH), aids=True),
    EffectKind.ROUT: EffectDefinition("Rout", (), (*_CHECK, *WHICH)),
    EffectKind.DESTROY: EffectDefinition("Destroy", (), (*_CHECK, *WHICH)),
    EffectKind.HAZARD: EffectDefinition("A hazard", _AMOUNT, ("only_if", "rounds", *_CHECK)),
    EffectKind.LASTING: EffectDefinition(
        "An area that lasts", (), (*_HARM, "rounds", "difficult", "fog", "condition"), on_ground=True
    ),
    EffectKind.THICKET: EffectDefinition("Difficult ground", (), (), on_ground=True),
    EffectKind.WALL: EffectDefinition("Raise a wall", _AMOUNT, ("rounds",), on_ground=True),
    EffectKind.QUAKE: EffectDefinition("Break walls and ground", _AMOUNT, (), on_ground=True),
    EffectKind.TELEPORT: _on_a_square("Move the caster there"),
    EffectKind.SUMMON: _on_a_square(
        "Summon a unit",
        ("amount", "creature", "cr"),
        ("per_level", "creature_type", "hp", "ac", "speed", "flies", "rounds"),
    ),
    EffectKind.DISPEL: _on_a_square("End the enemy's spells there"),
    EffectKind.COUNTER: _on_a_square("Counter a spell, as a reaction"),
    EffectKind.VOLLEY: EffectDefinition("Volley", of_abilities=True, only_when=When.AFTER_ATTACK),
    EffectKind.ATTACK_AGAIN: EffectDefinition("Attack again", of_abilities=True, only_when=When.AFTER_ATTACK),
    EffectKind.RIDE_THROUGH: EffectDefinition("Ride through", of_abilities=True, only_when=When.HITS),
    EffectKind.END: EffectDefinition("End this ability", (), (), of_abilities=True),
    EffectKind.REMINDER: EffectDefinition("Remind the GM", ("text",), on_heroes=True),
}
_LOOKS = {EffectKind.RETREAT_CHECK: "fear", EffectKind.MODIFIER: "blessing"}


def modifier_of(source: str, amount: str | None, edge: Edge = Edge.NONE) -> Modifier:
    return Modifier.rolling(source, parse_dice(amount or "0"), edge)


def require_change(stat: Stat, amount: str | None, edge: Edge) -> None:
    """Raise ValueError unless the amount and the edge make a change that the stat can take."""
    change = modifier_of("", amount, edge)
    if not (change.amount or change.dice or edge is not Edge.NONE):
        raise ValueError("amount: a modifier needs an amount or an edge")
    if change.dice and not stat.takes_dice:
        raise ValueError(f"amount: dice go with casualties and damage, not with {stat.label}")
    if edge is not Edge.NONE and not stat.takes_edge:
        raise ValueError(f"edge: {edge} goes with a d20 roll or DR, not with {stat.label}")


class Effect(Schema):
    """One thing that an ability or a spell does. `EFFECTS` says which keys go with each `do`."""

    do: EffectKind
    amount: DiceText | None = None
    # What each slot above the spell's level adds to the amount.
    per_level: DiceText | None = None
    # In place of that, where the dice themselves change: the whole amount for each higher slot or rank.
    higher: Amounts | None = None
    type: DamageType = DamageType.FIRE
    second_damage: DiceText | None = None
    second_type: DamageType = DamageType.FIRE
    # With this, healing is in hit points for each of so many creatures, and not in BR. Anything else
    # falls on so many at most, and one more for each higher slot unless that adds dice.
    creatures: Annotated[Whole, Field(ge=1, le=1000)] | None = None
    # A hero's spellcasting modifier is not added to the healing.
    no_modifier: bool = False
    stat: Stat | None = None
    edge: Edge = Edge.NONE
    condition: Annotated[Name, AfterValidator(fold)] | None = None
    rounds: Rounds | None = None
    only_if: Circumstances = ()
    # Its casualties are from fire or acid, which stop regeneration.
    burns: bool = False
    difficult: bool = False
    fog: bool = False
    # What is summoned, of which `amount` is the number. With no `hp` or `ac` it has the usual for its CR.
    creature: Name | None = None
    cr: ChallengeRating | None = None
    creature_type: CreatureType | None = None
    hp: Annotated[Whole, Field(ge=1, le=1000)] | None = None
    ac: Annotated[Whole, Field(ge=1, le=30)] | None = None
    speed: Annotated[Whole, Field(ge=5, le=200)] | None = None
    flies: bool = False
    text: Annotated[Prose, Field(max_length=500)] = ""
    save: Save | None = None
    # In place of its user's.
    dc: Dc | None = None
    save_cancels: bool = False
    # It is a spell attack, which must hit the creature's AC.
    attack: bool = False
    # A passed morale check escapes it.
    unless_check: bool = False
    # It passes over creatures that are immune to this, that are of none of these types, or of any of those.
    unless_immune: Affliction | None = None
    only_types: CreatureTypes = ()
    unless_types: CreatureTypes = ()
    # It passes over creatures of a higher CR: the first of these, or the next for each higher slot or rank.
    up_to_cr: ChallengeRatings | None = None

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        needs, may = self.definition.needs, self.definition.may
        for key, field in Effect.model_fields.items():
            given = getattr(self, key) != field.default
            if key in needs and not given:
                raise ValueError(f'{key}: is missing, and "{self.do}" needs it')
            if given and key not in (*needs, *may, "do"):
                raise ValueError(f'{key}: does not go with "{self.do}"')
        if self.stat is Stat.SOAK:
            raise ValueError(f'stat: "{self.stat}" goes with a machine\'s own modifiers')
        if self.do is EffectKind.LASTING and not (
            self.amount or self.condition or self.difficult or self.fog
        ):
            raise ValueError('amount: a lasting area needs it, or "condition", "difficult" or "fog"')
        if self.do is EffectKind.SUMMON and (self.dice(1).sides or self.dice(9).bonus > MOST_SUMMONED):
            raise ValueError(
                f"amount: should be a number of creatures, and {MOST_SUMMONED} at most with any slot"
            )
        if self.higher and self.per_level:
            raise ValueError('higher: does not go with "per_level"')
        if self.attack and self.save:
            raise ValueError("save: does not go with an attack")
        if self.stat:
            require_change(self.stat, self.amount, self.edge)
            if self.per_level:
                require_change(self.stat, self.per_level, Edge.NONE)
        elif self.do is EffectKind.MORALE:
            if self.dice().sides or not self.dice().bonus:
                raise ValueError("amount: should be a number of levels, such as 1 or -2")
        else:
            for key, text in (("amount", self.amount), ("second_damage", self.second_damage)):
                if text and parse_dice(text).highest <= 0:
                    raise ValueError(f"{key}: {text} can never come to 1 or more")
        return self

    def __hash__(self) -> int:
        # The odds hash every effect that is queued, so only a few fields count.
        return hash((self.do, self.amount))

    @property
    def definition(self) -> EffectDefinition:
        return EFFECTS[self.do]

    @property
    def hurts(self) -> bool:
        """Whether it deals damage in hit points, with a type."""
        return bool(self.amount) and self.do in (EffectKind.DAMAGE, EffectKind.LASTING)

    @property
    def hinders(self) -> bool:
        """Whether it takes hold of a unit only if enough of its creatures fail a save."""
        return bool(self.save) and self.do in (EffectKind.CONDITION, EffectKind.RETREAT_CHECK)

    @property
    def affliction(self) -> Affliction | None:
        """What a creature must be immune to, to ignore it. A fear frightens, unless it picks by type."""
        fear = self.do is EffectKind.RETREAT_CHECK and self.save and not self.only_types
        return self.unless_immune or (Affliction.FRIGHTENED if fear else None)

    @property
    def look(self) -> str:
        """The name of what it is drawn as."""
        plain = "hinder" if self.condition else _LOOKS.get(self.do, self.do.value)
        return self.type.value if self.hurts else "fog" if self.fog else plain

    def reaches(self, upcast: int = 0) -> int:
        """Return how many creatures it falls on, where it counts them."""
        return (self.creatures or 1) + (0 if self.per_level or self.higher or not self.creatures else upcast)

    def highest_cr(self, upcast: int = 0) -> str | None:
        """Return the CR of the strongest creature that it touches, if it has a limit."""
        return self.up_to_cr.split(", ")[: upcast + 1][-1] if self.up_to_cr else None

    def dice(self, upcast: int = 0) -> Dice:
        """Return its amount, when it is cast with a slot so many levels higher than it needs."""
        if upcast and self.higher:
            return parse_dice(self.higher.split(", ")[:upcast][-1])
        own = parse_dice(self.amount or "0")
        if not (upcast and self.per_level):
            return own
        more = parse_dice(self.per_level)
        return Dice(own.sides + more.sides * upcast, own.bonus + more.bonus * upcast, own.factor)

    def harm(self, upcast: int = 0) -> list[tuple[Dice, DamageType]]:
        """Return the dice of each type of damage that it deals."""
        second = [(parse_dice(self.second_damage), self.second_type)] if self.second_damage else []
        return [(self.dice(upcast), self.type), *second] if self.amount else []

    def turned_into(self, kind: EffectKind) -> "Effect":
        """Return an effect of another kind with the same figures."""
        return self.model_copy(update={"do": kind})

    def on_those_in_it(self) -> list["Effect"]:
        """Return what a lasting area does to whoever is in it: its damage, and then its condition."""
        harm = self.model_copy(update={"do": EffectKind.DAMAGE, "condition": None, "unless_immune": None})
        harm = harm if self.condition else self.turned_into(EffectKind.DAMAGE)
        hold = self.model_copy(update={"do": EffectKind.CONDITION, "amount": None})
        return [*([harm] if self.amount else []), *([hold] if self.condition else [])]
