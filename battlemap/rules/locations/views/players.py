"""What the players may know of a location battle. Whatever is not named here does not reach them."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction

from battlemap.rules.core.modifiers import Edge
from battlemap.rules.core.sides import Side
from battlemap.rules.core.story.model import Plot
from battlemap.rules.core.views import Audience
from battlemap.rules.locations.combat.odds import Outlook
from battlemap.rules.locations.gm.unit_edits import stand_down, take_off
from battlemap.rules.locations.model.book import Book, CriticalEvent, UnitType
from battlemap.rules.locations.model.house_rules import HouseRules
from battlemap.rules.locations.model.state import (
    PARTY,
    Climax,
    Effect,
    LocationBattle,
    Pc,
    Scene,
    Test,
    Turn,
    Unit,
)
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.spotlight.scenes import stage_words
from battlemap.rules.locations.views.gm import LocationView, UnitView, view_of


def own_sides(audience: Audience) -> tuple[str, ...]:
    return audience.sides or (PARTY,)


def event_key(battle: LocationBattle) -> str:
    """Return a name for this playing of the turn's latest event."""
    turn = battle.turn
    return f"{turn.number}/{len(turn.scenes)}/{turn.scenes[-1].event}" if turn.scenes else ""


def is_veiled(side: str, audience: Audience) -> bool:
    return not audience.enemy_figures and side not in own_sides(audience)


def _without(battle: LocationBattle, withheld: Collection[str]) -> LocationBattle:
    if not (gone := battle.units.keys() & withheld):
        return battle
    table = LocationTable(battle, quiet=True)
    for key in gone:
        stand_down(table, key)
    take_off(table, gone)
    return table.commit()


def public_view(battle: LocationBattle, audience: Audience) -> LocationView:
    battle = _without(battle, audience.withheld)
    whole = view_of(battle)
    sides = {key: Side(side.id, side.name, side.colour, side.emblem) for key, side in battle.sides.items()}
    units = {
        key: _unit_view(shown, sides[shown.unit.side], is_veiled(shown.unit.side, audience))
        for key, shown in whole.units.items()
    }
    turn, events = battle.turn, battle.book.events
    scenes = tuple(
        Scene(each.event, at=each.at, pcs=each.pcs, outcome=each.outcome, words=each.words)
        for each in turn.scenes
        if not each.veiled
    )
    pieces, ours = {None, *battle.units, *battle.party}, own_sides(audience)
    goals = tuple(
        replace(goal, objective=replace(aim, escaped=()))
        for goal in whole.goals
        if (aim := goal.objective).unit in pieces.union(aim.escaped) and (aim.side in ours or not aim.secret)
    )
    climax = battle.climax if turn.stage else None
    known = LocationBattle(
        name=battle.name,
        region=battle.region,
        book=Book({}, {scene.event: _event(events[scene.event]) for scene in scenes}, {}, {}),
        sides=sides,
        units={key: shown.unit for key, shown in units.items()},
        party={key: _hero(hero) for key, hero in battle.party.items()},
        play=battle.play,
        house_rules=HouseRules(),
        turn=Turn(turn.phase, turn.number, scenes=scenes, stage=min(1, turn.stage)),
        climax=climax and Climax(climax.foe, climax.at, stage_words(battle), picture=climax.picture),
        plot=Plot(last_round=battle.plot.last_round),
        started=battle.started,
        event_points=battle.event_points,
        victory_points=battle.victory_points,
        verdict=battle.verdict,
        image=battle.image,
        frame=battle.frame,
    )
    return LocationView(
        known, sides, units, whole.line_ups, whole.up, Outlook(0, 0, (), None, Fraction()), goals=goals
    )


def _event(event: CriticalEvent) -> CriticalEvent:
    return CriticalEvent.model_construct(name=event.name, icon=event.icon, scene=event.scene)


def _hero(hero: Pc) -> Pc:
    return Pc(
        id=hero.id,
        name=hero.name,
        player=hero.player,
        level=hero.level,
        at=hero.at,
        unit=hero.unit,
        fate=hero.fate,
    )


def _unit_view(shown: UnitView, side: Side, veiled: bool) -> UnitView:
    unit, kind = shown.unit, shown.kind
    seen = Unit(
        *(unit.id, unit.side, unit.name, unit.type, unit.at, 0),
        armour=None if veiled else unit.armour,
        move=0 if veiled else unit.move,
        morale=0 if veiled else unit.morale,
        range=None if veiled else unit.range,
        footing=unit.footing,
        status=unit.status,
        engaged=unit.engaged,
        advancements=() if veiled else unit.advancements,
        spent=() if veiled else unit.spent,
        effects=tuple(Effect(e.name, Test.ATTACK, 0, Edge.NONE) if veiled else e for e in unit.effects),
        boss=unit.boss,
        token=unit.token,
        count=0 if veiled else unit.count,
        trait="" if veiled else unit.trait,
        player=unit.player,
        survivors=None if veiled else unit.survivors,
        earned=None if veiled else unit.earned,
    )
    if veiled:
        blank = UnitType.model_construct(name=kind.name, icon=kind.icon, move=0, morale=0)
        return UnitView(seen, side, blank, None, 0, shown.up, shown.up, shown.portrait)
    return UnitView(seen, side, kind, shown.armour, shown.morale, shown.able, shown.up, shown.portrait)
