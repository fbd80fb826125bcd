"""Every kind of event can be worded, drawn, stored and told to the players, whatever its fields hold."""

from dataclasses import fields, is_dataclass
from enum import Enum
from importlib import import_module
from types import NoneType, UnionType
from typing import Union, get_args, get_origin, get_type_hints

import pytest

from battlemap.controller.store import Step
from battlemap.controller.systems import presenter_for, rule_system
from battlemap.drawing import icons
from battlemap.files.saved.database import compact
from battlemap.files.saved.stored_events import read_step, step_as_json
from battlemap.narration.log import Importance
from battlemap.resources import ASSETS
from battlemap.rules.core.events import Change, GmEdit, Pool, Throw, Who
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.core.views import Audience
from battlemap.rules.grid.definitions.ability import Ability
from battlemap.rules.locations.model.book import Consequence, Number
from tests.rules.locations.support import Battle, ally
from tests.support import duel

SAMPLES = {
    int: 2,
    float: 2.5,
    bool: True,
    str: "swords",
    Who: Who("a", "Åsa", "blue"),
    Throw: Throw((20,), (7,), (Modifier("mud", -1),)),
    Pool: Pool((Modifier("hit", dice=(4,)),), (3,)),
    Change: Change("name", "a", "b"),
    Ability: Ability.model_validate({"name": "Knack", "modifiers": [{"stat": "attack", "amount": 1}]}),
    Consequence: Consequence.model_validate({"does": "reroll", "when": "won"}),
    Number: Number(name="Foes", roll="1d4"),
}
DRAWN = {"heading", *icons._FILES, *icons._STROKES, *(path.stem for path in (ASSETS / "icons").glob("*.svg"))}
KINDS = [(mode, kind) for mode in ("grid", "locations") for kind in rule_system(mode).events.values()]


def sample(hint):
    origin, parts = get_origin(hint), get_args(hint)
    if hint in SAMPLES:
        return SAMPLES[hint]
    if origin in (Union, UnionType):
        return sample(next(part for part in parts if part is not NoneType))
    if origin is tuple:
        return tuple(sample(part) for part in ([parts[0]] * 2 if Ellipsis in parts else parts))
    if issubclass(hint, Enum):
        return list(hint)[-1]
    hints = get_type_hints(hint)
    names = getattr(hint, "_fields", None) or [each.name for each in fields(hint) if not each.kw_only]
    return hint(**{name: sample(hints[name]) for name in names})


@pytest.mark.parametrize(("mode", "kind"), KINDS, ids=[f"{mode}-{kind.__name__}" for mode, kind in KINDS])
def test_an_event_is_worded_and_stored(mode, kind):
    event, presenter = sample(kind), presenter_for(mode)
    has_a_line = presenter.importance(event) is not Importance.PART
    assert bool(presenter.word(event).title) == has_a_line
    if has_a_line:
        assert presenter.wordings[kind].icon(event) in DRAWN
        assert (presenter.wordings[kind].icon(event) == "edit") == isinstance(event, GmEdit)
    assert read_step(compact(step_as_json({"do": "x"}, [event])), rule_system(mode)) == Step(
        {"do": "x"}, (event,)
    )
    assert getattr(import_module(f"battlemap.rules.{mode}.events"), kind.__name__) is kind
    state = (duel() if mode == "grid" else Battle(ally("a"))).state
    for passage in presenter.players_passages({}, [event], lambda: state, Audience(enemy_figures=False)):
        assert not {kind, Who} & {type(part) for part in flattened(passage.entry)}, "a line holds only text"


def flattened(value):
    yield value
    parts = [getattr(value, each.name) for each in fields(value)] if is_dataclass(value) else value
    for part in parts if isinstance(parts, list | tuple) else ():
        yield from flattened(part)


@pytest.mark.parametrize("kind", rule_system("war").events.values(), ids=lambda kind: kind.__name__)
def test_an_event_of_a_war_has_its_wording(kind):
    assert kind in presenter_for("war").wordings
