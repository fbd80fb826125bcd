"""Small forms that never block the battle. What they submit is checked by the rules' own schemas."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from pydantic import BaseModel
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QCompleter,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from battlemap.drawing.ink import font
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import Word, capitalised
from battlemap.ui.widgets.basics import Button, label, menu_text, tip
from battlemap.ui.widgets.numbers import NumberBox, require_numbers

Values = dict[str, Any]
_SETTINGS_A_COLUMN = 7


class _Lines(QPlainTextEdit):
    """It takes pasted lines, and Shift+Enter begins a new one; but Enter is the form's."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        ):
            event.ignore()
        else:
            super().keyPressEvent(event)


class Form(QDialog):
    def __init__(self, parent: QWidget, title: str, intro: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(400)
        self.fields: dict[str, QWidget] = {}
        self._readers: dict[str, Callable[[], Any]] = {}
        self._initial: Values = {}
        self.error = label(tone="bad", wrap=True)
        self.error.hide()
        heading = label(title, wrap=True)
        heading.setFont(font(24, "serif"))
        self._page, self._columns = QVBoxLayout(self), QHBoxLayout()
        self._page.setContentsMargins(20, 16, 20, 16)
        self._page.setSpacing(10)
        self._columns.setSpacing(24)
        self._page.addWidget(heading)
        if intro:
            self._page.addWidget(label(intro, "muted", wrap=True))
        self._page.addLayout(self._columns)
        self._page.addWidget(self.error)
        self.column()

    def column(self) -> None:
        self._rows = QFormLayout()
        self._rows.setVerticalSpacing(7)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._columns.addLayout(self._rows)

    def place(self, widget: QWidget, caption: str = "") -> None:
        """Add something that is not a field to this column."""
        if caption:
            self._rows.addRow(label(caption, "muted"), widget)
        else:
            self._rows.addRow(widget)

    def _add(self, key: str, caption: str, widget: QWidget, read: Callable[[], Any]) -> None:
        widget.setAccessibleName(caption or key)
        self.fields[key], self._readers[key], self._initial[key] = widget, read, read()
        self._rows.addRow(label(caption, "muted"), widget)

    def text(
        self, key: str, caption: str, value: str = "", hint: str = "", known: Iterable[str] = ()
    ) -> None:
        edit = QLineEdit(value)
        edit.setPlaceholderText(hint)
        if names := list(known):
            completer = QCompleter(names, edit)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            edit.setCompleter(completer)
        self._add(key, caption, edit, lambda: edit.text().strip())

    def prose(
        self, key: str, caption: str, value: str = "", hint: str = "", *, enter_submits: bool = False
    ) -> None:
        edit = _Lines() if enter_submits else QPlainTextEdit()
        edit.setPlainText(value)
        edit.setPlaceholderText(hint)
        edit.setTabChangesFocus(True)
        edit.setFixedHeight(64)
        self._add(key, caption, edit, edit.toPlainText)

    def number(self, key: str, caption: str, value: int, low: int, high: int, lowest_means: str = "") -> None:
        box = NumberBox(min(low, value), max(high, value), value)
        box.setSpecialValueText(lowest_means)
        self._add(key, caption, box, box.value)

    def choice(
        self, key: str, caption: str, options: Mapping[Any, str] | type[Word], value: Any = None
    ) -> None:
        captions = (
            {word.value: word.label for word in options} if isinstance(options, type) else dict(options)
        )
        box, keys = QComboBox(), list(captions)
        box.addItems([text[:48] for text in captions.values()])
        box.setCurrentIndex(keys.index(value) if value in keys else 0)
        self._add(key, caption, box, lambda: keys[box.currentIndex()] if keys else None)

    def check(self, key: str, text: str, value: bool = False, caption: str = "") -> None:
        box = QCheckBox(menu_text(text))
        box.setChecked(value)
        self._add(key, caption, box, box.isChecked)

    def enable(self, key: str, choice: str, wanted: Iterable[Any]) -> None:
        """The field, which is in this column, shows only while that choice is one of those wanted."""
        box, among, rows = self.fields[choice], list(wanted), self._rows
        assert isinstance(box, QComboBox)

        def follow() -> None:
            counts = self._readers[choice]() in among
            self.fields[key].setEnabled(counts)
            rows.setRowVisible(self.fields[key], counts)

        box.currentIndexChanged.connect(follow)
        follow()

    def settings(self, model: BaseModel) -> None:
        """Add a field for each of the model's own, by its title and description."""
        for number, (key, field) in enumerate(type(model).model_fields.items(), start=1):
            if number % _SETTINGS_A_COLUMN == 0:
                self.column()
            value, title = getattr(model, key), field.title or key
            if isinstance(value, bool):
                self.check(key, "", value, title)
            elif isinstance(value, Word):
                self.choice(key, title, type(value), value)
            else:
                self.text(key, title, "" if value is None else str(value))
            self.fields[key].setToolTip(tip(field.description or ""))
            explanation = label(field.description or "", "muted", wrap=True)
            explanation.setFont(font(11))
            self._rows.addRow(explanation)
        self.setMinimumWidth(480 * self._columns.count() + 80)

    def show_value(self, key: str, value: Any) -> None:
        """A choice must be among words."""
        if isinstance(field := self.fields[key], QCheckBox):
            field.setChecked(value)
        elif isinstance(field, QComboBox):
            field.setCurrentText(value.label)
        elif isinstance(field, QSpinBox):
            field.setValue(value)
        elif isinstance(field, QLineEdit):
            field.setText(value)
        elif isinstance(field, QPlainTextEdit):
            field.setPlainText(value)

    def on_change(self, key: str, changed: Callable[[], object]) -> None:
        if isinstance(field := self.fields[key], QCheckBox):
            field.toggled.connect(lambda: changed())
        elif isinstance(field, QComboBox):
            field.currentIndexChanged.connect(lambda: changed())
        elif isinstance(field, QSpinBox):
            field.valueChanged.connect(lambda: changed())
        elif isinstance(field, QLineEdit | QPlainTextEdit):
            field.textChanged.connect(lambda: changed())

    def remark(self, say: Callable[[Values], str]) -> None:
        """Add a line under the fields, which follows what they hold."""
        line = label(say(self.values()), wrap=True)
        self._page.insertWidget(self._page.indexOf(self.error), line)
        for key in self.fields:
            self.on_change(key, lambda: line.setText(say(self.values())))

    def values(self) -> Values:
        return {key: read() for key, read in self._readers.items()}

    def changes(self) -> Values:
        """The values that the GM has altered, so that a form left open never writes back stale figures."""
        return {key: value for key, value in self.values().items() if value != self._initial[key]}

    def nested_changes(self) -> Values:
        """The changes, with those keyed "group/name" gathered into a table for each group."""
        nested: Values = {}
        for key, value in self.changes().items():
            group, _, name = key.partition("/")
            nested[group] = nested.get(group, {}) | {name: value} if name else value
        return nested

    def ticked(self, group: str) -> list[str]:
        """The names of the ticked boxes that are keyed "group/name"."""
        boxes = (key for key, value in self.values().items() if value and key.startswith(f"{group}/"))
        return [key.partition("/")[2] for key in boxes]

    def offer(self, verb: str, submit: Callable[[Values], object]) -> None:
        """Add the buttons, and show the form. BadInput from `submit` keeps it open."""
        buttons = [Button("Cancel", self.reject), Button(verb, lambda: self._submit(submit), tone="primary")]
        row = QHBoxLayout()
        row.addStretch()
        for button in buttons:
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setAutoDefault(True)
            row.addWidget(button)
        self._page.addLayout(row)
        buttons[1].setDefault(True)
        self.show()
        self.activateWindow()
        if self.fields:
            first = next(iter(self.fields.values()))
            first.setFocus(Qt.FocusReason.TabFocusReason)
            if isinstance(first, QLineEdit | QSpinBox):
                first.selectAll()

    def _submit(self, submit: Callable[[Values], object]) -> None:
        try:
            require_numbers(self)
            submit(self.values())
        except BadInput as error:
            self.error.setText(capitalised(self._in_its_own_words(str(error))))
            self.error.show()
            self.adjustSize()
        else:
            self.accept()

    def _in_its_own_words(self, complaint: str) -> str:
        """The rules name a key, as in "unit, current_br: …". The GM knows it by its caption."""
        place, _, cause = complaint.partition(": ")
        named = place.rpartition(", ")[2].partition(" #")[0]
        for key, field in self.fields.items():
            if cause and key.rpartition("/")[2] == named:
                field.setFocus()
                return f"{field.accessibleName()}: {cause}"
        return complaint

    def done(self, result: int) -> None:
        super().done(result)
        if parent := self.parentWidget():
            parent.activateWindow()
