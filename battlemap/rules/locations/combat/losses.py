"""Breaking, fleeing and being destroyed."""

from battlemap.narration.log import Cue
from battlemap.rules.core.overlay import named
from battlemap.rules.core.questions import Choice
from battlemap.rules.locations.combat.checks import Check, morale_check, passes
from battlemap.rules.locations.model.state import PARTY, Advancement, Status, Unit, other_side
from battlemap.rules.locations.model.table import LocationTable, hero_named
from battlemap.rules.locations.movement.engagements import release, relocate
from battlemap.rules.locations.spotlight.harm_to_pcs import face_peril


def check_morale(table: LocationTable, unit: Unit, why: str, *, no_mercy: bool = False) -> None:
    if unit.id in table.turn.sure_morale:
        table.say("morale", named(unit), " held", note="It passes all Morale checks this turn")
    elif no_mercy:
        break_up(table, unit, "No mercy: no roll")
    elif not passes(table, morale_check(table, unit, why)):
        break_up(table, unit, "It failed a Morale check")


def break_up(table: LocationTable, unit: Unit, why: str) -> None:
    release(table, unit.id)
    table.change(unit.id, status=Status.BROKEN)
    table.mark(("broke", unit.id))
    table.say("broken-shield", named(unit), " broke", note=why)
    ways = table.region.ways_out(unit.at, flying=table.kind(unit).flies)
    enemies = {way: len(table.line_up(way, other_side(unit.side))) for way in ways}
    if not enemies:
        table.add(note=f"{why}, with nowhere to flee")
        return
    fewest = min(enemies.values())
    safest = {way: table.region[way].name for way in ways if enemies[way] == fewest}
    to = table.choose(
        Choice(f"Where to, for {unit.short_name}?", safest, "These tie for the fewest enemies", unit.id)
    )
    relocate(table, unit.id, to)
    if not table.quiet:
        counts = ", ".join(f"{table.region[way].name} {count}" for way, count in enemies.items())
        table.add(f"Enemies next door: {counts}", note=f"{why}; fled to {safest[to]}")
        table.cues.append(Cue("word", unit.id, text="Breaks!"))


def destroy(table: LocationTable, unit: Unit, why: str, save: Check | None = None) -> bool:
    """Returns whether the unit was destroyed, which its save or its mascot may prevent."""
    if save and passes(table, save):
        table.cues.append(Cue("word", unit.id, text="Holds"))
        return False
    if unit.has(Advancement.LUCKY_MASCOT):
        table.change(unit.id, spent=(*table[unit.id].spent, Advancement.LUCKY_MASCOT))
        table.say("rally", named(unit), " had a lucky escape", note="Lucky mascot, once a battle")
        return False
    release(table, unit.id)
    table.change(unit.id, status=Status.DESTROYED)
    table.note_turn(lost=(*table.turn.lost, unit.id))
    table.say("destroyed", named(unit), " destroyed", note=why)
    table.cues.append(Cue("loss", unit.id, text="Destroyed"))
    # The PCs' dice change nothing that the odds count.
    for hero in () if table.quiet else table.party.values():
        if hero.unit == unit.id:
            table.then(_get_away, hero.id, unit.id)
    return True


def _get_away(table: LocationTable, pc: str, unit: str) -> None:
    hero, at = table.party[pc], table[unit].at
    ways = {way: table.region[way].name for way in table.region.ways_out(at) or [at]}
    to = table.choose(Choice(f"Where does {hero.name} get away to?", ways, side=PARTY))
    table.change_hero(pc, at=to, unit=None)
    table.say(
        "rout", hero_named(hero), f" got away to {ways[to]}", note=f"From the fall of {table[unit].name}"
    )
    face_peril(table, pc, table.battle.book.perils["unit-destroyed"])
