"""The war's working surface."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.overlay import Overlay
from battlemap.rules.core.schema import Library
from battlemap.rules.core.story.names import id_of
from battlemap.rules.war.roster import Engine, Hero, Unit
from battlemap.rules.war.state import Army, Place, War

Member = Unit | Engine | Hero


@dataclass(frozen=True)
class Staff:
    """What the war needs from above the rules: the library, and the autopilot to play a battle out.

    `play_out` is given a mode, a battle and a seed. It returns how that ended, and whom each piece felled.
    """

    library: Library
    play_out: Callable[[str, Any, int], tuple[Any, Mapping[str, int]]]


def members_of(army: Army) -> tuple[Member, ...]:
    return (*army.units, *army.engines, *army.heroes)


def with_members(army: Army, members: list[Member]) -> Army:
    units, engines, heroes = (
        tuple(m for m in members if isinstance(m, kind)) for kind in (Unit, Engine, Hero)
    )
    return replace(army, units=units, engines=engines, heroes=heroes)  # type: ignore[arg-type]


class WarTable(Overlay[War, Any]):
    staff: Staff

    @property
    def war(self) -> War:
        return self.battle

    def army(self, name: str) -> Army:
        armies = self.war.armies
        return armies[id_of(name, {key: each.name for key, each in armies.items()}, "army")]

    def place(self, name: str) -> Place:
        places = self.war.places
        return places[id_of(name, {key: each.name for key, each in places.items()}, "place")]

    def member(self, name: str) -> tuple[Army, Member]:
        found = {each.id: (army, each) for army in self.war.armies.values() for each in members_of(army)}
        return found[
            id_of(name, {key: each.name for key, (_, each) in found.items()}, "unit, machine or hero")
        ]

    def keep(self, *armies: Army) -> None:
        self.amend(armies=self.war.armies | {army.id: army for army in armies})

    def keep_member(self, army: str, member: Member) -> None:
        before = self.war.armies[army]
        self.keep(with_members(before, [member if m.id == member.id else m for m in members_of(before)]))

    def require_free(self, army: Army) -> None:
        """A battle's result is about the armies as they went into it."""
        for battle in self.war.battles.values():
            if not battle.winner and army.id in battle.armies:
                raise Refusal(f"{army.name} is in the middle of {battle.name}", final=True)
