"""The changes that would help an army on the grid."""

from collections.abc import Collection, Iterator
from functools import partial

from battlemap.rules.core.names import counted, plural
from battlemap.rules.core.system import Json
from battlemap.rules.grid.gm.regrouping import heads_of
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.unit import Status, Unit
from battlemap.rules.grid.movement.room import Room
from battlemap.rules.grid.scenario.writing import written_unit
from battlemap.tactics.levers import Change, Lever, reserves

_MOST_COPIES, _MOST_MORALE = 20, 8
# Units are weakened by twentieths.
_PARTS = 20
# A new unit has the figures of its model, but not its people.
_PERSONAL = ("player", "commander", "short_name", "bound_to")


def levers(battle: GridBattle, helped: Collection[str]) -> Iterator[Lever]:
    present = [unit for unit in battle.units.values() if unit.fighting or unit.status is Status.RESERVE]
    ours, theirs = ([unit for unit in present if (unit.side in helped) is own] for own in (True, False))
    if not ours or not theirs:
        return
    ordinary = sorted(
        [u for u in ours if u.fighting and not (u.hidden or u.machine)] or ours, key=lambda u: u.card.br
    )
    # Half units make the steps finer.
    yield Lever(2 * min(_MOST_COPIES, 3 * len(present)), partial(_more, battle, ordinary[len(ordinary) // 2]))
    yield Lever(_PARTS - 1, partial(_weaker, battle, theirs))
    yield Lever(_MOST_MORALE, partial(_morale, battle, ours, theirs))
    due = [unit for unit in present if not unit.fighting]
    yield from reserves(due, helped, battle.turn.round, "round", _arrival)


def _arrival(unit: str, when: int) -> Json:
    return {"do": "edit", "unit": unit, "arrives": when}


def _sides(battle: GridBattle, units: list[Unit]) -> str:
    return " and ".join(dict.fromkeys(battle.sides[unit.side].name for unit in units))


def _more(battle: GridBattle, model: Unit, halves: int) -> Change:
    """Return the change that adds so many half units like the model, behind it."""
    room, entries = Room(battle, model.side, model.at), list[Json]()
    entry = {key: value for key, value in written_unit(battle, model, ()).items() if key not in _PERSONAL}
    east, south = model.facing.turned(2).step
    for number in range(0, halves, 2):
        if at := room.take(battle.field.board.clamp((model.at[0] + east, model.at[1] + south))):
            half = _halved(entry, model) if number + 1 == halves else {}
            entries.append(
                entry | half | {"id": f"{model.id[:30]}-more-{number // 2 + 1}", "name": model.name, "at": at}
            )
    whole, half_too = divmod(min(halves, 2 * len(entries)), 2)
    amount = f"{whole}{'½' if half_too else ''} more {plural('unit', halves / 2)}"
    words = (
        f"Give {_sides(battle, [model])} {amount if whole else 'half a unit more'} like {model.short_name}"
    )
    return Change(words, [{"do": "deploy", "units": entries}])


def _halved(entry: Json, model: Unit) -> Json:
    groups = [group | {"count": -(-group["count"] // 2)} for group in entry.get("creatures", ())]
    return {"br": max(1, model.card.br // 2)} | ({"creatures": groups} if groups else {})


def _weaker(battle: GridBattle, units: list[Unit], parts: int) -> Change:
    """Return the change that makes each of the units so many twentieths smaller."""

    def order(unit: Unit) -> Json:
        heads = heads_of(unit.card)
        left = max(1, round((heads or unit.card.br) * (_PARTS - parts) / _PARTS))
        return {"unit": unit.id} | ({"do": "recount", "count": left} if heads else {"do": "edit", "br": left})

    return Change(
        f"Make each unit of {_sides(battle, units)} {parts / _PARTS:.0%} smaller", list(map(order, units))
    )


def _morale(battle: GridBattle, ours: list[Unit], theirs: list[Unit], levels: int) -> Change:
    """Return the change that raises the army's morale and lowers the enemy's, by so many levels in all."""
    up, down = levels - levels // 2, levels // 2
    words = f"Raise the morale of {_sides(battle, ours)} by {counted(up, 'level')}"
    shifts = [(unit, up) for unit in ours] + [(unit, -down) for unit in theirs if down]
    if down:
        words += f", and lower that of {_sides(battle, theirs)} by {down}"
    return Change(words, [{"do": "edit", "unit": u.id, "morale": u.morale.shifted(by)} for u, by in shifts])
