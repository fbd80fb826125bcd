"""A step's order and events as JSON: [order, [kind, fields], …]."""

import json
from collections.abc import Iterable
from typing import Any

from battlemap.controller.store import Step
from battlemap.narration.told import Told
from battlemap.rules.core.events import Event
from battlemap.rules.core.schema import adapter_for
from battlemap.rules.core.system import Json, RuleSystem

_OFTEN_NONE = ("cause", "seen_by")


def step_as_json(order: Json, events: Iterable[Event]) -> list[Any]:
    return [order, *([type(event).__name__, _fields(event)] for event in events)]


def _fields(event: Event) -> Any:
    written = adapter_for(type(event)).dump_python(event, mode="json")
    return {key: value for key, value in written.items() if not (key in _OFTEN_NONE and value is None)}


def read_step(body: bytes, system: RuleSystem[Any]) -> Step:
    order, *stored = json.loads(body)
    events = [
        adapter_for(Told if name == "Told" else system.events[name]).validate_python(each)
        for name, each in stored
    ]
    return Step({**order}, tuple(events))
