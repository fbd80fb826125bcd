"""The New battle form: how soon it shows a first fit, and how long it holds the window while it refines."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from time import perf_counter, sleep

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from battlemap.rules.armies.wish import FieldKind
from battlemap.ui.shell.new_battle import NewBattle
from benchmarks.stage import Measure, Stage

_PARTY = "Ana: Ilsa, wizard 7\nBen: paladin 7\nCy: Wren, ranger 7\nDi: Osric, cleric 7"
_STORY = ("1500 spearmen, 500 archers, 200 cavalry", "6000 orcs, 10 trolls, a ram and a young red dragon")
_HOST = ("12000 spearmen, 4000 archers, 1000 cavalry", "40000 orcs, 100 trolls, a ram and a young red dragon")
# Seconds of refining in each sample.
_WATCHED = 10


def _forms(stage: Stage, armies: tuple[str, str]) -> Iterator[tuple[NewBattle, float]]:
    """Type the battle on one town after another. Yield the form, and the time from the last key to a fit."""
    stage.window.new()
    form = stage.window.findChild(NewBattle)
    assert form
    form.show_value("first", armies[0])
    form.show_value("field", FieldKind.TOWN)
    form.party.entry.setText(_PARTY)
    for form.seed in count(1):
        form.show_value("second", armies[1][:-2])
        form.refresh()
        assert not form.fitting.job
        form.armies[1].box.moveCursor(form.armies[1].box.textCursor().MoveOperation.End)
        QTest.keyClicks(form.fields["second"], armies[1][-2:])
        began = perf_counter()
        while not form.fitting.job:
            assert perf_counter() - began < 20, "no fit came"
            QTest.qWait(1)
        form.repaint()
        yield form, perf_counter() - began


def _first_fit(armies: tuple[str, str], stage: Stage) -> Iterator[float]:
    return (took for _, took in _forms(stage, armies))


def _longest_hold(armies: tuple[str, str], stage: Stage) -> Iterator[float]:
    for form, _ in _forms(stage, armies):
        longest, end = 0.0, perf_counter() + _WATCHED
        while form.fitting.busy and (began := perf_counter()) < end:
            QApplication.processEvents()
            longest = max(longest, perf_counter() - began)
            sleep(0.005)
        yield longest


def _measures(name: str, what: str, armies: tuple[str, str], hold_ms: float) -> tuple[Measure, Measure]:
    first, hold = f"from the last key to a first fit, {what}", f"the longest hold while it refines, {what}"
    return (
        Measure(f"form-fit-{name}", first, partial(_first_fit, armies), target_ms=1000, samples=8),
        Measure(f"form-hold-{name}", hold, partial(_longest_hold, armies), target_ms=hold_ms, samples=3),
    )


MEASURES = (*_measures("siege", "27 units", _STORY, 200), *_measures("host", "162 units", _HOST, 400))
