"""The rows of the editors of abilities and spells. Each shows only the fields that apply."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from pydantic import BaseModel
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from battlemap.rules.core.modifiers import Edge
from battlemap.rules.grid.definitions.conditions import CONDITIONS, is_nameable
from battlemap.rules.grid.definitions.creature_words import Affliction, CreatureType
from battlemap.rules.grid.definitions.effect import EFFECTS, MOST_PARTS, Effect
from battlemap.rules.grid.definitions.vocabulary import (
    Circumstance,
    DamageType,
    Phrase,
    Save,
    Stat,
)
from battlemap.ui.widgets.basics import Button, label, menu_text, tip
from battlemap.ui.widgets.field_specs import spec_of
from battlemap.ui.widgets.forms import Values
from battlemap.ui.widgets.numbers import NumberBox

EDGES = {Edge.NONE: "no edge", Edge.ADVANTAGE: "advantage", Edge.DISADVANTAGE: "disadvantage"}


def texts_of(words: Iterable[Phrase]) -> dict[Any, str]:
    return {word: word.text for word in words}


class MultiChoice(QPushButton):
    """Any number of words, ticked in a menu."""

    def __init__(
        self, options: Mapping[Any, str], ticked: Iterable[str], prefix: str, changed: Callable[[], object]
    ) -> None:
        super().__init__()
        self._prefix, self._menu, self._first = prefix, QMenu(self), list(ticked)
        self.options = {str(word): self._menu.addAction(menu_text(text)) for word, text in options.items()}
        for word, action in self.options.items():
            action.setCheckable(True)
            action.setChecked(word in self._first)
            action.toggled.connect(self._name)
            action.toggled.connect(lambda: changed())
        self.setMenu(self._menu)
        self.setAutoDefault(False)
        self.setMinimumHeight(28)
        self._name()

    def ticked(self) -> list[str]:
        words = dict.fromkeys([*self._first, *self.options])
        return [word for word in words if self.options[word].isChecked()]

    def _name(self) -> None:
        texts = [self.options[word].text() for word in self.ticked()]
        more = f" +{len(texts) - 1}" if len(texts) > 1 else ""
        self.setText(f" {self._prefix}{texts[0][:38] if texts else '…'}{more} ")
        self.setToolTip(tip("\n".join(texts)))


class Fields(QFrame):
    """Lines of fields, filled in from `values`, of which those that do not apply are hidden."""

    changed = Signal()
    removed = Signal()
    # It gives the limits of the numbers.
    model: type[BaseModel]

    def __init__(self, values: Values) -> None:
        super().__init__()
        self.given = values
        self.fields: dict[str, QWidget] = {}
        self._readers: dict[str, Callable[[], Any]] = {}
        # The caption of each line, and the keys of its fields.
        self._captions: list[tuple[QWidget, list[str]]] = []
        self.lines = QVBoxLayout(self)
        self.lines.setContentsMargins(0, 0, 0, 0)
        self.lines.setSpacing(5)
        self.changed.connect(self.reveal)

    def line(self, caption: str = "", *, removable: bool = False) -> None:
        self._line = QHBoxLayout()
        self._line.setSpacing(5)
        lead = label(caption, "muted")
        lead.setFixedWidth(62)
        self._captions.append((lead, []))
        self._line.addWidget(lead)
        self._line.addStretch()
        if removable:
            remove = Button("", self.removed.emit, icon="cross", tone="flat")
            remove.setAccessibleName("Remove")
            remove.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._line.addWidget(remove)
        self._ends = self._line.count() - 1
        self.lines.addLayout(self._line)

    def _add(self, key: str, widget: QWidget, read: Callable[[], Any]) -> None:
        widget.setAccessibleName(key.replace("_", " "))
        self.fields[key], self._readers[key] = widget, read
        self._captions[-1][1].append(key)
        self._line.insertWidget(self._line.count() - self._ends, widget)

    def choice(self, key: str, options: Mapping[Any, str]) -> None:
        box, keys = QComboBox(), list(options)
        box.addItems([text.rstrip(",")[:44] for text in options.values()])
        box.setCurrentIndex(keys.index(self.given.get(key)) if self.given.get(key) in keys else 0)
        box.currentIndexChanged.connect(lambda: self.changed.emit())
        self._add(key, box, lambda: keys[box.currentIndex()])

    def text(self, key: str, hint: str, width: int) -> None:
        edit = QLineEdit(str(self.given.get(key) or ""), placeholderText=hint)
        edit.setFixedWidth(width)
        edit.textChanged.connect(lambda: self.changed.emit())
        self._add(key, edit, lambda: edit.text().strip() or None)

    def number(self, key: str, words: str, none: str = "", usual: int = 0) -> None:
        """Add a number at the {} in `words`. With `none`, its lowest value stands for no number."""
        spec = spec_of(self.model, key)
        box = NumberBox(spec.low - 1 if none and spec.default is None else spec.low, spec.high)
        box.setSpecialValueText(none)
        box.setPrefix(words.partition("{}")[0])
        box.setSuffix(words.partition("{}")[2])
        box.setValue(self.given.get(key, usual))
        box.valueChanged.connect(lambda: self.changed.emit())
        self._add(key, box, lambda: None if none and box.value() == box.minimum() else box.value())

    def check(self, key: str, text: str) -> None:
        box = QCheckBox(text)
        box.setChecked(bool(self.given.get(key)))
        box.toggled.connect(lambda: self.changed.emit())
        self._add(key, box, box.isChecked)

    def several(self, key: str, options: Mapping[Any, str], prefix: str) -> None:
        button = MultiChoice(options, self.given.get(key, ()), prefix, self.changed.emit)
        self._add(key, button, button.ticked)

    def rows(self, key: str, make: Callable[[Values], "Fields"], caption: str, fresh: Values) -> "Rows":
        """Add a list of rows under the lines. The button `caption` adds one that holds `fresh`."""
        rows = Rows(make, self.given.get(key, ()), caption, fresh)
        rows.changed.connect(self.changed)
        self.lines.addWidget(rows)
        self._readers[key] = rows.values
        return rows

    def read(self, key: str) -> Any:
        return self._readers[key]()

    def unwanted(self) -> Iterable[str]:
        """Return the keys of the fields that do not go with the others as they stand."""
        return ()

    def reveal(self) -> None:
        unwanted = set(self.unwanted())
        for key, widget in self.fields.items():
            widget.setVisible(key not in unwanted)
        for caption, keys in self._captions:
            caption.setVisible(not unwanted.issuperset(keys))

    def values(self) -> Values:
        unwanted = set(self.unwanted())
        wanted = {key: read() for key, read in self._readers.items() if key not in unwanted}
        return {key: value for key, value in wanted.items() if value is not None}


class Rows(QWidget):
    """Any number of rows of one kind, and a button that adds another."""

    changed = Signal()

    def __init__(
        self, make: Callable[[Values], Fields], given: Iterable[Values], caption: str, fresh: Values
    ) -> None:
        super().__init__()
        self._make = make
        self.rows: list[Fields] = []
        self.adder = Button(caption, lambda: self.add(fresh), icon="plus", tone="flat")
        self.adder.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(5)
        self._column.addWidget(self.adder)
        for values in given:
            self.add(values)

    def add(self, values: Values) -> None:
        row = self._make(values)
        row.changed.connect(self.changed)
        row.removed.connect(lambda: self._remove(row))
        self._column.insertWidget(len(self.rows), row)
        self.rows.append(row)
        row.reveal()
        self._count()

    def _remove(self, row: Fields) -> None:
        self.rows.remove(row)
        row.hide()
        row.deleteLater()
        self._count()

    def _count(self) -> None:
        self.adder.setVisible(len(self.rows) < MOST_PARTS)
        self.changed.emit()

    def values(self) -> list[Values]:
        return [row.values() for row in self.rows]


class EffectRow(Fields):
    """One effect of an ability or of a spell. It shows only the keys that go with its kind."""

    model = Effect

    def __init__(self, values: Values, *, of_spell: bool = False) -> None:
        super().__init__(values | {"holds": values.get("condition")})
        self._of_spell = of_spell
        fitting = {
            k: e.label for k, e in EFFECTS.items() if not (e.of_abilities if of_spell else e.on_ground)
        }
        types = {kind: kind.value for kind in DamageType}
        self.line("Effect", removable=True)
        self.choice("do", fitting)
        conditions = {key: kind.label for key, kind in CONDITIONS.items() if is_nameable(key)}
        self.choice("condition", conditions)
        self.choice("holds", {None: "no condition"} | conditions)
        self.text("amount", "2d4", 70)
        self.choice("type", types)
        self.text("second_damage", "and more dice", 110)
        self.choice("second_type", types)
        self.number("creatures", "for {} creatures", "for the whole unit")
        self.text("text", "what the GM is to judge", 240)
        self.check("unless_check", "unless it passes a morale check")
        self.line()
        self.choice("stat", texts_of(Stat))
        self.choice("edge", EDGES)
        self.choice("save", {None: "no save"} | {save: f"{save.label} save" for save in Save})
        self.number("dc", "DC {}", "the usual DC")
        self.check("attack", "a spell attack")
        self.check("no_modifier", "without the caster's modifier")
        self.check("save_cancels", "a save cancels it")
        self.number("rounds", "for {} rounds", "no set rounds")
        self.several("only_if", texts_of(Circumstance), "only if ")
        self.check("burns", "by fire or acid")
        self.check("difficult", "difficult ground")
        self.check("fog", "fog")
        self.line("Of")
        kinds = {kind: kind.value for kind in CreatureType}
        self.text("creature", "such as Wolf", 130)
        self.text("cr", "its CR", 60)
        self.choice("creature_type", {None: "any type"} | kinds)
        self.number("hp", "{} hp", "usual hp")
        self.number("ac", "AC {}", "usual AC")
        self.number("speed", "speed {} ft", "speed 30 ft")
        self.check("flies", "it flies")
        self.line("Creatures")
        self.several("only_types", kinds, "only ")
        self.several("unless_types", kinds, "not ")
        self.text("up_to_cr", "up to CR", 110)
        self.choice(
            "unless_immune", {None: "no immunity helps"} | {a: f"not if immune: {a}" for a in Affliction}
        )
        self.line("Per level")
        self.text("per_level", "more dice for each higher slot", 220)
        self.text("higher", "or the dice at each: 2d6, 2d8", 200)

    def unwanted(self) -> Iterable[str]:
        kind = EFFECTS[self.read("do")]
        wanted = {"do", *kind.needs, *kind.may}
        if not self._of_spell:
            wanted -= {"per_level", "higher"}
        if not self.read("save"):
            wanted -= {"dc", "save_cancels"}
        else:
            wanted -= {"attack"}
        if not self.read("second_damage"):
            wanted -= {"second_type"}
        if "condition" in kind.may:
            # Here it may be left out, so it has a list of its own.
            wanted ^= {"condition", "holds"}
        return [key for key in self.fields if key not in wanted]

    def values(self) -> Values:
        return {"condition" if key == "holds" else key: value for key, value in super().values().items()}
