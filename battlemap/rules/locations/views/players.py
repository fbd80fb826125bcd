"""What the players may know of a location battle. Whatever is not named here does not reach them."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from battlemap.rules.core.sides import Side
from battlemap.rules.core.story.model import Plot
from battlemap.rules.core.views import Audience
from battlemap.rules.locations.combat.odds import Outlook
from battlemap.rules.locations.gm.unit_edits import take_off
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

_OF_THE_BATTLE = ("name", "play", "region", "image", "frame")
_HOW_IT_STANDS = ("started", "event_points", "victory_points", "verdict")
_OF_AN_EVENT = ("name", "icon", "scene")
_OF_A_SCENE = ("event", "at", "pcs", "outcome", "words")
_OF_A_PC = ("id", "name", "player", "level", "at", "unit", "fate", "harm", "earlier_harm")


def own_sides(audience: Audience) -> tuple[str, ...]:
    return audience.sides or (PARTY,)


def is_veiled(side: str, audience: Audience) -> bool:
    return not audience.enemy_figures and side not in own_sides(audience)


def public_view(battle: LocationBattle, audience: Audience) -> LocationView:
    table = LocationTable(battle, quiet=True)
    take_off(table, battle.units.keys() & audience.withheld)
    whole = view_of(battle := table.commit())
    sides = {key: Side(side.id, side.name, side.colour, side.emblem) for key, side in battle.sides.items()}
    units = {
        key: _unit_view(shown, sides[shown.unit.side], is_veiled(shown.unit.side, audience))
        for key, shown in whole.units.items()
    }
    reserves = {
        key: _unit_view(shown, sides[shown.unit.side], is_veiled(shown.unit.side, audience))
        for key, shown in whole.reserves.items()
        if shown.unit.announced
    }
    turn, events = battle.turn, battle.book.events
    scenes = tuple(Scene(**_only(each, _OF_A_SCENE)) for each in turn.scenes if not each.veiled)
    pieces, ours = {None, *battle.units, *reserves, *battle.party}, own_sides(audience)
    goals = tuple(
        replace(goal, objective=replace(aim, escaped=()))
        for goal in whole.goals
        if (aim := goal.objective).unit in pieces.union(aim.escaped) and (aim.side in ours or not aim.secret)
    )
    told = {s.event: CriticalEvent.model_construct(**_only(events[s.event], _OF_AN_EVENT)) for s in scenes}
    climax = battle.climax if turn.stage else None
    known = LocationBattle(
        **_only(battle, _OF_THE_BATTLE + _HOW_IT_STANDS),
        book=Book({}, told, {}, {}),
        sides=sides,
        units={key: shown.unit for key, shown in units.items()},
        party={key: Pc(**_only(hero, _OF_A_PC)) for key, hero in battle.party.items()},
        house_rules=HouseRules(),
        turn=Turn(turn.phase, turn.number, scenes=scenes, stage=min(1, turn.stage)),
        climax=climax and Climax(climax.foe, climax.at, stage_words(battle), picture=climax.picture),
        plot=Plot(last_round=battle.plot.last_round),
    )
    return LocationView(
        known,
        sides,
        units,
        whole.line_ups,
        up=whole.up,
        outlook=Outlook(0, 0, (), None, Fraction()),
        reserves=reserves,
        goals=goals,
    )


def _only(thing: object, fields: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(thing, name) for name in fields}


def _unit_view(shown: UnitView, side: Side, veiled: bool) -> UnitView:
    unit, kind = shown.unit, shown.kind
    seen = Unit(
        *(unit.id, unit.side, unit.name, unit.type, unit.at),
        rank=0,
        armour=None if veiled else unit.armour,
        move=0 if veiled else unit.move,
        morale=0 if veiled else unit.morale,
        range=None if veiled else unit.range,
        footing=unit.footing,
        status=unit.status,
        engaged=unit.engaged,
        advancements=() if veiled else unit.advancements,
        spent=() if veiled else unit.spent,
        effects=tuple(Effect(e.name, Test.ATTACK) if veiled else e for e in unit.effects),
        boss=unit.boss,
        token=unit.token,
        count=0 if veiled else unit.count,
        trait="" if veiled else unit.trait,
        player=unit.player,
        arrives=unit.arrives,
        announced=unit.announced,
        survivors=None if veiled else unit.survivors,
        earned=None if veiled else unit.earned,
    )
    if veiled:
        kind = UnitType.model_construct(name=kind.name, icon=kind.icon, move=0, morale=0)
    armour, morale, able = (None, 0, shown.up) if veiled else (shown.armour, shown.morale, shown.able)
    return UnitView(seen, side, kind, armour, morale, able=able, up=shown.up, portrait=shown.portrait)
