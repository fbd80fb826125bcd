"""The working surface of a location battle."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from typing import Any

from battlemap.rules.core.names import find_named
from battlemap.rules.core.overlay import Overlay
from battlemap.rules.core.questions import Answer, Question, Roll
from battlemap.rules.locations.model.book import UnitType
from battlemap.rules.locations.model.region import Region
from battlemap.rules.locations.model.state import LocationBattle, Pc, Turn, Unit


def _identity(roll: Roll) -> Hashable:
    return roll.unit, roll.purpose, roll.thrown


class LocationTable(Overlay[LocationBattle, Unit]):
    live = ("turn", "party")
    turn: Turn
    party: dict[str, Pc]
    # What a reroll needs: the answers so far, which were units' rolls, and those to be given again.
    answers: tuple[Answer, ...] = ()
    rolls: tuple[tuple[int, str], ...] = ()
    # None is the roll that is made again.
    replay: tuple[Answer | None, ...] = ()
    # The dice that came after the one made again, which stand.
    standing: tuple[tuple[Roll, Answer], ...] = ()

    def lay_over(self, battle: LocationBattle) -> None:
        super().lay_over(battle)
        # The units that have joined each line-up since, so that finding one never scans every change.
        self._joined: dict[tuple[str, str], tuple[str, ...]] = {}
        self._line_ups: dict[tuple[str, str], list[Unit]] = {}
        self._held: dict[str, set[str]] = {}

    def put(self, unit: Unit) -> Unit:
        place, was = (unit.at, unit.side), self.changed.get(unit.id) or self.battle.units.get(unit.id)
        if not was or not was.on_field or (was.at, was.side) != place:
            self._joined = {**self._joined, place: (*self._joined.get(place, ()), unit.id)}
        self._line_ups, self._held = {}, {}
        return super().put(unit)

    @property
    def region(self) -> Region:
        return self.battle.region

    def ask(self, question: Question) -> Answer:
        if self.quiet:
            return super().ask(question)
        answer = (self.replay[0] if self.replay else self._stands(question)) or super().ask(question)
        self.answers, self.replay = (*self.answers, answer), self.replay[1:]
        return answer

    def _stands(self, asked: Question) -> Answer | None:
        for place, (roll, answer) in enumerate(self.standing):
            if isinstance(asked, Roll) and _identity(roll) == _identity(asked):
                self.standing = self.standing[:place] + self.standing[place + 1 :]
                return answer
        return None

    def open_to_reroll(self, roll: Roll) -> None:
        """Note that the next question begins a unit's roll, which a PC may have made again."""
        self.rolls = (*self.rolls, (len(self.answers), roll.title))

    def kind(self, unit: Unit) -> UnitType:
        return self.battle.book.unit_types[unit.type]

    def find_pair(self, unit: str, target: str) -> tuple[Unit, Unit]:
        """Return both units, which must be on the field. An unknown name is reported before a refusal."""
        self.find(target)
        return self.find_on_field(unit), self.find_on_field(target)

    def note_turn(self, **changes: Any) -> None:
        self.turn = replace(self.turn, **changes)

    def note_phase(self, **changes: Any) -> None:
        self.note_turn(activations=replace(self.turn.activations, **changes))

    def revise_everyone(self, revised: Callable[[Unit], Unit]) -> None:
        """Replace each unit and each reserve with what `revised` makes of it."""
        battle = self.commit()
        self.amend(
            units={key: revised(unit) for key, unit in battle.units.items()},
            reserves={key: revised(unit) for key, unit in battle.reserves.items()},
        )

    def line_up(self, location: str, side: str) -> list[Unit]:
        """Return a side's units in a location, by rank. The list is cached, so do not alter it."""
        place = (location, side)
        if place not in self._line_ups:
            units = map(self.__getitem__, {*self.battle.present.get(place, ()), *self._joined.get(place, ())})
            here = [unit for unit in units if unit.at == location and unit.side == side and unit.on_field]
            self._line_ups[place] = sorted(here, key=lambda unit: (unit.rank, unit.id))
        return self._line_ups[place]

    def held_by(self, side: str) -> set[str]:
        """Return the locations in which the side has units."""
        if side not in self._held:
            self._held[side] = {
                location for location in self.region.locations if self.line_up(location, side)
            }
        return self._held[side]

    def last_rank(self, location: str, side: str) -> int:
        """Return the rank for a unit that joins the end of the line-up."""
        return max((unit.rank for unit in self.line_up(location, side)), default=0) + 1

    def find_hero(self, name: str) -> Pc:
        return find_named(name, self.party, "PC")

    def find_heroes(self, names: Iterable[str]) -> tuple[str, ...]:
        """Return the ids of the PCs that an order names, each once."""
        return tuple(dict.fromkeys(self.find_hero(name).id for name in names))

    def change_hero(self, hero: str, **changes: Any) -> Pc:
        self.party = {**self.party, hero: replace(self.party[hero], **changes)}
        return self.party[hero]

    def key(self) -> Hashable:
        return super().key(), frozenset(self.changed.values()), self.turn
