"""The working surface of a location battle."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from battlemap.rules.core.log import Span
from battlemap.rules.core.names import find, fold
from battlemap.rules.core.overlay import Overlay
from battlemap.rules.core.questions import Answer, Question, Roll
from battlemap.rules.locations.book import UnitType
from battlemap.rules.locations.region import Region
from battlemap.rules.locations.state import PARTY, Hero, LocationBattle, Turn, Unit


class LocationTable(Overlay[LocationBattle, Unit]):
    live = ("turn", "party")
    turn: Turn
    party: dict[str, Hero]
    # What a reroll needs: the answers so far, which were units' rolls, and those to be given again.
    answers: tuple[Answer, ...] = ()
    rolls: tuple[tuple[int, str], ...] = ()
    replay: tuple[Answer, ...] = ()

    @property
    def region(self) -> Region:
        return self.battle.region

    def ask(self, question: Question) -> Answer:
        answer = self.replay[0] if self.replay else super().ask(question)
        self.answers, self.replay = (*self.answers, answer), self.replay[1:]
        return answer

    def open_to_reroll(self, roll: Roll) -> None:
        """The next question begins a unit's roll."""
        self.rolls = (*self.rolls, (len(self.answers), roll.title))

    def kind(self, unit: Unit) -> UnitType:
        return self.battle.book.unit_types[unit.type]

    def note_turn(self, **changes: Any) -> None:
        self.turn = replace(self.turn, **changes)

    def note_phase(self, **changes: Any) -> None:
        self.note_turn(activations=replace(self.turn.activations, **changes))

    def line_up(self, location: str, side: str) -> list[Unit]:
        candidates = map(self.__getitem__, {*self.battle.present.get((location, side), ()), *self.changed})
        here = [unit for unit in candidates if unit.at == location and unit.side == side and unit.on_field]
        return sorted(here, key=lambda unit: (unit.rank, unit.id))

    def last_rank(self, location: str, side: str) -> int:
        """The rank of a unit that joins the end of the line-up."""
        return max((unit.rank for unit in self.line_up(location, side)), default=0) + 1

    def find_hero(self, name: str) -> Hero:
        ids = {key: key for key in self.party}
        ids |= {hero.name: key for key, hero in self.party.items() if fold(hero.name) not in map(fold, ids)}
        return self.party[ids[find(name, ids, "PC")]]

    def change_hero(self, hero: str, **changes: Any) -> Hero:
        self.party = {**self.party, hero: replace(self.party[hero], **changes)}
        return self.party[hero]

    def key(self) -> Hashable:
        return super().key(), frozenset(self.changed.values()), self.turn


def hero_named(hero: Hero) -> Span:
    return Span(hero.name, PARTY)
