"""A form takes its captions, limits, choices and help from a model."""

from types import SimpleNamespace
from typing import Annotated, Literal

import pytest
from pydantic import Field
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from battlemap.rules.core.schema import Bonus, Line, Name, Prose, Schema, Whole
from battlemap.rules.core.sides import Temper
from battlemap.ui.widgets.forms import Form


class Banner(Schema):
    short_name: Line = ""
    motto: Annotated[Line, Field(title="Its motto", description="Shouted.", examples=["Onward"])] | None = (
        None
    )
    notes: Prose = ""
    bonus: Bonus | None = None
    narrow: Annotated[Bonus, Field(ge=3)] = 4
    rounds: Annotated[Whole, Field(ge=1, le=9)] | None = None
    torn: bool = False
    temper: Temper | None = Temper.DRILLED
    wind: Literal["north", "south"] = "south"
    tempers: tuple[Temper, ...] = ()
    bearers: tuple[Name, ...] = ()


@pytest.fixture
def form(qtbot):
    parent = QWidget()
    qtbot.addWidget(parent)
    made = Form(parent, "A banner")
    made.derive(
        Banner, SimpleNamespace(bonus=-7, tempers=(Temper.RABBLE,)), SimpleNamespace(bonus=1, torn=True)
    )
    yield made


def test_captions_limits_choices_and_help_are_the_models(form):
    form.add(*Banner.model_fields)
    fields = form.fields
    assert [fields[key].accessibleName() for key in ("short_name", "motto")] == ["Short name", "Its motto"]
    assert "Shouted." in fields["motto"].toolTip()
    assert fields["motto"].placeholderText() == "shouted, such as Onward"
    assert isinstance(fields["notes"], QPlainTextEdit)
    limits = [(fields[key].minimum(), fields[key].maximum()) for key in ("bonus", "narrow", "rounds")]
    assert limits == [(-100, 100), (3, 100), (1, 9)]
    assert [fields["temper"].itemText(n) for n in range(3)] == ["Rabble", "Drilled", "Cunning"]


def test_a_value_is_the_first_sources_or_else_the_default(form):
    form.add("bonus", "torn", "narrow", "wind", "tempers")
    assert form.values() == {"bonus": -7, "torn": True, "narrow": 4, "wind": "south", "tempers": ["rabble"]}
    assert form.changes() == {}


def test_what_is_read_back_fits_the_model(form):
    form.field("rounds", value=2, blank="for ever")
    form.field("temper", blank="None")
    form.add("tempers", "bearers")
    form.fields["rounds"].setValue(0)
    form.fields["temper"].setCurrentIndex(0)
    form.fields["tempers/cunning"].setChecked(True)
    form.fields["bearers"].setText("Ann, Bo ,")
    assert Banner(**form.changes()) == Banner(
        temper=None, tempers=("rabble", "cunning"), bearers=("Ann", "Bo")
    )
    assert form.changes()["rounds"] is None
