"""The `Story` is what the GM has written, and the `Plot` is how far it has got."""

from dataclasses import dataclass, field
from typing import Any

from battlemap.rules.core.names import Word, counted
from battlemap.rules.core.pictures import Image

MOST_BEATS, MOST_PICTURES, MOST_OBJECTIVES = 500, 50, 50
# Left, top, right and bottom, all included.
Box = tuple[int, int, int, int]


def area_text(area: Box) -> str:
    return "the area from {}, {} to {}, {}".format(*area)


class Cause(Word):
    ROUND = "round"
    DESTROYED = "destroyed"
    ROUTS = "routs"
    FALLS = "falls"
    ENTERS = "enters"
    STRENGTH = "strength"
    AFTER = "after"
    WON = "won"
    LOST = "lost"
    EVENT_POINTS = "event-points"
    VICTORY_POINTS = "victory-points"
    TAKEN = "taken"


@dataclass(frozen=True, slots=True)
class BeatCondition:
    """What brings a beat due. `name` is a piece, beat or event; `number` a round, percentage or points."""

    cause: Cause
    name: str = ""
    number: int = 0
    side: str = ""
    at: str = ""
    area: Box | None = None


@dataclass(frozen=True, slots=True)
class Beat:
    """A prepared moment, which any one of `when` brings due. `orders` are as a script has them."""

    id: str
    title: str
    when: tuple[BeatCondition, ...] = ()
    read: str = ""
    notes: str = ""
    picture: str = ""
    orders: tuple[dict[str, Any], ...] = ()
    ask: bool = True


@dataclass(frozen=True)
class Story:
    beats: dict[str, Beat] = field(default_factory=dict)
    # By their keys.
    pictures: dict[str, Image] = field(default_factory=dict)


class Standing(Word):
    WAITING = "waiting"
    PLAYED = "played"
    DROPPED = "dropped"


@dataclass(frozen=True, slots=True)
class Mark:
    """How a beat stands, and the round in which it was played, was dropped or last came due."""

    standing: Standing
    round: int


@dataclass(frozen=True, slots=True)
class Handout:
    title: str = ""
    words: str = ""
    picture: str = ""


class Aim(Word):
    HOLD = "hold"
    TAKE = "take"
    DESTROY = "destroy"
    ESCAPE = "escape"
    PROTECT = "protect"
    BREACH = "breach"


@dataclass(frozen=True, slots=True)
class Objective:
    """A goal that wins the battle for `side` or, with `points`, scores them once. `unit` is any piece."""

    kind: Aim
    side: str
    round: int | None = None
    area: Box | None = None
    unit: str | None = None
    met: bool = False
    name: str = ""
    secret: bool = False
    points: int = 0
    at: str | None = None
    count: int = 1
    escaped: tuple[str, ...] = ()
    # It is the one that the key, the order and the report key `objective` refer to.
    main: bool = False

    @property
    def shown_to_all(self) -> bool:
        """Whether the enemy's players may see it. Their autopilot knows of any that is not `secret`."""
        return not (self.secret or self.main)

    def text(self, side: str, quarry: str, place: str = "", period: str = "round") -> str:
        """Return the objective in words, given the names of its side, its piece and its location."""
        where = place or (self.area and area_text(self.area))
        where = "the marked area" if self.name and self.area else where
        until = f"until the end of {period} {self.round}"
        who = quarry or counted(self.count, "unit")
        task = {
            Aim.HOLD: f"hold {where or 'out'} {until}",
            Aim.TAKE: f"end a {period} alone in {where}",
            Aim.DESTROY: f"destroy {quarry or 'its target'}",
            Aim.ESCAPE: f"get {who} away by {where}",
            Aim.PROTECT: f"protect {quarry or 'its charge'} {until}",
            Aim.BREACH: f"breach {quarry or 'a wall or a gate'}",
        }[self.kind]
        notes = [counted(self.points, "point")] if self.points else []
        if self.met:
            notes.append("done")
        text = f"{side} must {task} ({', '.join(notes)})" if notes else f"{side} must {task}"
        return f"{self.name}: {text}" if self.name else text


@dataclass(frozen=True)
class Plot:
    marks: dict[str, Mark] = field(default_factory=dict)
    # The beats that the last order brought due. Nobody has won until the GM has answered for them.
    due: tuple[str, ...] = ()
    # What the players are being shown.
    handout: Handout | None = None
    objectives: tuple[Objective, ...] = ()
    last_round: int | None = None

    @property
    def main_objective(self) -> Objective | None:
        return next((each for each in self.objectives if each.main), None)

    def standing(self, beat: str) -> Standing:
        return self.marks[beat].standing if beat in self.marks else Standing.WAITING
