"""How the autopilot is to play a unit. No rule reads a stance."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import model_validator

from battlemap.rules.core.names import Word
from battlemap.rules.core.schema import Schema

# A square, or a location's id.
Place = TypeVar("Place")


class Posture(Word):
    ATTACK = "attack"
    HOLD = "hold"
    SKIRMISH = "skirmish"
    GO_TO = "go-to"
    GO_FOR = "go-for"


@dataclass(frozen=True, slots=True)
class Stance(Generic[Place]):
    kind: Posture
    at: Place | None = None
    target: str | None = None

    def __str__(self) -> str:
        return " ".join(str(part) for part in (self.kind.label.lower(), self.at, self.target) if part)


class PostureEntry(Schema):
    """A stance in a file, which may be its kind alone. Each rule system adds `at` and `target`."""

    kind: Posture

    @model_validator(mode="before")
    @classmethod
    def _by_name(cls, data: Any) -> Any:
        return {"kind": data} if isinstance(data, str) else data
