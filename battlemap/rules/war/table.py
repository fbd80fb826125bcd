"""The table on which a war's orders are resolved, with look-ups for what they name."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from battlemap.rules.armies.force import Force, Member, together
from battlemap.rules.armies.result import Played
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.names import find_named, listing
from battlemap.rules.core.overlay import Overlay
from battlemap.rules.core.schema import Library
from battlemap.rules.war.state import Army, Place, War


@dataclass(frozen=True)
class Staff:
    """What the war needs from above the rules: the library, the autopilot and the battles in its file."""

    library: Library
    # Plays a battle of a mode on to its end, with dice of that seed.
    play_out: Callable[[str, Played, int], Played]
    # Reads a battle of the file, and gives the step at which it stands.
    review: Callable[[Any], tuple[Played, int]]


class WarTable(Overlay[War, Any]):
    staff: Staff

    @property
    def war(self) -> War:
        return self.battle

    def army(self, name: str) -> Army:
        return find_named(name, self.war.armies, "army")

    def place(self, name: str) -> Place:
        return find_named(name, self.war.places, "place")

    def members(self, names: Iterable[str]) -> list[tuple[Army, Member]]:
        """Find the members with these ids or names, each once and with its army."""
        armies = {each.id: army for army in self.war.armies.values() for each in army.members}
        known = {each.id: each for each in together(self.war.armies.values()).members}
        found = (find_named(name, known, "unit, machine or hero") for name in names)
        return list({each.id: (armies[each.id], each) for each in found}.values())

    def keep(self, *armies: Army) -> None:
        self.amend(armies=self.war.armies | {army.id: army for army in armies})

    def keep_member(self, army: str, member: Member) -> None:
        before = self.war.armies[army]
        self.keep(before.with_members(member if each.id == member.id else each for each in before.members))

    def note(self, member: str, **changes: Any) -> None:
        """Change a member's record."""
        self.amend(records=self.war.records | {member: replace(self.war.record_of(member), **changes)})

    def learn(self, force: Force) -> None:
        """Copy into the war whatever the force names from the library."""
        self.amend(book=self.war.book | self.war.book.needed_by(force, self.staff.library))

    def require_free(self, army: Army) -> None:
        """Refuse to change an army that is in a battle, whose result is about the armies as they went in."""
        if battle := self.war.battle_of(army):
            raise Refusal(f"{army.name} is in the middle of {battle.name}", final=True)

    def require_no_battle(self) -> None:
        if unfinished := [each.name for each in self.war.battles.values() if not each.winner]:
            raise Refusal(f"First finish {listing(unfinished)}", final=True)
