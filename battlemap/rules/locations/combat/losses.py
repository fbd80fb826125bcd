"""Breaking, fleeing and being destroyed."""

from collections.abc import Iterable, Sequence

from battlemap.rules.core.common_events import SideHalved
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.core.questions import Choice
from battlemap.rules.core.sides import under_half
from battlemap.rules.core.table import recording
from battlemap.rules.locations.combat.checks import armour_save, morale_check, passes
from battlemap.rules.locations.combat.events import (
    Broke,
    Destroyed,
    Fled,
    GotAway,
    HeldFirm,
    LuckyEscape,
    Save,
)
from battlemap.rules.locations.combat.reasons import Reason, Why
from battlemap.rules.locations.model.state import PARTY, Advancement, LocationBattle, Status, Unit, other_side
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.movement.engagements import release, relocate
from battlemap.rules.locations.spotlight.harm_to_pcs import face_peril


def check_morale(table: LocationTable, unit: Unit, why: Reason, *, no_mercy: bool = False) -> None:
    if unit.id in table.turn.sure_morale:
        table.record(HeldFirm(table.who(unit)))
    elif no_mercy:
        break_up(table, unit, Reason(Why.NO_MERCY))
    elif not passes(table, morale_check(table, unit, why)):
        break_up(table, unit, Reason(Why.FAILED_CHECK))


def break_up(table: LocationTable, unit: Unit, why: Reason) -> None:
    """Break a unit, and send it to the neighbouring location with the fewest enemies."""
    release(table, unit.id)
    table.change(unit.id, status=Status.BROKEN)
    table.mark(("broke", unit.id))
    table.lead(Broke(table.who(unit), why), direct=why.why is Why.FAILED_CHECK)
    ways = table.region.ways_out(unit.at, flying=table.kind(unit).flies)
    enemies = {way: len(table.line_up(way, other_side(unit.side))) for way in ways}
    if not enemies:
        table.record(Fled(table.who(unit), why, None))
        return
    fewest = min(enemies.values())
    safest = {way: table.region[way].name for way in ways if enemies[way] == fewest}
    to = table.choose(
        Choice(f"Where to, for {unit.short_name}?", safest, "These tie for the fewest enemies", unit.id)
    )
    relocate(table, unit.id, to)
    if not table.quiet:
        counts = tuple((table.region[way].name, count) for way, count in enemies.items())
        table.record(Fled(table.who(unit), why, safest[to], counts))


def destroy(
    table: LocationTable,
    unit: Unit,
    why: Reason,
    *,
    may_save: bool = True,
    harder: Sequence[Modifier] = (),
    dodging: bool = False,
) -> bool:
    """Destroy a unit unless its save or its mascot prevents that, and return whether it was destroyed."""
    save = armour_save(table, unit, why, harder, dodging=dodging) if may_save else None
    if save and passes(table, save):
        return False
    if unit.has(Advancement.LUCKY_MASCOT):
        table.change(unit.id, spent=(*table[unit.id].spent, Advancement.LUCKY_MASCOT))
        table.record(LuckyEscape(table.who(unit)))
        return False
    release(table, unit.id)
    table.change(unit.id, status=Status.DESTROYED)
    table.note_turn(lost=(*table.turn.lost, unit.id))
    how = Save.FAILED if save else Save.NO_ARMOUR if may_save else Save.NOT_ALLOWED
    table.lead(Destroyed(table.who(unit), why, how), direct=save is not None)
    # The PCs' dice change nothing that the odds count.
    for hero in () if table.quiet else table.party.values():
        if hero.unit == unit.id:
            table.then(get_away, hero.id, unit.id)
    return True


def get_away(table: LocationTable, pc: str, unit: str) -> None:
    """Move a PC out of a destroyed unit's location, and roll for what that costs them."""
    hero, at = table.party[pc], table[unit].at
    ways = {way: table.region[way].name for way in table.region.ways_out(at) or [at]}
    to = table.choose(Choice(f"Where does {hero.name} get away to?", ways, side=PARTY))
    table.change_hero(pc, at=to, unit=None)
    table.record(GotAway(table.battle.who_of(hero), ways[to], table.who(table[unit])))
    face_peril(table, pc, table.battle.book.perils["unit-destroyed"])


@recording
def announce_halved(table: LocationTable, before: LocationBattle) -> None:
    """Record each side that this order has brought under half of its units."""

    def halved(units: Iterable[Unit]) -> list[str]:
        return under_half((unit.side, unit.on_field, 1) for unit in units)

    if any(isinstance(event, Destroyed) for event in table.events):
        for side in [side for side in halved(table.units()) if side not in halved(before.units.values())]:
            table.record(SideHalved(table.battle.sides[side].who))
