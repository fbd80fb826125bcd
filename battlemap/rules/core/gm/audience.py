"""What the players may know, as a scenario says it."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from battlemap.rules.core.errors import within
from battlemap.rules.core.schema import Name, OneOrMore, Schema
from battlemap.rules.core.sides import MOST_SIDES, Side, find_side
from battlemap.rules.core.system import Json
from battlemap.rules.core.views import NO_SIDE, Audience


class AudienceEntry(Schema):
    """The players' sides, and whether they see the enemy's figures."""

    sides: Annotated[tuple[Name, ...], OneOrMore, Field(max_length=MOST_SIDES)] | None = None
    enemy_figures: bool = True

    def among(self, sides: Mapping[str, Side]) -> Audience:
        with within("audience, sides"):
            theirs = tuple(dict.fromkeys(find_side(name, sides) for name in self.sides or ()))
        return Audience(NO_SIDE if self.sides == () else theirs, self.enemy_figures)


def written_audience(audience: Audience, sides: Mapping[str, Side]) -> Json:
    """Return a scenario's key for an audience, or no key for the usual one."""
    keys: Json = {"sides": [side for side in audience.sides if side in sides]} if audience.sides else {}
    keys |= {} if audience.enemy_figures else {"enemy_figures": False}
    return {"audience": keys} if keys else {}
