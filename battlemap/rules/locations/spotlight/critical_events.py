"""Party Spotlight: drawing a Critical Event, staging it, its tally, its twist and its outcome."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from math import ceil
from typing import Any

from battlemap.rules.core.characters import Fate
from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.names import find
from battlemap.rules.core.questions import Faces, Roll
from battlemap.rules.locations import orders
from battlemap.rules.locations.combat.losses import get_away
from battlemap.rules.locations.model.book import Counted, CriticalEvent, Outcome, When, entry_of
from battlemap.rules.locations.model.state import ENEMY, PARTY, LocationBattle, Phase, PlannedEvent, Scene
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.spotlight.consequences import apply_consequence
from battlemap.rules.locations.spotlight.events import (
    Cast,
    CastChosen,
    CriticalEventBegan,
    CriticalEventEnded,
    EventDrawn,
    EventsPlanned,
    LeftUnplayed,
    NumbersRolled,
    Restaged,
    Tallied,
    TwistCame,
)
from battlemap.rules.locations.spotlight.harm_to_pcs import draw_hero, face_peril, roll_harms
from battlemap.rules.locations.spotlight.party import due, pick_hero
from battlemap.rules.locations.turns.activation import require_phase

EVENTS_A_TURN = 2
_FOES = (Counted.FOES, Counted.NEW_FOES)
_FOR_PCS = {
    Outcome.WON: (When.PLAYED, When.WON),
    Outcome.DEFIANCE: (When.PLAYED, When.WON, When.DEFIANCE),
    Outcome.LOST: (When.PLAYED, When.LOST),
    Outcome.DECLINED: (When.DECLINED,),
}
_FOR_UNITS = _FOR_PCS | {Outcome.DECLINED: (When.DECLINED, When.LOST)}


def open_scene(table: LocationTable) -> tuple[Scene, CriticalEvent]:
    """Return the scene being played and its event, and refuse if there is none."""
    if not (scene := table.turn.scene):
        raise Refusal("No event is being played", final=True)
    return scene, table.battle.book.events[scene.event]


def note_scene(table: LocationTable, **changes: Any) -> Scene:
    """Change the turn's latest scene, and return it."""
    *earlier, scene = table.turn.scenes
    table.note_turn(scenes=(*earlier, replace(scene, **changes)))
    return table.turn.scenes[-1]


def _watch_consequences(table: LocationTable, place: int) -> Callable[[LocationTable], None]:
    """Return a stage that notes, on the turn's scene at this place, all that has changed from now on."""
    units, party = ({}, {}) if table.quiet else ({unit.id: unit for unit in table.units()}, table.party)

    def note(table: LocationTable) -> None:
        scenes = list(table.turn.scenes)
        struck = ((units[now.id], now) for now in table.units() if units.get(now.id, now) != now)
        harmed = ((party[key], now) for key, now in table.party.items() if party.get(key, now) != now)
        scene = scenes[place]
        scenes[place] = replace(
            scene, changed_units=(*scene.changed_units, *struck), changed_pcs=(*scene.changed_pcs, *harmed)
        )
        table.note_turn(scenes=tuple(scenes))

    return note


def _roll_table(table: LocationTable, title: str, faces: Mapping[int, str], barred: Collection[str]) -> Faces:
    """Roll the d20 until it shows an entry that is not barred."""
    if all(entry in barred for entry in faces.values()):
        raise Refusal("Every entry of the table is struck out or used up; pick one instead", final=True)
    thrown = table.roll(Roll((20,), title, "On the table of 20"))
    while faces[thrown[-1]] in barred:
        thrown += table.roll(Roll((20,), title, "The last one cannot be used"))
    return thrown


def begin_event(table: LocationTable, order: orders.BeginEvent) -> None:
    book, replaced = table.battle.book, open_scene(table)[0] if order.again else None
    at = table.region.find(order.at).id if order.at else replaced.at if replaced else None
    picked = order.name or order.number
    event = book.find_event(str(picked)) if picked else None
    if table.turn.phase is not Phase.SPOTLIGHT:
        raise Refusal("Events are played in the spotlight phase", final=True)
    require_phase(table, Phase.SPOTLIGHT)
    if replaced:
        table.note_turn(scenes=table.turn.scenes[:-1])
    elif table.turn.scene:
        raise Refusal(f"{book.events[table.turn.scene.event].name} has no outcome yet", final=True)
    else:
        table.require(len(table.turn.scenes) < EVENTS_A_TURN, "Both of this turn's events have been played")
    cast = None if order.pcs is None else table.find_heroes(order.pcs)
    table.then(_set_scene, event, at, cast, replaced.event if replaced else None, order.vet)
    if order.numbers:
        table.then(roll_numbers, orders.Numbers())


def _set_scene(
    table: LocationTable,
    key: str | None,
    at: str | None,
    cast: tuple[str, ...] | None,
    replaced: str | None,
    vet: bool,
) -> None:
    """Begin the event that was picked, planned or queued, or else roll for one."""
    battle, rolled = table.battle, None
    faces: Faces = ()
    words, planned = "", None if key or replaced else next_planned(table.commit())
    queued = bool(planned or (not key and battle.queue))
    if planned:
        key, words = planned.event, planned.words
        at = at or (planned.at if planned.at in battle.region.locations else None)
        able = tuple(pc for pc in planned.pcs if pc in table.party and table.party[pc].fate is Fate.WELL)
        if able and not cast:
            cast = able
        table.amend(planned=tuple(each for each in battle.planned if each is not planned))
    elif queued:
        key = battle.queue[0]
        table.amend(queue=battle.queue[1:])
    elif not key:
        used = [each for each in battle.seen_events if battle.book.events[each].once]
        barred = {*battle.struck, *used, replaced or ""}
        faces = _roll_table(table, "Critical Event", battle.book.event_faces, barred)
        key, rolled = battle.book.event_faces[faces[-1]], faces[-1]
    assert key
    event = battle.book.events[key]
    if cast is None:
        cast = _suggested_cast(table, event)
    at = at or _suggested_place(table, cast)
    scene = Scene(key, rolled, repeat=key in battle.seen_events, at=at, pcs=cast, words=words, veiled=vet)
    table.note_turn(scenes=(*table.turn.scenes, scene))
    told = EventDrawn if vet else CriticalEventBegan
    table.record(told(event.name, event.icon, _cast_of(table, scene), queued, faces))


def next_planned(battle: LocationBattle) -> PlannedEvent | None:
    """Return the planned event that is due. One for a set turn goes before those for any turn."""
    due = (each for each in battle.planned if (each.turn or 0) <= battle.turn.number)
    return min(due, key=lambda each: each.turn is None, default=None)


def unveil(table: LocationTable) -> None:
    """Show the players the scene being played, if they have not seen it yet."""
    scene, event = open_scene(table)
    if scene.veiled:
        table.record(
            CriticalEventBegan(event.name, event.icon, _cast_of(table, note_scene(table, veiled=False)))
        )


def _suggested_cast(table: LocationTable, event: CriticalEvent) -> tuple[str, ...]:
    """Return the PCs for an event: half of the party for the first, and the rest for the second."""
    waiting = [hero for hero in due(table) if not table.battle.is_unknown(hero)] or due(table)
    fresh = [hero for hero in waiting if hero.played < table.turn.number]
    count = event.heroes or (len(fresh) if table.turn.scenes and fresh else ceil(len(waiting) / 2))
    return tuple(hero.id for hero in waiting[:count])


def _suggested_place(table: LocationTable, cast: tuple[str, ...]) -> str | None:
    """Return the location for an event: of those of its PCs, or of all, the most fought over."""
    places = [at for pc in cast if (at := table.party[pc].at)] or table.region.locations
    return max(
        places, key=lambda at: min(len(table.line_up(at, side)) for side in (PARTY, ENEMY)), default=None
    )


def _cast_of(table: LocationTable, scene: Scene) -> Cast:
    return Cast(
        tuple(table.party[pc].who for pc in scene.pcs), table.region[scene.at].name if scene.at else ""
    )


def stage(table: LocationTable, order: orders.Stage) -> None:
    """Change the place, the PCs or the words of the scene being played."""
    scene, event = open_scene(table)
    at = table.region.find(order.at).id if order.at else scene.at
    cast = scene.pcs if order.pcs is None else table.find_heroes(order.pcs)
    written = {key: text for key, text in order.given("words", "note").items() if text != getattr(scene, key)}
    if (at, cast) == (scene.at, scene.pcs) and not order.draw and not written:
        return
    table.lead(Restaged(event.name))
    if order.draw:
        waiting, cast = due(table), ()
        while waiting and len(cast) < order.draw:
            longest = [hero for hero in waiting if hero.played == waiting[0].played]
            hero = draw_hero(table, longest)
            waiting.remove(hero)
            cast = (*cast, hero.id)
    table.record(CastChosen(_cast_of(table, note_scene(table, at=at, pcs=cast, **written))))
    if scene.round == 1 and len(cast) != len(scene.pcs):
        _count_foes(table)


def roll_numbers(table: LocationTable, order: orders.Numbers) -> None:
    scene, event = open_scene(table)
    names = [number.name for number in event.numbers]
    only = find(order.name, names, "number of this event") if order.name else None
    totals, throws = [], []
    for place, number in enumerate(event.numbers):
        if scene.numbers and only not in (None, number.name):
            totals.append(scene.numbers[place])
        else:
            throw = table.roll_dice(parse_dice(number.roll), f"{event.name}: {number.name}")
            totals.append(throw.total)
            throws.append((number.name, throw))
    if totals:
        note_scene(table, numbers=tuple(totals))
        if scene.round == 1 and any(
            each.counts in _FOES and only in (None, each.name) for each in event.numbers
        ):
            _count_foes(table)
        table.record(
            NumbersRolled(tuple(zip(event.numbers, totals, strict=True)), tuple(throws), len(scene.pcs))
        )


def _count_foes(table: LocationTable) -> None:
    """Set the scene's count of foes from the numbers that were rolled for it."""
    scene, event = open_scene(table)
    rolled = [pair for pair in zip(event.numbers, scene.numbers, strict=False) if pair[0].counts in _FOES]
    if rolled:
        note_scene(table, foes=sum(each.in_all(total, scene.pcs) for each, total in rolled))


def challenge_result(table: LocationTable, scene: Scene) -> Outcome | None:
    needed = table.battle.book.events[scene.event].challenge
    if needed and scene.successes >= needed:
        return Outcome.WON
    return Outcome.LOST if needed and scene.failures >= table.battle.house_rules.challenge_failures else None


def tally(table: LocationTable, order: orders.Tally) -> None:
    scene, event = open_scene(table)
    pc = table.find_hero(order.pc).id if order.pc else None
    if not event.challenge:
        raise Refusal(f"{event.name} has no Party Challenge", final=True)
    if result := challenge_result(table, scene):
        table.refuse(f"The Party Challenge is already {result}")
    unveil(table)
    scene = note_scene(
        table, successes=scene.successes + order.success, failures=scene.failures + (not order.success)
    )
    most, result = table.battle.house_rules.challenge_failures, challenge_result(table, scene)
    count, out_of = (scene.successes, event.challenge) if order.success else (scene.failures, most)
    table.lead(Tallied(order.success, count, out_of, result))
    tolls = [harm for harm in event.pcs if harm.when is When.FAILURE and not order.success]
    if tolls and (pc := pc or pick_hero(table, scene.pcs, "Who failed?")):
        table.then(_watch_consequences(table, -1))
        roll_harms(table, pc, event.name, tolls)


def twist(table: LocationTable, order: orders.SuddenTwist) -> None:
    (scene, _), battle = open_scene(table), table.battle
    book, pc = battle.book, table.find_hero(order.pc).id if order.pc else None
    picked = order.name or order.number
    key = entry_of(str(picked), book.twists, book.twist_faces, "twist") if picked else None
    table.require(not scene.twist, "This event has had its Sudden Twist")
    unveil(table)
    pc = pc or pick_hero(table, scene.pcs, "Who rolled the natural 1 or 20?")
    faces: Faces = ()
    if not key:
        used = [each for each in battle.seen_twists if book.twists[each].once]
        faces = _roll_table(table, "Sudden Twist", book.twist_faces, used)
        key = book.twist_faces[faces[-1]]
    note_scene(table, twist=key)
    table.amend(seen_twists=tuple(dict.fromkeys((*battle.seen_twists, key))))
    table.lead(TwistCame(book.twists[key].name, book.twists[key].scene, faces))
    if pc:
        table.then(_watch_consequences(table, -1))
        face_peril(table, pc, book.twists[key])


def record_outcome(table: LocationTable, order: orders.RecordOutcome) -> None:
    (scene, event), outcome = open_scene(table), order.outcome
    if outcome is Outcome.DEFIANCE and not event.can_defy:
        raise Refusal(f"{event.name} has no bonus for defiance", final=True)
    table.require(outcome is not Outcome.DECLINED or event.can_decline, f"{event.name} cannot be declined")
    unveil(table)
    note_scene(table, outcome=outcome)
    table.amend(seen_events=tuple(dict.fromkeys((*table.battle.seen_events, scene.event))))
    for hero in (table.party[pc] for pc in scene.pcs):
        at = scene.at or hero.at
        company = hero.unit if at == hero.at else None
        table.change_hero(hero.id, played=table.turn.number, at=at, unit=company, secret=False)
    table.lead(CriticalEventEnded(event.name, outcome, _cast_of(table, scene), order.note or scene.note))
    if order.tolls:
        table.then(roll_tolls, orders.RollTolls())
    for consequence in event.units:
        if consequence.when in _FOR_UNITS[outcome]:
            table.then(apply_consequence, consequence, event.name, scene.at)
    table.then(_watch_consequences(table, -1))


def roll_tolls(table: LocationTable, _: orders.RollTolls) -> None:
    """Roll for the PCs of the turn's latest event that is over and has not been rolled for."""
    scenes = table.turn.scenes
    owed = [(place, each.outcome) for place, each in enumerate(scenes) if each.outcome and not each.settled]
    if not owed:
        raise Refusal("No event is waiting for the PCs' dice", final=True)
    place, outcome = owed[-1]
    scene = replace(scenes[place], settled=True, caught=())
    event, moments = table.battle.book.events[scene.event], _FOR_PCS[outcome]
    table.note_turn(scenes=(*scenes[:place], scene, *scenes[place + 1 :]))
    harms, note_consequences = [h for h in event.pcs if h.when in moments], _watch_consequences(table, place)
    tried = pick_hero(table, scene.pcs, "Who tried?") if any(harm.one for harm in harms) else None
    for pc in scene.pcs:
        roll_harms(table, pc, event.name, (harm for harm in harms if pc == tried or not harm.one))
    for pc, unit in scenes[place].caught:
        if pc in scene.pcs and table.party[pc].fate is Fate.WELL and unit in table.battle.units:
            table.then(get_away, pc, unit)
    table.then(note_consequences)


def close_scene(table: LocationTable) -> None:
    """End an unplayed event as lost, which counts only for the points."""
    if scene := table.turn.scene:
        note_scene(table, outcome=Outcome.LOST, settled=True)
        table.record(LeftUnplayed("An event" if scene.veiled else table.battle.book.events[scene.event].name))


def plan_events(table: LocationTable, order: orders.PlanEvents) -> None:
    book = table.battle.book
    for key, names in order.given("queue", "struck").items():
        events = tuple(map(book.find_event, names))
        if events != getattr(table.battle, key):
            table.amend(**{key: events})
            table.record(EventsPlanned(tuple(book.events[each].name for each in events), key == "struck"))
