"""The rows of an ability's standing modifiers and triggers, in its editor."""

from collections.abc import Iterable

from battlemap.drawing.palette import THEME
from battlemap.rules.grid.definitions.ability import Scope
from battlemap.rules.grid.definitions.vocabulary import (
    Circumstance,
    EffectKind,
    Gift,
    Spread,
    Stat,
    When,
    Whom,
)
from battlemap.ui.grid.forms.ability_parts import EDGES, EffectRow, Fields, texts_of
from battlemap.ui.widgets.forms import Values


class _Scoped(Fields):
    """A framed row with fields for whom it reaches, and in what circumstances."""

    model = Scope

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        self.setObjectName("part")
        self.setStyleSheet(f"#part {{ border: 1px solid {THEME.line}; border-radius: 8px; }}")
        self.lines.setContentsMargins(10, 8, 6, 8)

    def scope(self, whoms: Iterable[Whom], areas: Iterable[Spread]) -> None:
        self.line("To")
        self.choice("to", texts_of(whoms))
        self.number("within", "within {} ft", usual=60)
        self.choice("area", texts_of(areas))
        self.line("If")
        self.several("only_if", texts_of(Circumstance), "only if ")
        self.several("unless", texts_of(Circumstance), "unless ")

    def out_of_scope(self, placed: bool) -> list[str]:
        return ["within", "area"] if not placed else [] if self.read("area").measured else ["within"]


class StandingRow(_Scoped):
    def __init__(self, values: Values) -> None:
        super().__init__(values | {"what": values.get("stat") or values.get("grants")})
        self.line("Always", removable=True)
        self.choice("what", texts_of(Stat) | {gift: gift.label for gift in Gift})
        self.text("amount", "+2", 70)
        self.choice("edge", EDGES)
        self.check("stacks", "each source counts")
        whoms = [each for each in Whom if not each.picked and each is not Whom.OTHER]
        self.scope(whoms, [each for each in Spread if each.measured])

    def unwanted(self) -> Iterable[str]:
        what, spreads = self.read("what"), self.read("to").spreads
        sizes = ["amount", "edge"] if isinstance(what, Gift) else [] if what.takes_edge else ["edge"]
        return sizes + self.out_of_scope(spreads) + ([] if spreads else ["stacks"])

    def values(self) -> Values:
        values = super().values()
        what = values.pop("what")
        return {"grants" if isinstance(what, Gift) else "stat": what} | values


class TriggerRow(_Scoped):
    def __init__(self, values: Values) -> None:
        super().__init__(values)
        self.line("When", removable=True)
        self.several("when", texts_of(When), "")
        self.scope(Whom, Spread)
        self.effects = self.rows("effects", EffectRow, "Add an effect", {"do": EffectKind.RETREAT_CHECK})

    def unwanted(self) -> Iterable[str]:
        return self.out_of_scope(self.read("to").spreads or When.ANOTHER_SUFFERS in self.read("when"))
