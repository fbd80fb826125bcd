"""Beats and objectives as a scenario or an order describes them."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.gm.audience import AudienceEntry
from battlemap.rules.core.gm.preparing import filled
from battlemap.rules.core.names import id_of
from battlemap.rules.core.pictures import Picture
from battlemap.rules.core.schema import Line, Name, Prose, Schema, Whole
from battlemap.rules.core.story.model import (
    MOST_BEATS,
    MOST_OBJECTIVES,
    Aim,
    BeatCondition,
    Box,
    Cause,
    Objective,
)
from battlemap.rules.core.story.names import Names
from battlemap.rules.core.system import Json

MOST_CONDITIONS, MOST_ORDERS = 20, 100
Round = Annotated[Whole, Field(ge=1, le=10_000)]
Points = Annotated[Whole, Field(ge=0, le=1000)]
Corner = tuple[Annotated[Whole, Field(ge=0, le=10_000)], Annotated[Whole, Field(ge=0, le=10_000)]]
Aloud = Annotated[str, StringConstraints(max_length=2000)]


def _one_table(value: object) -> object:
    return [value] if isinstance(value, dict) else value


# The JSON Schemas know that it takes a single table by this function's name.
_OneOrList = BeforeValidator(_one_table)


class Ground(Schema):
    """A rectangle of a grid, or a location."""

    corner: Corner | None = Field(None, alias="from")
    to: Corner | None = None
    at: Name | None = None

    @property
    def area(self) -> Box | None:
        if not self.corner or not self.to:
            return None
        (left, right), (top, bottom) = map(sorted, zip(self.corner, self.to, strict=True))
        return left, top, right, bottom

    def require_on(self, names: Names) -> None:
        """Raise BadInput unless the battle's map has this ground."""
        if self.at and names.size:
            raise BadInput('at: a grid has no locations. Give the squares "from" and "to"')
        if area := self.area:
            if not names.size:
                raise BadInput('from: this map has no squares. Give a location, as "at"')
            if area[2] >= names.size[0] or area[3] >= names.size[1]:
                raise BadInput(f"the area would be off the map at {area[2]}, {area[3]}")


def written_ground(area: Box | None, at: str | None) -> Json:
    return {"from": area[:2], "to": area[2:]} if area else filled({"at": at})


class Enters(Ground):
    side: Name


class Taken(Schema):
    main_key = "at"
    at: Name
    side: Name | None = None


class Strength(Schema):
    side: Name
    below: Annotated[
        Whole,
        Field(ge=1, le=100),
        BeforeValidator(lambda v: v.strip().rstrip("%") if isinstance(v, str) else v),
    ]


class After(Schema):
    beat: Name
    rounds: Annotated[Whole, Field(ge=0, le=10_000)] = 1


class EventEnded(Schema):
    won: Name | None = None
    lost: Name | None = None


class PointsReached(Schema):
    event: Points | None = None
    victory: Points | None = None


class ConditionEntry(Schema):
    round: Round | None = None
    turn: Round | None = None
    day: Round | None = None
    destroyed: Name | None = None
    routs: Name | None = None
    falls: Name | None = None
    enters: Enters | None = None
    strength: Strength | None = None
    after: After | None = None
    event: EventEnded | None = None
    points: PointsReached | None = None
    taken: Taken | None = None

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if len(self._conditions()) != 1:
            raise ValueError("a condition says one thing, such as round = 6. Put several in a list")
        if self.enters and bool(self.enters.area) == bool(self.enters.at):
            raise ValueError('enters: give "from" and "to", or "at"')
        return self

    def _conditions(self) -> list[BeatCondition]:
        event, points = self.event or EventEnded(), self.points or PointsReached()
        numbers = [(Cause.ROUND, each) for each in (self.round, self.turn, self.day)]
        numbers += [(Cause.EVENT_POINTS, points.event), (Cause.VICTORY_POINTS, points.victory)]
        names = [(Cause.DESTROYED, self.destroyed), (Cause.ROUTS, self.routs), (Cause.FALLS, self.falls)]
        names += [(Cause.WON, event.won), (Cause.LOST, event.lost)]
        found = [BeatCondition(cause, number=number) for cause, number in numbers if number is not None]
        found += [BeatCondition(cause, name) for cause, name in names if name]
        if enters := self.enters:
            found.append(BeatCondition(Cause.ENTERS, side=enters.side, at=enters.at or "", area=enters.area))
        if self.strength:
            found.append(BeatCondition(Cause.STRENGTH, number=self.strength.below, side=self.strength.side))
        if self.after:
            found.append(BeatCondition(Cause.AFTER, self.after.beat, self.after.rounds))
        if self.taken:
            found.append(BeatCondition(Cause.TAKEN, side=self.taken.side or "", at=self.taken.at))
        return found

    def condition(self) -> BeatCondition:
        """Return the condition, with its names as they were typed."""
        return self._conditions()[0]


def written_condition(each: BeatCondition, period: str) -> Json:
    match each.cause:
        case Cause.ROUND:
            return {period: each.number}
        case Cause.ENTERS | Cause.TAKEN:
            return {each.cause.value: filled({"side": each.side}) | written_ground(each.area, each.at)}
        case Cause.STRENGTH:
            return {"strength": {"side": each.side, "below": each.number}}
        case Cause.AFTER:
            return {"after": {"beat": each.name, "rounds": each.number}}
        case Cause.WON | Cause.LOST:
            return {"event": {each.cause.value: each.name}}
        case Cause.EVENT_POINTS | Cause.VICTORY_POINTS:
            return {"points": {each.cause.removesuffix("-points"): each.number}}
    return {each.cause.value: each.name}


class BeatEntry(Schema):
    id: Name
    title: Line = ""
    when: Annotated[tuple[ConditionEntry, ...], _OneOrList, Field(max_length=MOST_CONDITIONS)] = ()
    read: Aloud = ""
    notes: Prose = ""
    picture: Picture | None = None
    do: Annotated[tuple[dict[str, Any], ...], _OneOrList, Field(max_length=MOST_ORDERS)] = ()
    ask: bool = True


class ObjectiveEntry(Ground):
    name: Line = ""
    kind: Aim
    side: Name
    round: Round | None = None
    unit: Name | None = None
    machine: Name | None = None
    count: Annotated[Whole, Field(ge=1, le=5000)] | None = None
    secret: bool = False
    points: Points = 0
    # It has been met already, and so its piece may be gone.
    met: bool = False

    @model_validator(mode="after")
    def _has_the_keys_of_its_kind(self) -> Self:
        place = ["at"] if self.at else ["from", "to"]
        needs = {
            Aim.HOLD: ["round", *place] if self.at or self.corner or self.to else ["round"],
            Aim.TAKE: place,
            Aim.DESTROY: ["unit"],
            Aim.ESCAPE: [*place, "unit"] if self.unit else [*place, "count"] if self.count else place,
            Aim.PROTECT: ["unit", "round"],
            Aim.BREACH: ["machine"] if self.machine else [],
        }[self.kind]
        given = {key: getattr(self, key) for key in ("round", "to", "at", "unit", "machine", "count")}
        for key, value in ({"round": self.round, "from": self.corner} | given).items():
            if bool(value) != (key in needs) and not (self.met and key == "unit" and not value):
                raise ValueError(f'{key}: {"does not go with" if value else "is missing from"} "{self.kind}"')
        return self

    def among(self, names: Names, *, main: bool = False) -> Objective:
        """Return the objective, with the ids of what it names in that battle."""
        self.require_on(names)
        if self.kind is Aim.BREACH and not names.size:
            raise BadInput("kind: only a grid has walls to breach")
        pieces, what = {
            Aim.BREACH: (names.machines, "wall or gate"),
            Aim.ESCAPE: (names.units, "unit"),
        }.get(self.kind, (names.pieces, "unit"))
        piece = self.unit or self.machine
        return Objective(
            **self.given("kind", "round", "area", "name", "secret", "points", "count", "met"),
            side=id_of(self.side, names.sides, "side"),
            unit=piece and id_of(piece, pieces, what),
            at=self.at and id_of(self.at, names.places, "location"),
            main=main,
        )


def written_objective(each: Objective) -> Json:
    keys = {key: getattr(each, key) for key in ("name", "kind", "side", "round", "secret", "points", "met")}
    keys["machine" if each.kind is Aim.BREACH else "unit"] = each.unit
    keys["count"] = each.count if each.count > 1 else None
    return filled(keys) | written_ground(each.area, each.at)


Objectives = Annotated[tuple[ObjectiveEntry, ...], _OneOrList, Field(max_length=MOST_OBJECTIVES)]


class WithBeats(Schema):
    """The keys that any mode's scenario has for its beats, and for the players who are told its story."""

    audience: AudienceEntry = Field(default_factory=AudienceEntry)
    beats: Annotated[tuple[BeatEntry, ...], Field(max_length=MOST_BEATS)] = ()


class WithStory(WithBeats):
    objectives: Objectives = ()
    last_round: Round | None = None
