"""A condition that is on the field as a scenario begins, and how one is written back."""

from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field, model_validator

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.gm.preparing import filled
from battlemap.rules.core.modifiers import Edge
from battlemap.rules.core.names import find, listing
from battlemap.rules.core.schema import DiceText, Name, Schema, Whole
from battlemap.rules.core.sides import find_side
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.conditions import CONDITIONS, kind_laid_by
from battlemap.rules.grid.definitions.effect import Circumstances, Effect, modifier_of
from battlemap.rules.grid.definitions.feature import TOP_RANK
from battlemap.rules.grid.definitions.spell import CELL_FEET, Depth
from battlemap.rules.grid.definitions.vocabulary import Shape, Stat
from battlemap.rules.grid.model.areas import Area
from battlemap.rules.grid.model.condition import Condition, named_modifier
from battlemap.rules.grid.model.geometry import SPAN, Box
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.terrain import MOST_SQUARES

# What lies along a unit's front may be just off the map.
_Coordinate = Annotated[Whole, Field(ge=-SPAN, le=MOST_SQUARES + SPAN)]
_Square = tuple[_Coordinate, _Coordinate]
_Rounds = Annotated[Whole, Field(ge=1, le=100_000)]


def _box(corners: tuple[_Square, _Square]) -> Box:
    (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
    if max(right - left, bottom - top) >= SPAN:
        raise BadInput(f"its squares may span {SPAN} each way at most")
    return left, top, right, bottom


class AreaEntry(Schema):
    shape: Shape = Shape.SPHERE
    size: Annotated[Whole, Field(ge=1, le=5000)]
    centres: Annotated[tuple[_Square, ...], Field(max_length=20)] = ()
    # Two corners of the squares that it starts from.
    leaves: tuple[_Square, _Square] | None = None
    depth: Depth = CELL_FEET

    def area(self) -> Area:
        box = _box(self.leaves) if self.leaves else None
        if not (box and self.shape is Shape.SPHERE):
            if not self.centres:
                raise BadInput('area: needs "centres"')
            if box and tuple(2 * each for each in self.centres[0]) == (box[0] + box[2], box[1] + box[3]):
                raise BadInput("area: is aimed at the middle of the squares that it leaves")
        return Area(self.shape, self.size, self.centres, box, self.depth)


class ConditionEntry(Schema):
    """Something that lies on a piece, on some `squares` or on a spell's `area`."""

    name: Name
    kind: Name = "modifier"
    on: Name | None = None
    squares: tuple[_Square, _Square] | None = None
    area: AreaEntry | None = None
    source: Name | None = None
    concentration: bool = False
    rounds: _Rounds | None = None
    until_turn: Name | None = None
    turns: _Rounds | None = None
    stat: Stat | None = None
    amount: DiceText = "0"
    edge: Edge = Edge.NONE
    only_if: Circumstances = ()
    effect: Effect | None = None
    upcast: Annotated[Whole, Field(ge=0, le=TOP_RANK)] = 0
    magical: bool = False
    slot: Annotated[Whole, Field(ge=0, le=9)] = 0
    spares: Name | None = None

    @model_validator(mode="after")
    def _has_what_its_kind_needs(self) -> Self:
        kind = find(self.kind, CONDITIONS, "kind of condition")
        ground = CONDITIONS[kind].on_ground
        needs = {
            '"on"': not ground and not self.on,
            '"area"': ground and not self.area and not (self.squares and kind == "hazard"),
            '"stat"': kind == "modifier" and not self.stat,
            '"source"': self.concentration and not self.source,
            'an "effect" of its kind': kind_laid_by(self.effect) != kind if self.effect else ground,
        }
        if missing := filled(needs):
            raise ValueError(f"needs {listing(missing)}")
        return self

    def condition(self, battle: GridBattle) -> Condition:
        def actor(name: str | None) -> str:
            return find(name, battle.everyone, "unit or hero") if name else ""

        on = find(self.on, [*battle.everyone, *battle.machines], "piece") if self.on else ""
        plain = Condition("", self.name, on)
        if self.stat:
            plain = named_modifier(on, self.stat, modifier_of(self.name, self.amount, self.edge))
        return replace(
            plain,
            kind=(kind := find(self.kind, CONDITIONS, "kind of condition")),
            box=_box(self.squares) if self.squares else None,
            area=self.area.area() if self.area else None,
            source=actor(self.source),
            concentration=self.concentration,
            until=self.rounds and 1 + self.rounds,
            until_turn=actor(self.until_turn) or None,
            turns=self.turns or (0 if self.rounds else CONDITIONS[kind].turns),
            only_if=self.only_if,
            effect=self.effect,
            upcast=self.upcast,
            magical=self.magical,
            slot=self.slot,
            spared_side=find_side(self.spares, battle.sides) if self.spares else "",
        )


def written_change(condition: Condition) -> Json:
    """Return the keys for what a modifier changes, and for when a condition counts."""
    keys: Json = {"only_if": condition.only_if}
    if change := condition.adjustment:
        amount = (change.amount or change.dice) and str(change.named("").roll)
        keys = {
            "stat": change.stat,
            "amount": amount,
            "edge": change.edge is not Edge.NONE and change.edge,
        } | keys
    return filled(keys)


def written_condition(condition: Condition, now: int) -> Json:
    """Return a condition's keys, with the time that it has left in round `now`."""
    box, area, effect = condition.box, condition.area, condition.effect
    keys = {key: getattr(condition, key) for key in ("name", "kind", "on", "source", "concentration")}
    keys |= {key: getattr(condition, key) for key in ("until_turn", "turns", "upcast", "magical", "slot")}
    if area:
        leaves = area.source and (area.source[:2], area.source[2:])
        keys["area"] = filled(
            {
                "shape": area.shape,
                "size": area.size,
                "centres": area.centres,
                "leaves": leaves,
                "depth": area.depth > CELL_FEET and area.depth,
            }
        )
    return written_change(condition) | filled(
        keys
        | {
            "squares": box and (box[:2], box[2:]),
            "rounds": condition.until and max(1, condition.until - max(1, now)),
            "effect": effect and effect.model_dump(mode="json", by_alias=True, exclude_defaults=True),
            "spares": condition.spared_side,
        }
    )
