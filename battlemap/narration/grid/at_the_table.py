"""What the players' screen says of a grid battle's turns and party. It is given only what they may know."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.names import listing
from battlemap.rules.core.schema import Order
from battlemap.rules.core.views import Companion, Hand, Preview, Upcoming
from battlemap.rules.grid import orders
from battlemap.rules.grid.combat.survivors import heads_standing, troops
from battlemap.rules.grid.definitions.feature import Timing
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.hero_orders import Challenge, Fight, Hearten
from battlemap.rules.grid.heroes.sally_planner import Errand, planner_for
from battlemap.rules.grid.heroes.walking import Walk, feet_left
from battlemap.rules.grid.magic.preview import outlooks
from battlemap.rules.grid.magic.wording import ordinal, outlook_text
from battlemap.rules.grid.magic_orders import Cast, UsePower
from battlemap.rules.grid.model.areas import outlines
from battlemap.rules.grid.model.geometry import feet
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status, Unit
from battlemap.rules.grid.movement import paths
from battlemap.rules.grid.movement.reach import covered_rows, rows_of
from battlemap.rules.grid.options import Planner
from battlemap.rules.grid.play import sallies
from battlemap.rules.grid.play.deeds import aim_spell
from battlemap.rules.grid.play.features import not_now
from battlemap.rules.grid.play.spells import aim_power
from battlemap.rules.grid.rulebook import rehearse
from battlemap.rules.grid.views.gm import GridView, HeroView, UnitView, hero_view, unit_view
from battlemap.rules.grid.views.losses import Account

_MOST_UPCOMING = 8


def lost_by(accounts: Sequence[Account]) -> tuple[int, int]:
    """Count the creatures that a side is short of, and the BR of its units that have no head count."""
    heads = sum(g.count - g.standing for each in accounts for g in troops(each.groups))
    return heads, sum(max(0, each.starting - each.br) for each in accounts if not each.groups)


def heads_of(accounts: Sequence[Account]) -> tuple[int, int] | None:
    """Count a side's creatures that still fight and all that came. None if a unit has no head count."""
    units = [each for each in accounts if each.shown.unit.status is not Status.RESERVE]
    if not units or not all(each.groups for each in units):
        return None
    standing = sum(g.standing for each in units if each.shown.unit.fighting for g in troops(each.groups))
    return standing, sum(g.count for each in units for g in troops(each.groups))


def upcoming(view: GridView) -> tuple[Upcoming, ...]:
    """List one round of turns from the present one. A run of turns with no player becomes one entry."""
    if view.over or view.turn.active not in view.order:
        return ()
    riders: dict[str, list[str]] = {}
    for shown in view.heroes.values():
        if shown.hero.unit and shown.hero.player and shown.hero.in_the_battle:
            riders.setdefault(shown.hero.unit, []).append(shown.hero.player)

    def piece(key: str) -> Unit | Hero:
        return view.units[key].unit if key in view.units else view.heroes[key].hero

    def players(each: Unit | Hero) -> str:
        return ", ".join(dict.fromkeys(filter(None, (each.player, *riders.get(each.id, ())))))

    start = view.order.index(view.turn.active)
    now, *later = (piece(key) for key in view.order[start:] + view.order[:start])
    later = [each for each in later if each.on_field]
    anybody = any(map(players, (now, *later)))
    found = [
        Upcoming(now.short_name, ", ".join(filter(None, (players(now), "now"))), now.id, now.side, now=True)
    ]
    for _, together in groupby(later, lambda each: each.id if players(each) or not anybody else None):
        first, *rest = together
        if not rest:
            found.append(Upcoming(first.short_name, players(first), first.id, first.side))
        elif all(each.side == first.side for each in rest):
            found.append(Upcoming(view.sides[first.side].name, f"{len(rest) + 1} units", side=first.side))
        else:
            found.append(Upcoming("Others", f"{len(rest) + 1} units"))
    return tuple(found[:_MOST_UPCOMING])


def party(view: GridView, veiled: set[str]) -> tuple[Companion, ...]:
    """List the players' heroes, and the units of the players who have none."""
    heroes = [_companion(view, each) for each in view.heroes.values() if each.hero.player]
    playing = {each.player for each in heroes}
    units = [each for each in view.units.values() if each.unit.player and each.unit.player not in playing]
    return (*heroes, *(_company(each, each.side.id in veiled) for each in units))


def _companion(view: GridView, shown: HeroView) -> Companion:
    hero = shown.hero
    with_unit = (
        f"{'leads' if shown.leads else 'with'} {view.units[hero.unit].unit.short_name}" if hero.unit else ""
    )
    counted = f"{hero.hp} of {hero.full_hp} hp" if hero.full_hp and hero.hp != hero.full_hp else ""
    harm = hero.harm[-1].text if hero.harm else ""
    line = (counted or harm or with_unit or "alone") if hero.fighting else hero.fate.label
    health = (hero.hp or 0) / hero.full_hp if hero.full_hp else None
    return Companion(hero.id, hero.name, hero.player, line, health, not hero.fighting)


def _company(shown: UnitView, veiled: bool) -> Companion:
    unit, groups = shown.unit, troops(shown.ranks)
    left = (
        f"{sum(g.standing for g in groups):,} of {sum(g.count for g in groups):,}"
        if groups
        else f"BR {unit.br}"
    )
    left = f"{shown.hp[0]} of {shown.hp[1]} hp" if shown.hp else left
    line = unit.status.label if veiled or not unit.fighting else left
    health = None if veiled else unit.br / unit.card.br
    return Companion(unit.id, unit.short_name, unit.player, line, health, not unit.fighting)


def hand(known: GridBattle, veiled: set[str]) -> Hand | None:
    """Return what the player whose turn it is can do, or None if it is no player's turn."""
    table, turn = GridTable(known), known.turn
    up = table.actor(turn.active) if turn.active else None
    heroes = [hero for hero in map(table.hero, turn.heroes) if hero.player]
    if not up or not up.on_field or up.side in veiled or not (up.player or heroes) or known.interlude:
        return None
    players = tuple(dict.fromkeys(each.player for each in (up, *heroes) if each.player))
    theirs = [each for each in known.everyone.values() if each.player in players]
    pieces = frozenset(
        {each.id for each in theirs} | {h.unit for h in theirs if isinstance(h, Hero) and h.unit}
    )
    acting = (up.id, *(hero.id for hero in heroes))
    deeds = [line for hero in heroes for line in _deeds(table, hero)]
    if isinstance(up, Hero):
        reach = rows_of(Walk(table, up).squares())
        left = f"{feet(feet_left(table, up))} to move"
        return Hand(players, pieces, acting, title=up.name, figures=left, options=tuple(deeds), reach=reach)
    planner, shown, heads = Planner(known), unit_view(table, up), heads_standing(up, known.house_rules)
    targets = tuple(dict.fromkeys([*planner.targets, *planner.marks, *planner.charges]))
    strength = f"{up.hp[0]} hp" if up.hp else f"{heads:,} strong" if heads else f"BR {up.br}"
    return Hand(
        players,
        pieces,
        acting,
        title=up.short_name,
        figures=f"{strength} · {signed(shown.attack)} to hit · DR {shown.dr}",
        options=(*_actions(planner, shown), *deeds),
        targets=targets,
        reach=covered_rows(planner.reach) if planner.reach and planner.reach.stops else None,
    )


def _actions(planner: Planner, shown: UnitView) -> Iterator[str]:
    """Yield a line for each kind of thing that the unit can still do."""
    table, unit = planner.table, shown.unit
    if planner.reach and planner.reach.stops and (left := figures.movement_left(table, unit)):
        yield f"{'Flee' if unit.routing else 'Move'} up to {feet(left)}"
    for verb, keys in ("Attack", planner.targets), ("Fire at", planner.marks), ("Charge", planner.charges):
        names = list(dict.fromkeys(table.who(table.piece(key)).name for key in keys))
        if names:
            few = names if len(names) < 4 else [*names[:2], f"{len(names) - 2} more"]
            yield f"{verb} {listing(few, 'or')}"
    if unit.fighting and not table.turn.acted:
        ready = [each.ability.name for each in shown.abilities if each.ability.chosen and not each.waiting]
        powers = [each.spell.name for each in shown.powers if not each.waiting]
        yield listing(["Guard", *ready[:2], *powers[:3], *["more"] * (len(powers) > 3)], "or")


def _deeds(table: GridTable, hero: Hero) -> list[str]:
    """Return the lines that say what a hero can still do."""
    if (shown := hero_view(table, hero)).idle:
        return []
    top = max((level for level, left in enumerate(hero.slots, start=1) if left), default=0)
    spells = [spell.name for spell in reversed(shown.spells) if spell.level <= top]
    slots = f"; {hero.slots[top - 1]} of {ordinal(top)} level left" if top and spells else ""
    named = [*spells[:3], "more"] if len(spells) > 3 else spells
    casts = [f"Or cast {listing(named, 'or')}{slots}"] if spells else []
    usable = (each for each in shown.features if each.timing is not Timing.ALWAYS)
    features = [each.name for each in usable if not not_now(table, hero, each)][:3]
    uses = [f"Or use {listing(features, 'or')}"] if features else []
    return [f"{hero.name}: fight, hearten, challenge or stunt", *casts, *uses]


def preview(known: GridBattle, veiled: set[str], order: Order) -> Preview | None:
    """Return the path, target or area of an order, or None if the rules would refuse it."""
    try:
        rehearse(known, order)
    except (Refusal, BadInput):
        return None
    table = GridTable(known, quiet=True)
    sally = sallies.plan(table, order) if isinstance(order, orders.Deed) and order.sally else None
    seen = _preview_in_place(sally.stand(table) if sally else table, veiled, order)
    return replace(seen, path=sally.path) if seen and sally else seen


def _preview_in_place(table: GridTable, veiled: set[str], order: Order) -> Preview | None:
    if isinstance(order, Cast | UsePower):
        casting = aim_spell(table, order) if isinstance(order, Cast) else aim_power(table, order)
        delivery, labels = casting.delivery, []
        for outlook in outlooks(table, casting):
            if (piece := table.bearer(outlook.piece)).side not in veiled:
                fall = f"about {outlook.heads:,} fall"
                labels.append((piece.id, fall if outlook.heads > 0 else outlook_text(outlook, piece)[0]))
        areas = tuple(map(tuple, outlines(delivery.area))) if delivery.area else ()
        user, target = delivery.user or "", delivery.target or ""
        return Preview(user, target=target, areas=areas, look=casting.spell.look, labels=tuple(labels))
    if isinstance(order, Fight | Hearten | Challenge):
        return Preview(order.hero, target=order.target)
    if isinstance(order, orders.Attack | orders.Fire):
        return Preview(order.unit, target=order.target)
    if not isinstance(order, orders.Move | orders.Charge):
        return None
    mover, target = table.actor(order.unit), order.target if isinstance(order, orders.Charge) else ""
    if mover.at == order.to:
        return Preview(mover.id, target=target)
    if isinstance(mover, Hero):
        return Preview(mover.id, planner_for(table, mover).to(order.to, Errand()).path)
    way = paths.plan(table, mover, order.to, order.via).path
    return Preview(mover.id, (mover.at, *(way or [order.to])), target)
