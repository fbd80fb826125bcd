"""What the players' screen says of a duel. It is given only what they may know."""

from battlemap.narration.story import plain, spans_of, the
from battlemap.rules.core.events import Who
from battlemap.rules.core.views import Companion, DuelScene, Span
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.interlude import INTERLUDE_ROUNDS, Ending, FoeKind
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.views.duel import DuelView
from battlemap.rules.grid.views.gm import GridView

# Each with a place for the foe's name.
VERDICTS = {
    Ending.FOE_FELL: "{} falls",
    Ending.BROKE_OFF: "{} breaks off",
    Ending.HEROES_DOWN: "{} wins",
    Ending.WITHDREW: "{} holds the field",
    Ending.OUT_OF_TIME: "Time is up",
}


def tallies(duel: DuelView) -> tuple[tuple[int, int], ...]:
    """Return, for each of the ten rounds, the damage that the heroes dealt and took."""
    sums = [[0, 0] for _ in range(INTERLUDE_ROUNDS)]
    for each in duel.exchanges:
        sums[min(each.round, INTERLUDE_ROUNDS) - 1][each.by_foe] += each.damage
    return tuple((dealt, taken) for dealt, taken in sums)


def _hero(duel: DuelView, hero: Hero) -> Companion:
    taken = sum(each.damage for each in duel.exchanges if each.by_foe and each.hero == hero.id)
    line = (
        f"{hero.hp} of {hero.full_hp} hp" if hero.full_hp else f"{taken} damage taken" if taken else "Unhurt"
    )
    line = hero.fate.label if not hero.fighting else "Withdrew" if hero.id in duel.withdrawn else line
    health = (hero.hp or 0) / hero.full_hp if hero.full_hp else None
    return Companion(
        hero.id, hero.name, hero.player, line, health, not hero.fighting or hero.id in duel.withdrawn
    )


def _foe(duel: DuelView, unit: Unit) -> Companion:
    """Return the foe. In place of a player, it has the part that it plays in its unit."""
    parts = {FoeKind.COMMANDER: "Commander", FoeKind.CHAMPION: "Champion"}
    fell, troops = duel.ending is Ending.FOE_FELL, plain(the(Who(unit.id, unit.name)))
    part = f"{parts[duel.kind]} of {troops}" if duel.kind in parts and " of " not in duel.name else ""
    line, health = f"{duel.wounds} damage taken" if duel.wounds else "No wound yet", None
    if duel.hit_points and duel.kind is FoeKind.MONSTER:
        line, health = "{} of {} hp".format(*duel.hit_points), duel.hit_points[0] / duel.hit_points[1]
    return Companion(duel.champion or duel.unit, duel.name, part, line, health, fell)


def _last_blow(view: GridView, duel: DuelView, side: str) -> tuple[Span, ...]:
    foe = Who(duel.unit, duel.name, side)
    if not duel.exchanges:
        called = [view.heroes[key].hero for key in duel.heroes[:1]]
        return (
            spans_of([Who(called[0].id, called[0].name, called[0].side), " calls out ", foe])
            if called
            else ()
        )
    last = duel.exchanges[-1]
    hero = Who(last.hero, view.heroes[last.hero].hero.name, view.heroes[last.hero].side.id)
    one, other = (foe, hero) if last.by_foe else (hero, foe)
    if last.power:
        return spans_of([foe, f"'s {last.power} deals {last.damage or 'nothing'} to ", hero])
    if not last.damage:
        return spans_of([one, " misses ", other])
    return spans_of(
        [one, " lands a critical hit on " if last.critical else " hits ", other, f" for {last.damage}"]
    )


def scene(view: GridView) -> DuelScene | None:
    if not (duel := view.duel):
        return None
    unit = view.units[duel.unit]
    return DuelScene(
        foe=_foe(duel, unit.unit),
        side=unit.side.id,
        icon="commander" if duel.kind is FoeKind.COMMANDER else "",
        picture=duel.portrait,
        wounds=tuple(each.damage for each in duel.exchanges if each.damage and not each.by_foe),
        bloodied=duel.bloodied and duel.ending is not Ending.FOE_FELL,
        heroes=tuple(_hero(duel, view.heroes[key].hero) for key in duel.heroes),
        round=duel.round,
        tallies=tallies(duel),
        last_blow=_last_blow(view, duel, unit.side.id),
        verdict=VERDICTS[duel.ending].format(duel.name) if duel.ending else "",
    )
