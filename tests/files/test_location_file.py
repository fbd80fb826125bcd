"""A saved location battle keeps opening, and the manual names all that a file can say."""

import shutil
from contextlib import closing
from pathlib import Path

from battlemap.files.opening import open_to_play
from battlemap.rules.locations.model import book
from battlemap.rules.locations.model.house_rules import HouseRules
from battlemap.rules.locations.rulebook import RULES
from battlemap.rules.locations.scenario import reading, unit_specs

TESTS = Path(__file__).parents[1]


def test_a_format_1_file_holds_what_it_did(tmp_path):
    controller, file = open_to_play(shutil.copy(TESTS / "fixtures" / "format-1-locations.battle", tmp_path))
    with closing(file):
        state, units, turn = controller.state, controller.state.units, controller.state.turn
        assert (state.name, turn.phase, state.event_points, len(units)) == ("Åsa 戦い", "ranged", 1, 22)
        assert [(each.event, each.outcome, each.successes, each.twist) for each in turn.scenes] == [
            ("assume-command", "won", 1, "backstab"),
            ("fall-back", "lost", 0, None),
        ]
        assert (turn.lost, turn.rerolls, state.rewind.order["unit"]) == (("bulwark",), 1, "yeomen")
        assert (units["reavers"].status, units["reavers"].at) == ("broken", "walls")
        assert (units["wardens"].engaged, units["wardens"].effects[0].name) == (("climbers",), "Blessed")
        assert (state.party["brenna"].unit, state.party["marek"].costs[0].text) == ("old-greys", "9 damage")
        assert (state.queue, state.struck) == (("flood",), ("suicide-mission",))
        assert str(state.book.events["flood"].pcs[0].damage) == "1d4"
        assert state.region["streets"].terrain == "very-difficult"
        assert state.region.route("citadel", "sewers") == "impassable"
        assert "Yeomen shot at Reavers" in [entry.title for entry in controller.log()]

        waiting = controller.waiting
        assert (waiting.answers, waiting.question.title) == (((6, 5),), "Armour save: Bowmen")
        controller.answer((4, 5))
        assert controller.state.turn.lost == ("bulwark", "bowmen")
        while controller.can_undo:
            controller.undo()
        assert {unit.status for unit in controller.state.units.values()} == {"ready"}


def test_every_key_and_order_is_in_the_manual():
    models = [reading.LocationScenario, reading.LocationEntry, reading.RouteEntry, HouseRules]
    models += [
        unit_specs.UnitEntry,
        unit_specs.PcEntry,
        book.UnitType,
        book.CriticalEvent,
        book.Row,
        book.Consequence,
    ]
    models += [book.Number, book.NumberReading, *RULES]
    words = {field.alias or name for model in models for name, field in model.model_fields.items()}
    words |= {order.do for order in RULES}
    pages = (
        TESTS.parent / "docs" / name
        for name in ("location-files.md", "files.md", "preparing.md", "story.md", "autopilot.md")
    )
    manual = "".join(page.read_text(encoding="utf-8") for page in pages)
    assert {word for word in words if f"`{word}`" not in manual} == set()
