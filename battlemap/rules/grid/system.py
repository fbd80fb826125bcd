"""The grid rules as the controller sees them."""

from battlemap.rules.core.gm.battle_settings import Start, typed
from battlemap.rules.core.questions import Answerer
from battlemap.rules.core.schema import Library, Order, adapter_for, validate
from battlemap.rules.core.story.orders import WriteBeat
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.spellbook import read_spell
from battlemap.rules.grid.definitions.uses import read_ability
from battlemap.rules.grid.events import EVENTS
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.options import legal_orders
from battlemap.rules.grid.rulebook import table_for
from battlemap.rules.grid.scenario import army, writing
from battlemap.rules.grid.scenario.reading import GridScenario
from battlemap.rules.grid.scenario.validation import check, warnings
from battlemap.rules.grid.turns import victory
from battlemap.rules.grid.turns.story import STORY
from battlemap.rules.grid.views.cache import view_after
from battlemap.rules.grid.views.report import odds_report, report


class GridRules:
    mode = "grid"
    state_type = GridBattle
    events = EVENTS
    story = STORY
    read_order = staticmethod(STORY.read_order)
    check = staticmethod(check)
    warnings = staticmethod(warnings)
    typed = staticmethod(typed)
    view = staticmethod(view_after)
    legal_orders = staticmethod(legal_orders)
    report = staticmethod(report)
    odds_report = staticmethod(odds_report)
    written = staticmethod(writing.scenario)
    left_out = staticmethod(writing.left_out)
    army = staticmethod(army.written_army)
    pieces = staticmethod(writing.written_pieces)

    def written_entry(self, kind: str, entry: Json) -> Json:
        return (read_spell(entry) if kind == "spells" else read_ability(entry)).written()

    def set_up(self, scenario: Json, library: Library) -> GridBattle:
        read = validate(adapter_for(GridScenario), scenario, library)
        return STORY.with_story(read.battle(), read, library)

    def opening(self, state: GridBattle) -> Order | None:
        return None if state.turn.round else Start()

    def table(self, state: GridBattle, order: Order, answerer: Answerer) -> GridTable:
        table = table_for(state, order, answerer)
        if state.plot.objectives:
            table.then(STORY.watch, state, order)
        if state.story.beats or isinstance(order, WriteBeat):
            table.then(STORY.notice, state, order)
        table.then(victory.announce, state)
        return table

    def progress(self, state: GridBattle) -> str:
        verdict = victory.outcome(state) if state.turn.round else state.verdict
        if verdict:
            return verdict.text(state.sides)
        return f"Round {state.turn.round}" if state.turn.round else "Not started"
