"""What an army's line was taken to mean, in words for the GM who is typing it."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from battlemap.rules.armies.lines.doubts import Doubt, doubts_in
from battlemap.rules.armies.lines.line import read_line
from battlemap.rules.armies.muster import in_words, muster
from battlemap.rules.armies.troop import Troop
from battlemap.rules.core.names import capitalised, counted, listing
from battlemap.rules.core.schema import Library
from battlemap.rules.grid.model.machine import Machine


class Understood(NamedTuple):
    # Such as "2,200 in 9 units".
    in_short: str = ""
    entries: tuple[str, ...] = ()
    # Says which rows were taken for titles.
    note: str = ""


@dataclass(frozen=True)
class ArmyReader:
    """Reads a line as troops and machines, which is how a grid and a war take it."""

    library: Library

    def doubts(self, text: str) -> list[Doubt]:
        return doubts_in(text, self.library)

    def read(self, text: str, enemy: str = "") -> Understood:
        """Say what the line makes, when it faces the line `enemy`, or raise BadInput."""
        if not (line := read_line(text, self.library)).entries:
            return Understood()
        force, kinds = muster(line, self.library), defaultdict[str, list[int]](list)
        for troop in force.units:
            kinds[_figures(troop)].append(troop.count())
        troops = (
            f"{sum(heads):,} × {kind}, in {counted(len(heads), 'unit')}" for kind, heads in kinds.items()
        )
        machines = (f"{count} × {name}" for name, count in Counter(map(_make, force.machines)).items())
        return Understood(in_words(force), (*troops, *machines), line.note)


def _make(machine: Machine) -> str:
    """Return what kind of machine it is, which its id tells whatever it is named."""
    return capitalised(machine.id.rstrip("-0123456789").replace("-", " "))


def _figures(troop: Troop) -> str:
    creatures = " on ".join(each.creature.name for each in troop.heads)
    return f"{creatures} ({listing(troop.grid.types)})" if troop.grid.types else creatures
