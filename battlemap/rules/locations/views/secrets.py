"""A location battle without what its unrevealed events have done."""

from collections.abc import Iterable
from dataclasses import fields, replace
from typing import TypeVar

from battlemap.rules.core.story.model import Aim
from battlemap.rules.core.views import Audience
from battlemap.rules.locations.model.state import LocationBattle, Pc, Phase, Scene, Unit

T = TypeVar("T", Unit, Pc)
_OF_A_UNIT = [each.name for each in fields(Unit)]


def scenes_by_key(battle: LocationBattle) -> dict[str, Scene]:
    """Return this turn's events in order, each under a name for this playing of it."""
    turn = battle.turn
    return {f"{turn.number}/{number}/{scene.event}": scene for number, scene in enumerate(turn.scenes, 1)}


def event_key(battle: LocationBattle) -> str:
    """Return the name of the turn's latest event, or "" if it has had none."""
    return next(reversed(scenes_by_key(battle)), "")


def spotlights_over(battle: LocationBattle) -> int:
    """Return the last turn whose Party Spotlight has ended."""
    return battle.turn.number - (battle.turn.phase is Phase.SPOTLIGHT and not battle.verdict)


def without_unrevealed(battle: LocationBattle, audience: Audience) -> LocationBattle:
    """Undo this turn's unrevealed events: on the PCs all turn, and on the map until the Spotlight ends."""
    scenes = [scene for key, scene in scenes_by_key(battle).items() if key not in audience.revealed]
    # Once the battle is over the GM can reveal nothing more, and the ending must tell what it cost.
    if not scenes or battle.verdict:
        return battle
    book, number = battle.book, battle.turn.number
    on_the_map = number > max(audience.bygone, spotlights_over(battle))
    units, party, sources = dict(battle.units), dict(battle.party), {book.perils["unit-destroyed"].name}
    for scene in reversed(scenes):
        sources |= {book.events[scene.event].name, *([book.twists[scene.twist].name] if scene.twist else ())}
        _undo(party, scene.changed_pcs, ("fate", "at", "unit") if on_the_map else ("fate",))
        _undo(units, scene.changed_units if on_the_map else (), _OF_A_UNIT)

    def unharmed(hero: Pc) -> Pc:
        known = (each for each in hero.costs if each.turn != number or each.source not in sources)
        return replace(hero, harm=(*hero.harm[: hero.earlier_harm], *known))

    party = {key: unharmed(hero) for key, hero in party.items()}
    back = {key for key, unit in units.items() if unit.on_field and not battle.units[key].on_field}
    aims = tuple(
        replace(each, met=False) if each.kind is Aim.DESTROY and each.unit in back else each
        for each in battle.plot.objectives
    )
    known = replace(battle, units=units, party=party, plot=replace(battle.plot, objectives=aims))
    return _without_loose_ends(battle, known)


def _undo(pieces: dict[str, T], changes: tuple[tuple[T, T], ...], names: Iterable[str]) -> None:
    """Put back each of these fields that is still as a change left it."""
    for before, after in reversed(changes):
        if now := pieces.get(after.id):
            kept = (name for name in names if getattr(now, name) == getattr(after, name))
            pieces[now.id] = replace(now, **{name: getattr(before, name) for name in kept})


def _without_loose_ends(real: LocationBattle, known: LocationBattle) -> LocationBattle:
    """Forget the units and places that the GM has taken away since the events."""
    places, units, party = real.region.locations, dict(known.units), dict(known.party)
    for key, unit in units.items():
        if unit is not real.units[key]:
            engaged = tuple(each for each in unit.engaged if each in units)
            units[key] = replace(unit, engaged=engaged) if unit.at in places else real.units[key]
    for key, hero in party.items():
        if hero.at not in (None, *places) or (hero.unit and hero.unit not in units):
            party[key] = replace(hero, at=real.party[key].at, unit=None)
    return replace(known, units=units, party=party)
