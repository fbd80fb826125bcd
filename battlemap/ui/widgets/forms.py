"""Small forms that never block the battle. What they submit is checked by the rules' own schemas."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from pydantic import BaseModel
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QCompleter,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from battlemap.rules.core.names import Word
from battlemap.ui.widgets.basics import Button, label, menu_text, tip
from battlemap.ui.widgets.dialog import Dialog
from battlemap.ui.widgets.field_specs import FieldSpec, labels, spec_of
from battlemap.ui.widgets.numbers import NumberBox, require_numbers
from battlemap.ui.widgets.pills import Pills

Values = dict[str, Any]
_SETTINGS_A_COLUMN = 7
_UNSET: Any = object()


class Form(Dialog):
    """A dialog of fields in columns. Add them with `derive` and `field`, and then call `offer`."""

    def __init__(self, parent: QWidget, title: str, intro: str = "") -> None:
        super().__init__(parent, title)
        self.setMinimumWidth(400)
        self.fields: dict[str, QWidget] = {}
        self._readers: dict[str, Callable[[], Any]] = {}
        self._writers: dict[str, Callable[[Any], None]] = {}
        self._holders: dict[str, QWidget] = {}
        self._initial: Values = {}
        self._model: type[BaseModel] = BaseModel
        self._sources: tuple[object, ...] = ()
        self._columns = QHBoxLayout()
        self._columns.setSpacing(24)
        if intro:
            self.page.addWidget(label(intro, "muted", wrap=True))
        self.page.addLayout(self._columns)
        self.column()

    def column(self) -> None:
        """Begin a new column, in which the next fields go."""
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

    def own_field(
        self,
        key: str,
        caption: str,
        widget: QWidget,
        read: Callable[[], Any],
        write: Callable[[Any], None],
        holder: QWidget | None = None,
    ) -> None:
        """Add any widget as a field. A `holder` has it inside, with whatever goes with it.

        A holder with no caption takes the whole width.
        """
        self._writers[key], self._holders[key] = write, holder or widget
        widget.setAccessibleName(caption or widget.accessibleName() or key)
        self.fields[key], self._readers[key], self._initial[key] = widget, read, read()
        if holder and not caption:
            self._rows.addRow(holder)
        else:
            self._rows.addRow(label(caption, "muted"), holder or widget)

    def derive(self, model: type[BaseModel], *sources: object) -> None:
        """Take the next fields from `model`, each with its value in the first source that has one."""
        self._model, self._sources = model, sources

    def add(self, *keys: str) -> None:
        """Add these fields just as the model describes them."""
        for key in keys:
            self.field(key)

    def field(
        self,
        key: str,
        caption: str = "",
        *,
        value: Any = _UNSET,
        options: Mapping[Any, str] | None = None,
        blank: str = "",
        hint: str = "",
    ) -> None:
        """Add a field of the model. The arguments override what the model and the sources say.

        `blank` is the caption of "no value", in a choice or a number. In a form that has rows of one
        model, the key may have a prefix, as in "pcs/0/damage".
        """
        name = key.rpartition("/")[2]
        spec = spec_of(self._model, name)
        caption = caption or spec.title
        if value is _UNSET:
            value = next((getattr(each, name) for each in self._sources if hasattr(each, name)), spec.default)
        choices = spec.choices if options is None else options
        if options is None and not choices:
            self._typed_field(key, caption, spec, value, blank or hint)
        elif spec.is_list:
            self.checks(key, caption, choices, value or ())
        else:
            self.choice(key, caption, {None: blank, **choices} if blank else choices, value)
        if spec.help and key in self.fields:
            self.fields[key].setToolTip(tip(spec.help))

    def _typed_field(self, key: str, caption: str, spec: FieldSpec, value: Any, hint: str) -> None:
        """Add a field that has no list of choices. The hint of a number names its lowest value."""
        if spec.is_list:
            self.text(key, caption, ", ".join(value or ()), hint or spec.hint)
            self._convert(key, lambda text: [each.strip() for each in text.split(",") if each.strip()])
        elif spec.kind is bool:
            self.check(key, caption, bool(value))
        elif spec.kind is int and hint and spec.low > 0:
            self.number(key, caption, value or 0, 0, spec.high, hint)
            self._convert(key, lambda number: number or None)
        elif spec.kind is int:
            self.number(key, caption, max(0, spec.low) if value is None else value, spec.low, spec.high, hint)
        elif spec.is_prose:
            self.prose(key, caption, value or "", hint or spec.hint)
        else:
            self.text(key, caption, "" if value is None else str(value), hint or spec.hint)

    def _convert(self, key: str, convert: Callable[[Any], Any]) -> None:
        """Pass whatever a field holds through `convert` when it is read."""
        read = self._readers[key]
        self._readers[key], self._initial[key] = lambda: convert(read()), convert(read())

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
        self.own_field(key, caption, edit, lambda: edit.text().strip(), edit.setText)

    def prose(self, key: str, caption: str, value: str = "", hint: str = "") -> None:
        edit = QPlainTextEdit()
        edit.setPlainText(value)
        edit.setPlaceholderText(hint)
        edit.setTabChangesFocus(True)
        edit.setFixedHeight(64)
        self.own_field(key, caption, edit, edit.toPlainText, edit.setPlainText)

    def lines(self, key: str, caption: str, lines: Iterable[str], hint: str) -> None:
        """Add a box of text whose value is the list of its lines."""
        self.prose(key, caption, "\n".join(lines), hint)
        self._convert(key, lambda text: [line.strip() for line in text.splitlines() if line.strip()])

    def number(self, key: str, caption: str, value: int, low: int, high: int, lowest_means: str = "") -> None:
        box = NumberBox(min(low, value), max(high, value), value)
        box.setSpecialValueText(lowest_means)
        self.own_field(key, caption, box, box.value, box.setValue)

    def choice(
        self, key: str, caption: str, options: Mapping[Any, str] | type[Word], value: Any = None
    ) -> None:
        captions = labels(options) if isinstance(options, type) else options
        box, keys = QComboBox(), list(captions)
        box.addItems([text[:48] for text in captions.values()])

        def choose(wanted: Any) -> None:
            box.setCurrentIndex(keys.index(wanted) if wanted in keys else 0)

        choose(value)
        self.own_field(key, caption, box, lambda: keys[box.currentIndex()] if keys else None, choose)

    def check(self, key: str, text: str, value: bool = False, caption: str = "") -> None:
        box = QCheckBox(menu_text(text))
        box.setChecked(value)
        self.own_field(key, caption, box, box.isChecked, box.setChecked)

    def checks(
        self,
        key: str,
        caption: str,
        options: Mapping[str, str],
        ticked: Iterable[str],
        *,
        tips: Mapping[Any, str] | None = None,
        per_column: int = 20,
    ) -> None:
        """Add a box for each option, keyed "key/option". The value of `key` is the list of those ticked."""
        boxes, ticked = dict[str, QCheckBox](), [str(each) for each in ticked]
        for place, (option, text) in enumerate(options.items()):
            if place and place % per_column == 0:
                self.column()
            self.fields[f"{key}/{option}"] = boxes[option] = box = QCheckBox(menu_text(text))
            box.setChecked(option in ticked)
            box.setToolTip(tip(tips[option]) if tips else "")
            self._rows.addRow(label("" if place else caption, "muted"), box)
        # Those that were ticked from the start keep their order.
        order = list(dict.fromkeys(each for each in (*ticked, *boxes) if each in boxes))
        self._readers[key] = lambda: [option for option in order if boxes[option].isChecked()]
        self._initial[key] = self._readers[key]()

    def enable(self, key: str, choice: str, wanted: Iterable[Any]) -> None:
        """Show a field of this column only while the field `choice` holds one of the values wanted."""
        among, rows = list(wanted), self._rows

        def follow() -> None:
            counts = self._readers[choice]() in among
            self.fields[key].setEnabled(counts)
            rows.setRowVisible(self._holders.get(key, self.fields[key]), counts)

        self.on_change(choice, follow)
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
            self._rows.addRow(label(field.description or "", "muted", wrap=True, size=11))
        self.setMinimumWidth(480 * self._columns.count() + 80)

    def show_value(self, key: str, value: Any) -> None:
        self._writers[key](value)

    def on_change(self, key: str, changed: Callable[[], object]) -> None:
        if isinstance(field := self.fields[key], QCheckBox):
            field.toggled.connect(lambda: changed())
        elif isinstance(field, QComboBox):
            field.currentIndexChanged.connect(lambda: changed())
        elif isinstance(field, QSpinBox):
            field.valueChanged.connect(lambda: changed())
        elif isinstance(field, QLineEdit | QPlainTextEdit):
            field.textChanged.connect(lambda: changed())
        elif isinstance(field, Pills):
            field.changed.connect(changed)

    def remark(self, say: Callable[[Values], str]) -> None:
        """Add a line under the fields, which follows what they hold."""
        line = label(say(self.values()), wrap=True)
        self.page.addWidget(line)
        for key in self.fields:
            self.on_change(key, lambda: line.setText(say(self.values())))

    def values(self) -> Values:
        return {key: read() for key, read in self._readers.items()}

    def changes(self) -> Values:
        """Return only the values that the GM has altered, so that stale figures are never written back."""
        return {key: value for key, value in self.values().items() if value != self._initial[key]}

    def nested_changes(self) -> Values:
        """Return the changes, with those keyed "group/name" gathered into a table for each group."""
        nested: Values = {}
        for key, value in self.changes().items():
            group, _, name = key.partition("/")
            nested[group] = nested.get(group, {}) | {name: value} if name else value
        return nested

    def offer(self, verb: str, submit: Callable[[Values], object]) -> None:
        """Add the buttons, and show the form. BadInput or a Refusal from `submit` keeps it open."""
        self.add_buttons(
            Button("Cancel", self.reject), Button(verb, lambda: self._submit(submit), tone="primary")
        )
        self.come_up()

    def come_up(self) -> None:
        """Show the form, ready for its first field to be typed over."""
        self.show()
        self.activateWindow()
        if self.fields:
            first = next(iter(self.fields.values()))
            first.setFocus(Qt.FocusReason.TabFocusReason)
            if isinstance(first, QLineEdit | QSpinBox):
                first.selectAll()

    def _submit(self, submit: Callable[[Values], object]) -> None:
        def act() -> None:
            require_numbers(self)
            submit(self.values())

        self.conclude(act)

    def complain(self, message: str) -> None:
        super().complain(message)
        if message and self.height() < self.heightForWidth(self.width()):
            self.resize(self.width(), self.heightForWidth(self.width()))

    def show_fault(self, complaint: str) -> None:
        self.complain(self._with_caption(complaint))
        self.adjustSize()

    def _with_caption(self, complaint: str) -> str:
        """Replace the key in a complaint, such as "unit, current_br: …", with its field's caption."""
        place, _, cause = complaint.partition(": ")
        named = place.rpartition(", ")[2].partition(" #")[0]
        for key, field in self.fields.items():
            if cause and key.rpartition("/")[2] == named:
                field.setFocus()
                return f"{field.accessibleName()}: {cause}"
        return complaint
