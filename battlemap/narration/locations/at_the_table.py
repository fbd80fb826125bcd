"""What the players' screen says of a location battle's phases and party."""

from collections.abc import Collection

from battlemap.rules.core.characters import Fate
from battlemap.rules.core.names import few, listing
from battlemap.rules.core.views import Companion, Hand, Upcoming
from battlemap.rules.locations.model.state import LocationBattle, Pc, Phase
from battlemap.rules.locations.spotlight.harm_to_pcs import FATES
from battlemap.rules.locations.turns.options import Planner
from battlemap.rules.locations.views.gm import LocationView, view_of

_ICONS = {Phase.SPOTLIGHT: "hero", Phase.RANGED: "bow", Phase.MOVEMENT: "move", Phase.MELEE: "swords"}
_VERBS = {Phase.RANGED: "Shoot at", Phase.MOVEMENT: "Engage", Phase.MELEE: "Attack"}


def upcoming(view: LocationView) -> tuple[Upcoming, ...]:
    """List the phases that are left of this turn, and then the reserves that have been announced."""
    battle = view.battle
    if not battle.started or battle.verdict or battle.turn.phase not in battle.phases:
        return ()
    now, *later = battle.phases[battle.phases.index(battle.turn.phase) :]
    whose = f"{view.sides[view.up].name}, now" if view.up else "now"
    return (
        Upcoming(now.label, whose, side=view.up or "", icon=_ICONS[now], now=True),
        *(Upcoming(phase.label, "", icon=_ICONS[phase]) for phase in later),
        *(
            Upcoming(
                unit.short_name,
                f"comes in turn {unit.arrives}" if unit.arrives else "in reserve",
                side=unit.side,
            )
            for unit in (shown.unit for shown in view.reserves.values())
            if unit.announced
        ),
    )


def party(battle: LocationBattle) -> tuple[Companion, ...]:
    """List each PC with their fate, or else their latest harm, or else their place."""

    def companion(hero: Pc) -> Companion:
        down, harm = hero.fate is not Fate.WELL, "; ".join(c.text for c in hero.costs if c.lasting)
        where = f"at {battle.region[hero.at].name}" if hero.at else "unharmed"
        line = FATES[hero.fate] if down else hero.harm[-1].text if hero.harm else where
        deeds = harm and f"Suffered lasting harm: {harm}"
        return Companion(hero.id, hero.name, hero.player, line, down=down, deeds=deeds)

    return tuple(map(companion, battle.party.values()))


def hand(battle: LocationBattle, ours: Collection[str]) -> Hand | None:
    """Return what the players' units can do in this phase, or None if it is not their side's go."""
    view = view_of(battle)
    units = [shown for shown in view.units.values() if shown.up and shown.unit.side in ours]
    if not units or view.up not in ours:
        return None
    planner, verb = Planner(view), _VERBS[battle.turn.phase]
    targets = {shown.unit.id: planner.targets(shown.unit) for shown in units}
    options = []
    for shown in units[:4]:
        unit = shown.unit
        foes = few([view.units[key].unit.short_name for key in targets[unit.id]], "enemies")
        ways = few([battle.region[key].name for key in planner.destinations(unit)], "places")
        can = [f"{verb.lower()} {foes}" if foes else "", f"go to {ways}" if ways else ""]
        options.append(f"{unit.short_name}: {listing(filter(None, can), 'or') or 'hasten a friend'}")
    if len(units) > 4:
        options.append(f"And {len(units) - 4} more")
    return Hand(
        players=tuple(dict.fromkeys(shown.unit.player for shown in units if shown.unit.player)),
        pieces=frozenset(key for key, shown in view.units.items() if shown.unit.side == view.up),
        acting=tuple(targets),
        title=f"{battle.turn.phase.label} phase",
        figures="Pick a unit, or pass",
        options=tuple(options),
        targets=tuple(dict.fromkeys(key for each in targets.values() for key in each)),
    )
