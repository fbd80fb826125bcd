"""The GM's hand in a scene: planning it, showing it, and keeping its counts. And the prepared climax."""

from dataclasses import asdict, replace
from typing import Annotated, Literal

from pydantic import Field

from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.errors import Refusal, in_entry
from battlemap.rules.core.gm.preparing import filled
from battlemap.rules.core.names import counted
from battlemap.rules.core.pictures import Picture
from battlemap.rules.core.schema import Name, OneOrMore, Order, Schema, Whole
from battlemap.rules.core.story.specs import Aloud, Round
from battlemap.rules.core.system import Json
from battlemap.rules.locations.model.book import Counted, Text
from battlemap.rules.locations.model.state import Climax, LocationBattle, Phase, PlannedEvent
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.orders import Heroes
from battlemap.rules.locations.spotlight.critical_events import note_scene, open_scene, unveil
from battlemap.rules.locations.spotlight.events import SceneCounted, ScenesPlanned, SceneWentOn
from battlemap.rules.locations.turns.events import ClimaxPrepared, ClimaxShown

MOST_PLANNED = 200


class PlannedEntry(Schema):
    event: Name
    turn: Round | Literal["next"] = "next"
    at: Name | None = None
    pcs: Heroes = ()
    words: Text = ""


Planned = Annotated[tuple[PlannedEntry, ...], Field(max_length=MOST_PLANNED)]


class ClimaxEntry(Schema):
    foe: Name
    at: Name | None = None
    read: Aloud = ""
    stages: Annotated[tuple[Text, ...], OneOrMore, Field(max_length=12)] = ()
    won: Text = ""
    lost: Text = ""
    picture: Picture | None = None


class PlanScenes(Order, do="plan-scenes"):
    planned: Planned


class PrepareClimax(Order, do="climax"):
    climax: ClimaxEntry | None


class ShowScene(Order, do="show-scene"):
    """Show the players the event that has been vetted, or the next stage of the Final Confrontation."""


class SceneRound(Order, do="scene-round"):
    pass


class CountFoes(Order, do="foes"):
    by: Annotated[Whole, Field(ge=-1000, le=1000)] = -1


def plan(table: LocationTable, order: PlanScenes) -> None:
    planned = []
    for number, each in enumerate(order.planned, start=1):
        with in_entry("planned", number, each.event):
            event = table.battle.book.find_event(each.event)
            at = each.at and table.region.find(each.at).id
            pcs = table.find_heroes(each.pcs)
        planned.append(PlannedEvent(event, None if each.turn == "next" else each.turn, at, pcs, each.words))
    if tuple(planned) != table.battle.planned:
        table.amend(planned=tuple(planned))
        table.record(ScenesPlanned(len(planned)))


def prepare_climax(table: LocationTable, order: PrepareClimax) -> None:
    was, entry, climax = table.battle.climax, order.climax, None
    if entry:
        climax = replace(Climax(**dict(entry)), at=entry.at and table.region.find(entry.at).id)
    if climax != was:
        table.amend(climax=climax)
        table.record(ClimaxPrepared(climax.foe if climax else ""))


def written(battle: LocationBattle) -> Json:
    """Return the planned events and the climax as scenario keys, without any removed place or PC."""
    places, climax = battle.region.locations, battle.climax
    planned = [
        filled(
            asdict(each)
            | {"at": each.at in places and each.at, "pcs": [pc for pc in each.pcs if pc in battle.party]}
        )
        for each in battle.planned
    ]
    return {
        "planned": planned,
        "climax": climax and filled(vars(climax) | {"at": climax.at in places and climax.at}),
    }


def stage_words(battle: LocationBattle) -> str:
    """Return the words of the Final Confrontation that the players were last read."""
    climax, stage = battle.climax, battle.turn.stage
    return (climax.read, *climax.stages)[:stage][-1] if climax and stage else ""


def show(table: LocationTable, _: ShowScene) -> None:
    turn, climax = table.turn, table.battle.climax
    if turn.scene and turn.scene.veiled:
        unveil(table)
    elif turn.phase is Phase.FINAL and climax and turn.stage <= len(climax.stages):
        table.note_turn(stage=turn.stage + 1)
        table.record(ClimaxShown(climax.foe, turn.stage, stage_words(table.commit())))
    else:
        raise Refusal("The players have been shown all that there is", final=True)


def rounds_of(battle: LocationBattle) -> int | None:
    """Return how many rounds the turn's latest scene lasts, if it is counted in rounds."""
    scene = battle.turn.scenes[-1]
    rolled = zip(battle.book.events[scene.event].numbers, scene.numbers, strict=False)
    return next((total for number, total in rolled if number.counts is Counted.ROUNDS), None)


def counters(battle: LocationBattle) -> tuple[str, ...]:
    scene, rounds = battle.turn.scenes[-1], rounds_of(battle)
    foes = [] if scene.foes is None else [counted(scene.foes, "foe")]
    return (f"Round {scene.round} of {rounds}", *foes) if rounds else tuple(foes)


def next_round(table: LocationTable, _: SceneRound) -> None:
    (scene, event), rounds = open_scene(table), rounds_of(table.commit())
    if not rounds:
        raise Refusal(f"{event.name} has no rounds to count", final=True)
    table.require(scene.round < rounds, "That was its last round")
    unveil(table)
    new = next((each for each in event.numbers if each.counts is Counted.NEW_FOES), None)
    throw = table.roll_dice(parse_dice(new.roll), f"{event.name}: {new.name}") if new else None
    joined = new.in_all(throw.total, scene.pcs) if new and throw else 0
    scene = note_scene(table, round=scene.round + 1, foes=None if scene.foes is None else scene.foes + joined)
    table.record(SceneWentOn(scene.round, rounds, joined, throw))


def count_foes(table: LocationTable, order: CountFoes) -> None:
    scene, _ = open_scene(table)
    if (foes := max(0, (scene.foes or 0) + order.by)) != scene.foes:
        note_scene(table, foes=foes)
        table.record(SceneCounted(foes))
