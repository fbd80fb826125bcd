"""What an army's line is taken to mean in a location battle."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass

from battlemap.rules.armies.lines.doubts import Doubt, doubts_in
from battlemap.rules.armies.lines.line import read_line
from battlemap.rules.armies.lines.understood import ArmyReader, Understood
from battlemap.rules.armies.location_battle import heads_a_unit, units_of
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import counted, listing
from battlemap.rules.core.system import Json


@dataclass(frozen=True)
class LocationArmyReader(ArmyReader):
    """Reads a line as units of these types, which are by folded name."""

    types: Mapping[str, Json]

    def doubts(self, text: str) -> list[Doubt]:
        return doubts_in(text, self.library, self.types)

    def units(self, text: str, enemy: str = "", taken: Iterable[str] = ()) -> list[Json]:
        lines = [read_line(text, self.library)]
        with suppress(BadInput):
            lines.append(read_line(enemy, self.library))
        return units_of(lines[0], heads_a_unit(lines), self.types, self.library, taken)

    def read(self, text: str, enemy: str = "") -> Understood:
        if not (units := self.units(text, enemy)):
            return Understood()
        kinds = Counter(self.types[unit["type"]]["name"] for unit in units)
        entries = (f"{unit['name']}: {self.types[unit['type']]['name']}" for unit in units)
        in_short = listing(f"{count} × {kind}" for kind, count in kinds.items())
        note = read_line(text, self.library).note
        return Understood(f"{counted(len(units), 'unit')}: {in_short}", tuple(entries), note)
