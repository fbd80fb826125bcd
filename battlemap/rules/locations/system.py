"""The location rules as the controller sees them."""

from battlemap.rules.core.gm.battle_settings import Start, typed
from battlemap.rules.core.questions import Answerer
from battlemap.rules.core.schema import Library, Order, adapter_for, validate
from battlemap.rules.core.story.orders import WriteBeat
from battlemap.rules.core.system import Json
from battlemap.rules.locations.combat.losses import announce_halved
from battlemap.rules.locations.events import EVENTS
from battlemap.rules.locations.model.book import CriticalEvent, Peril, Twist, UnitType
from battlemap.rules.locations.model.state import LocationBattle, Phase, Play
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.rulebook import table_for
from battlemap.rules.locations.scenario import writing
from battlemap.rules.locations.scenario.reading import LocationScenario
from battlemap.rules.locations.scenario.validation import check
from battlemap.rules.locations.spotlight import reroll
from battlemap.rules.locations.turns.options import legal_orders
from battlemap.rules.locations.turns.story import STORY, announce
from battlemap.rules.locations.views.gm import LocationView, view_of
from battlemap.rules.locations.views.report import odds_report, report


class LocationRules:
    mode = "locations"
    state_type = LocationBattle
    events = EVENTS
    story = STORY
    read_order = staticmethod(STORY.read_order)
    check = staticmethod(check)
    typed = staticmethod(typed)
    legal_orders = staticmethod(legal_orders)
    report = staticmethod(report)
    odds_report = staticmethod(odds_report)
    written = staticmethod(writing.scenario)
    left_out = staticmethod(writing.left_out)
    army = staticmethod(writing.army)
    pieces = staticmethod(writing.written_pieces)

    def written_entry(self, kind: str, entry: Json) -> Json:
        model = next(model for model in (UnitType, CriticalEvent, Twist, Peril) if model.kind == kind)
        return writing.written_entry(model.model_validate(entry))

    def view(self, state: LocationBattle, earlier: object = None) -> LocationView:
        return view_of(state)

    def set_up(self, scenario: Json, library: Library) -> LocationBattle:
        read = validate(adapter_for(LocationScenario), scenario, library)
        return STORY.with_story(read.battle(library), read, library)

    def warnings(self, state: LocationBattle) -> list[str]:
        found, places = state.region.warnings("route"), state.region.locations or state.started
        if state.house_rules.attrition and Play.SPOTLIGHT in state.play:
            found.append("Party attrition is meant to replace the Spotlight, and both are in play.")
        if Play.UNITS in state.play and places and not state.units:
            found.append(
                'Unit Combat is in play with no units. For the Spotlight alone, set play = "spotlight".'
            )
        return found + STORY.warnings(state)

    def opening(self, state: LocationBattle) -> Order | None:
        return None if state.started else Start()

    def table(self, state: LocationBattle, order: Order, answerer: Answerer) -> LocationTable:
        table = table_for(state, order, answerer)
        table.then(announce_halved, state)
        if state.plot.objectives:
            table.then(STORY.watch, state, order)
        if state.story.beats or isinstance(order, WriteBeat):
            table.then(STORY.notice, state, order)
        table.then(announce, state)
        table.then(reroll.keep_rewind, state, order)
        return table

    def progress(self, state: LocationBattle) -> str:
        if state.verdict:
            return state.verdict.text(state.sides)
        if not state.started:
            return "Not started"
        return "The Final Confrontation" if state.turn.phase is Phase.FINAL else f"Turn {state.turn.number}"
