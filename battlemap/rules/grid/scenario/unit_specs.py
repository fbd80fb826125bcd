"""A unit as a scenario or a reinforcement order describes it."""

from collections.abc import Container
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from battlemap.rules.core.characters.sheets import CostEntries, Ids, Level, Wounds, harm_of
from battlemap.rules.core.directives import BrigadeTactic, Directive, StanceKeys, Tactic
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.icons import Icon
from battlemap.rules.core.modifiers import Edge, Modifier
from battlemap.rules.core.names import fold
from battlemap.rules.core.pictures import Image, Picture
from battlemap.rules.core.schema import Bonus, DiceText, Line, Name, OneOrMore, Prose, Schema, Whole
from battlemap.rules.grid.definitions.effect import Circumstances, modifier_of
from battlemap.rules.grid.definitions.spellbook import Powers
from battlemap.rules.grid.definitions.uses import AbilityGiver, AbilityRefs
from battlemap.rules.grid.definitions.vocabulary import Holder, Stat
from battlemap.rules.grid.derived.figures import MOST_SPEED
from battlemap.rules.grid.model.condition import Condition, named_modifier
from battlemap.rules.grid.model.geometry import Facing, Square
from battlemap.rules.grid.model.hero import COMMON_COMMANDER, Hero, commander_id
from battlemap.rules.grid.model.measure import LEAST_FITTED, MOST_FITTED
from battlemap.rules.grid.model.unit import Brigade, Morale, Status, Unit
from battlemap.rules.grid.model.unit_card import Card, UnitType, card_of, scaled_rating
from battlemap.rules.grid.scenario.creature_specs import CreatureEntry, Feet, OwnCreature

TYPED_OVER = "Typed over"
MOST_MODIFIERS, MOST_SPENT = 200, 5000


def _square(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("a square is two numbers, such as [10, 25]")
    return value


Coordinate = Annotated[Whole, Field(ge=-10_000, le=10_000)]
SquareEntry = Annotated[tuple[Coordinate, Coordinate], BeforeValidator(_square)]
Rating = Annotated[Whole, Field(ge=0, le=100_000)]
FittingLevel = Annotated[float, Field(ge=1, le=100, strict=True)]
RoundNumber = Annotated[Whole, Field(ge=1, le=10_000)]
Types = Annotated[tuple[UnitType, ...], OneOrMore, Field(min_length=1, max_length=4)]


class CommanderEntry(Schema):
    name: Line = ""
    charisma: Bonus = Field(default=0, title="Charisma modifier")
    strength: Bonus = Field(default=0, title="Strength modifier")
    stealthy: bool = Field(default=False, title="Proficient in Stealth")
    pc: bool = Field(default=False, title="A player character")
    abilities: AbilityRefs = ()
    id: Name | None = None
    harm: CostEntries | None = None
    creature: OwnCreature = None
    wounds: Wounds | None = Field(default=None, title="Wounds from duels")
    raised_for: Level | None = None
    picture: Picture | None = None

    def typed_over(self, same: Hero, giver: AbilityGiver, player: str) -> Hero:
        """Return a commander with these keys. If they are a PC, they are this `player`'s."""
        if self.abilities or same.abilities:
            same = same.holding(giver.teach(self.abilities, Holder.COMMANDER, same.held))
        changes = {key: getattr(self, key) for key in ("name", "charisma", "strength", "stealthy")}
        changes["player"] = (same.player or player or self.name or "A player") if self.pc else ""
        changes["harm"] = same.harm if self.harm is None else harm_of(self.harm, same)
        if "creature" in self.model_fields_set:
            changes["creature"] = self.creature
        if "picture" in self.model_fields_set:
            changes["portrait"] = self.picture.key if self.picture else ""
        return evolve(same, changes | self.given("wounds", "raised_for"))

    def character(
        self, unit: Unit, giver: AbilityGiver, taken: Container[str], before: Hero | None = None
    ) -> Hero:
        """Return the unit's commander. One who keeps their name stays the same person, cooldowns and all."""
        same = before if before and before.name in ("", self.name) else COMMON_COMMANDER
        commander = self.typed_over(same, giver, unit.player)
        if commander.id or commander == COMMON_COMMANDER:
            return commander
        key = self.id if self.id and self.id not in taken else commander_id(unit.id, taken)
        return evolve(commander, {"id": key})


def _commander(value: object) -> object:
    if isinstance(value, bool):
        return {} if value else None
    return value


Command = Annotated[CommanderEntry | None, BeforeValidator(_commander)]


class CardFigures(Schema):
    """What the GM may type over on a card. Whatever is left out stays as it is."""

    name: Name | None = None
    short_name: Line | None = Field(default=None, title="On the token")
    icon: Icon | None = None
    notes: Prose | None = None
    types: Types | None = None
    br: Annotated[Rating, Field(ge=1)] | None = Field(default=None, title="Starting BR")
    speed: Annotated[Whole, Field(ge=0, le=MOST_SPEED)] | None = None
    initiative: Bonus | None = Field(default=None, title="Initiative, before Cha")
    stealth: Bonus | None = None
    perception: Bonus | None = None
    passive_perception: Bonus | None = Field(default=None, title="Passive Perception")
    range: Feet | None = None
    flying: bool | None = None
    alert: bool | None = Field(default=None, title="Alert for ambush")
    large: bool | None = Field(default=None, title="A large target")
    ladders: bool | None = Field(default=None, title="It has ladders")
    siege_damage: DiceText | None = None
    known_enemies: Annotated[tuple[Name, ...], OneOrMore, Field(max_length=50)] | None = None
    bound_to: Line | None = Field(default=None, title="Its ritual is held by")

    def typed_over(self, card: Card) -> Card:
        typed = self.given(*CardFigures.model_fields)
        if self.stealth is not None:
            typed["trained_stealth"] = None
        if self.br is not None:
            typed |= {"typed_br": bool(card.groups), "book_br": None}
        if card.lent in typed and typed[card.lent] != getattr(card, card.lent):
            typed["lent"] = ""
        if self.types:
            typed["types"] = tuple(dict.fromkeys(self.types))
        return replace(card, **typed)


class MeasureEntry(Schema):
    level: FittingLevel
    median: Annotated[float, Field(ge=1, le=10**8, strict=True)]
    least: Annotated[Whole, Field(ge=1, le=MOST_FITTED)] = LEAST_FITTED


class StanceEntry(StanceKeys):
    at: SquareEntry | None = None

    def stance(self) -> Directive[Square]:
        if (self.kind == "go-to" and not self.at) or (self.kind == "go-for" and not self.target):
            raise BadInput('stance: "go-to" needs "at", and "go-for" needs "target"')
        return Directive(Tactic(self.kind), self.at, self.target)


class BrigadeEntry(Schema):
    name: Name
    order: BrigadeTactic | None = None
    to: SquareEntry | None = None
    post: SquareEntry | None = None
    main_key = "name"

    def brigade(self) -> Brigade:
        if self.order not in (None, Tactic.HOLD, Tactic.ATTACK) and not self.to:
            raise BadInput(f'brigade: "{self.order}" needs "to"')
        if not self.order:
            return Brigade(self.name)
        return Brigade(self.name, Directive(Tactic(self.order), self.to, post=self.post or self.to))


class ModifierEntry(Schema):
    """A named modifier that lasts until it is lifted."""

    name: Name
    stat: Stat
    amount: DiceText = "0"
    edge: Edge = Edge.NONE
    only_if: Circumstances = ()

    def condition(self, unit: str) -> Condition:
        return named_modifier(unit, self.stat, modifier_of(self.name, self.amount, self.edge), self.only_if)


class GridCard(CardFigures):
    """All that a unit's entry says, but for who it is, where it stands and what creatures it has."""

    facing: Facing = Facing.NORTH
    commander: Command = Field(default_factory=CommanderEntry)
    current_br: Rating | None = None
    # Of a great monster, in the place of that.
    current_hp: Annotated[Rating, Field(ge=1)] | None = None
    # The starting BR that `current_br` was out of. At another scale, the unit has lost the same share.
    out_of: Annotated[Rating, Field(ge=1)] | None = None
    # How much of its current BR is zombies, and how much of what it has lost was fatal.
    raised: Rating = 0
    fatal: Rating = 0
    morale: Morale = Morale.NORMAL
    routing: bool = False
    last_line: bool = False
    player: Line = ""
    abilities: AbilityRefs = ()
    # Abilities that have done their work at the start already, in the battle that this was saved from.
    applied: Ids = ()
    powers: Powers = ()
    # The slots and the daily uses that its casters have spent since they last rested.
    cast: Annotated[tuple[Line, ...], OneOrMore, Field(max_length=MOST_SPENT)] = ()
    hidden: bool = False
    reserve: bool = False
    arrives: RoundNumber | None = None
    # The players know of it while it is in reserve.
    announced: bool = False
    stance: StanceEntry | None = None
    brigade: BrigadeEntry | None = None
    picture: Picture | None = None
    # What the GM has added to a figure that is worked out.
    adjust: dict[Stat, Annotated[Whole, Field(ge=-6000, le=6000)]] = Field(default_factory=dict)
    modifiers: Annotated[tuple[ModifierEntry, ...], Field(max_length=MOST_MODIFIERS)] = ()
    # The GM has overruled the checks on its place and its abilities.
    force: bool = False
    # The key that it has for this siege only, and does not take to another battle.
    lent: Literal["ladders", "siege_damage"] | None = None

    def typed_over(self, card: Card) -> Card:
        card = super().typed_over(card)
        return replace(card, lent=self.lent) if self.lent else card

    @property
    def pictures(self) -> tuple[Image | None, ...]:
        """Its token's, and its commander's."""
        return self.picture, self.commander.picture if self.commander else None


class UnitEntry(GridCard):
    id: Name
    side: Name
    at: SquareEntry
    creatures: Annotated[tuple[CreatureEntry, ...], Field(max_length=50)] = ()
    # Its `br` was fitted to the dice, from its creatures' BR or else from the `book_br` that the GM typed.
    fitted: bool = False
    book_br: Annotated[Rating, Field(ge=1)] | None = None

    @property
    def spell_names(self) -> list[str]:
        return [name for each in self.creatures for name in (*each.spells, *(each.innate or ()))]

    def conditions(self) -> tuple[Condition, ...]:
        typed = (
            named_modifier(self.id, stat, Modifier(TYPED_OVER, amount))
            for stat, amount in self.adjust.items()
        )
        return (*typed, *(entry.condition(self.id) for entry in self.modifiers))

    @property
    def _status(self) -> Status:
        if self.reserve or self.arrives:
            return Status.RESERVE
        return Status.ROUTING if self.routing else Status.FIGHTING

    def commanded(self, unit: Unit, giver: AbilityGiver, characters: dict[str, Hero]) -> Unit:
        """Return the unit under the commander whom this describes, who is added to `characters`."""
        if not self.commander or not self.commander.model_fields_set:
            return unit
        if (commander := self.commander.character(unit, giver, characters)).id:
            characters[commander.id] = commander
        return evolve(unit, {"commander": commander.id})

    def unit(self, side: str, giver: AbilityGiver, scale: int = 1) -> Unit:
        """Return the unit, with a common commander in the place of any that `commanded` gives it."""
        if self.creatures:
            card = card_of(self.id, [entry.group() for entry in self.creatures], self.br, scale)
        elif self.br:
            card = Card(self.id, self.br)
        else:
            raise BadInput("a unit needs creatures, or a br")
        card = replace(self.typed_over(card), powers=self.powers)
        if self.fitted or self.book_br:
            rating = scaled_rating(card.groups, scale)
            typed = bool(card.groups and (self.book_br or not rating))
            card = replace(card, book_br=self.book_br or rating or card.br, typed_br=typed)
        starting, giver.lenient = self.out_of or card.br, self.force
        br = starting + self.raised if self.current_br is None else self.current_br
        if br - self.raised > starting:
            raise BadInput(f"current_br {br} is more than its starting BR of {starting}")
        if self.raised > br or self.fatal > starting - br + self.raised:
            raise BadInput('"raised" is a part of its current BR, and "fatal" a part of what it has lost')
        unit = Unit(
            id=self.id,
            side=side,
            card=replace(card, br=starting),
            at=self.at,
            br=br,
            facing=self.facing,
            morale=self.morale,
            status=Status.DESTROYED if br == 0 else self._status,
            commander="" if self.commander else None,
            last_line=self.last_line,
            player=self.player,
            abilities=giver.teach(self.abilities, Holder.UNIT),
            hidden=self.hidden,
            arrives=self.arrives,
            announced=self.announced,
            stance=self.stance.stance() if self.stance else None,
            portrait=self.picture.key if self.picture else "",
            raised=self.raised,
            cast=tuple(": ".join(map(fold, each.rsplit(":", 1))) for each in self.cast),
            fatal=self.fatal,
            applied=tuple(map(fold, self.applied)),
            brigade=self.brigade.brigade() if self.brigade else None,
        )
        unit = unit if starting == card.br else unit.rerated(card.br)
        return unit.with_hp(self.current_hp) if self.current_hp and unit.br else unit
