"""The export form: a few choices beside a preview. It works between frames, and stops if it closes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QProgressBar

from battlemap.controller.chronicle import Chronicle
from battlemap.export.picture import NARROWEST, WIDEST, Snapshot
from battlemap.export.products import (
    SUFFIXES,
    USUAL_WIDTH,
    WIDEST_FILM,
    WIDEST_IN_REPORT,
    Product,
    Request,
    Work,
    produce,
)
from battlemap.files.documents import naming
from battlemap.files.opening import file_stem
from battlemap.files.safe import write_file
from battlemap.rules.core.errors import BadInput
from battlemap.ui.exports.preview import Preview
from battlemap.ui.play.layout import BattleLayout
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.preferences import Preferences
from battlemap.ui.widgets.basics import Button, label, timer
from battlemap.ui.widgets.file_dialogs import and_kept, ask_to_save
from battlemap.ui.widgets.forms import Form
from battlemap.ui.widgets.notice import Notice

_TITLES = {
    "picture": "Picture",
    "report": "Battle report",
    "film": "Moving picture",
    "cards": "Cards to print",
    "losses": "Losses",
}
# The other formats are named in capitals.
_FORMATS = {"md": "Markdown", "webp": "WebP"}


class ExportForm(Form):
    def __init__(
        self, kind: str, game: OpenBattle, layout: BattleLayout, preferences: Preferences, notice: Notice
    ) -> None:
        super().__init__(layout.page, _TITLES[kind])
        self._kind, self._controller, self._past = kind, game.controller, game.shown
        self._in_sight, self._preferences, self._notice = layout.front.in_sight, preferences, notice
        self._job: tuple[Work[Any], Callable[[Any], None]] | None = None
        self._clock = timer(self, self._work, repeats=True)
        self.preview, self.about = Preview(), label(tone="muted", wrap=True)
        self.progress = QProgressBar(textVisible=False, maximum=100)
        self.progress.setFixedHeight(6)
        self._ask()
        self.place(self.about)
        self.place(self.progress)
        if kind == "picture":
            self.copy = Button("Copy to the clipboard", partial(self._attempt, self._copy)).by_keyboard()
            self.place(self.copy)
        self._columns.addWidget(self.preview, 1)
        for key in self.fields:
            self.on_change(key, self._preview_again)
        self.setMinimumWidth(self.page.minimumSize().width())
        self.offer("Save…", lambda _: self._save())
        self._preview_again()

    def _ask(self) -> None:
        kind = self._kind
        self.choice("view", "Version", {"players": "The players'", "gm": "The GM's, with secrets"})
        if len(SUFFIXES[kind]) > 1:
            self.choice(
                "suffix", "Format", {each: _FORMATS.get(each, each.upper()) for each in SUFFIXES[kind]}
            )
        self.number("step", "At step", self._past.position, 0, len(self._past.line) - 1, "The set-up")
        if kind == "picture":
            self.choice("area", "Of", {"map": "The whole map", "view": "What is in view"})
        if kind in USUAL_WIDTH:
            widest = {"report": WIDEST_IN_REPORT, "film": WIDEST_FILM}.get(kind, WIDEST)
            self.number("width", "Width in pixels", USUAL_WIDTH[kind], NARROWEST, widest)
        if kind == "cards":
            self.number("page", "Preview page", 1, 1, 9999)

    def _wanted(self) -> tuple[Chronicle, Request]:
        """Return the story to export, as far as the chosen step, and the kind of file asked for."""
        values, line = self.values(), self._past.line
        chronicle = self._controller.chronicle(players=values["view"] == "players", line=line)
        area = self._in_sight if values.get("area") == "view" else None
        suffix = values.get("suffix", SUFFIXES[self._kind][0])
        return chronicle.until(values["step"]), Request(self._kind, suffix, values.get("width", 0), area)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def _begin(self, job: Work[Any], then: Callable[[Any], None], delay: int = 0) -> None:
        """Run the job between frames, and call `then` with its result."""
        self._stop()
        self.error.hide()
        self._job = (job, then)
        self._clock.start(delay)

    def _stop(self) -> None:
        self._clock.stop()
        self.progress.hide()
        self._allow_changes(True)
        if self._job:
            self._job[0].close()
        self._job = None

    def _allow_changes(self, allowed: bool) -> None:
        """Enable or disable the fields. A change would start a preview in place of the file being made."""
        for field in self.fields.values():
            field.setEnabled(allowed)

    def _work(self) -> None:
        assert self._job
        (job, then), until = self._job, perf_counter() + 0.03
        self._clock.setInterval(0)
        try:
            while perf_counter() < until:
                self.progress.setValue(round(100 * next(job)))
            self.progress.show()
        except StopIteration as done:
            self._stop()
            self._attempt(partial(then, done.value))
        except BadInput as error:
            self._stop()
            self.preview.show_image(QImage())
            self.complain(str(error))

    def _attempt(self, act: Callable[[], object]) -> None:
        try:
            act()
        except BadInput as error:
            self.complain(str(error))

    def _preview_again(self) -> None:
        # The wait lets a number be typed in full.
        job = self.preview.prepare(*self._wanted(), self.values().get("page", 1))
        self._begin(job, self.about.setText, 120 if self.about.text() else 0)

    def _copy(self) -> None:
        chronicle, request = self._wanted()
        QApplication.clipboard().setImage(Snapshot(chronicle.sight(), request.width, request.area).image())
        self._finish("The picture is on the clipboard")

    def _submit(self, submit: Callable[[dict[str, Any]], object]) -> None:
        """Start the export. Unlike other forms, this one stays open until its work is done."""
        self._attempt(lambda: submit(self.values()))

    def _save(self) -> None:
        chronicle, request = self._wanted()
        sight = chronicle.sight()
        what = {"picture": sight.progress, "film": "moving picture"}.get(self._kind, self._kind)
        stem = (
            f"{file_stem(sight.name)[:32]}, {file_stem(what)[:20]}{'' if chronicle.for_players else ' (GM)'}"
        )
        if path := ask_to_save(self, self._preferences, self.windowTitle(), stem, request.suffix):
            self._begin(produce(chronicle, request), partial(self._write, path))
            self._allow_changes(False)

    def _write(self, path: Path, product: Product) -> None:
        with naming(path):
            kept = write_file(path, product.content)
        self._finish(f"Wrote {path.name}{and_kept(kept)}")

    def _finish(self, news: str) -> None:
        self._notice.tell(news, good=True)
        self.accept()

    def done(self, result: int) -> None:
        self._stop()
        super().done(result)
