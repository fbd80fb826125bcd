"""The changes that would help a side of a location battle."""

from collections.abc import Collection, Iterator
from functools import partial

from battlemap.rules.core.names import counted, few
from battlemap.rules.core.system import Json
from battlemap.rules.locations.model.state import LocationBattle, Unit
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.scenario.writing import written_unit
from battlemap.tactics.levers import Change, Lever, reserves
from battlemap.tactics.locations.estimates import worth

_MOST_COPIES = 20


def levers(battle: LocationBattle, helped: Collection[str]) -> Iterator[Lever]:
    table = LocationTable(battle, quiet=True)
    present = sorted((unit for unit in table.units() if unit.on_field), key=partial(worth, table))
    ours, theirs = ([unit for unit in present if (unit.side in helped) is own] for own in (True, False))
    if not ours or not theirs:
        return
    for model in {unit.type: unit for unit in (ours[0], ours[len(ours) // 2])}.values():
        yield Lever(_MOST_COPIES, partial(_more, battle, model))
    spare = [unit for unit in theirs if not unit.player][: len(theirs) - 1]
    yield Lever(len(spare), partial(_fewer, battle, spare))
    yield from reserves(battle.reserves.values(), helped, battle.turn.number, "turn", _arrival)


def _arrival(unit: str, when: int) -> Json:
    return {"do": "reserve", "units": unit, "arrives": when}


def _more(battle: LocationBattle, model: Unit, count: int) -> Change:
    entry = {k: v for k, v in written_unit(battle, model).items() if k not in ("player", "short_name")}
    copies = [entry | {"id": f"{model.id[:30]}-more-{n + 1}", "name": model.name} for n in range(count)]
    words = f"Give {battle.sides[model.side].name} {counted(count, 'more unit')} like {model.short_name}"
    return Change(words, [{"do": "deploy", "units": copies}])


def _fewer(battle: LocationBattle, weakest_first: list[Unit], count: int) -> Change:
    units = weakest_first[:count]
    words = f"Take {few([u.short_name for u in units], 'units')} from {battle.sides[units[0].side].name}"
    return Change(words, [{"do": "remove", "units": [unit.id for unit in units]}])
