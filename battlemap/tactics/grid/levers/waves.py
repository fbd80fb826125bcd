"""Holding back the part of a host that could not get at the enemy at once."""

from battlemap.rules.core.names import counted, mid_sentence
from battlemap.rules.grid.model.geometry import squares_apart
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.unit import Status, Unit
from battlemap.tactics.levers import Change

# So many units to each of the enemy's can fight at once. A host that must be held back hard sends fewer.
_AT_ONCE, _VANGUARD = 1.5, 0.75
# Fewer than this make no wave.
_SMALLEST_WAVE = 3


def due(host: list[Unit]) -> list[Unit]:
    """Return those that are to arrive in a round of their own already."""
    return [unit for unit in host if unit.status is Status.RESERVE and unit.arrives]


def later_waves(battle: GridBattle, host: list[Unit], enemy: list[Unit], *, hard: bool) -> list[list[Unit]]:
    """Divide the host's rear ranks into the waves that would follow its first, if it has too many."""
    if battle.turn.round or due(host):
        return []
    carriers = {hero.unit for hero in battle.heroes.values()}

    def may_wait(unit: Unit) -> bool:
        special = unit.player or unit.machine or unit.hidden or unit.card.great_monster or unit.id in carriers
        return unit.fighting and not special

    first = max(round((_VANGUARD if hard else _AT_ONCE) * len(enemy)), len(host) // 3)
    spare = sorted(filter(may_wait, host), key=lambda u: min(squares_apart(u.at, foe.at) for foe in enemy))
    if min(len(host) - first, len(spare)) < _SMALLEST_WAVE:
        return []
    rear = spare[first - len(host) :]
    half = -(-len(rear) // 2)
    return [rear[:half], rear[half:]] if len(rear) > max(first, 2 * _SMALLEST_WAVE) else [rear]


def in_waves(waves: list[list[Unit]], delay: int, who: str, *, announced: bool) -> Change:
    """Return the change that brings each wave on so many rounds after the one before."""
    rounds = [1 + delay * number for number in range(1, len(waves) + 1)]
    orders = [
        {"do": "arrange", "pieces": [u.id for u in wave], "reserve": True, "arrives": when}
        | ({"announced": True} if announced else {})
        for wave, when in zip(waves, rounds, strict=True)
    ]
    verb = "come" if who.endswith("s") or " and " in who else "comes"
    return Change(f"{who} {verb} in {'three' if waves[1:] else 'two'} waves.", orders)


def shifted(units: list[Unit], delay: int, now: int, who: str) -> Change:
    """Return the change that brings these reserves so many rounds later or, if it is negative, sooner."""
    when = {unit.id: max(now + 1, 2, (unit.arrives or 0) + delay) for unit in units}
    orders = [{"do": "edit", "unit": u.id, "arrives": when[u.id]} for u in units if when[u.id] != u.arrives]
    way = "later" if delay > 0 else "sooner"
    words = f"The reserves of {mid_sentence(who)} come {counted(abs(delay), 'round')} {way}."
    return Change(words if orders else "", orders)
