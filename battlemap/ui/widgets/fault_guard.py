"""Keeping an exception in an event handler from taking the window down."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

_HANDLERS = ("Event", "event", "eventFilter", "drawBackground", "drawForeground")


class Guarded:
    """A mixin that reports what event handlers raise. Left to PySide 6.12, that can crash Python 3.11."""

    def __init_subclass__(cls, **keys: Any) -> None:
        super().__init_subclass__(**keys)
        for name, method in list(vars(cls).items()):
            if name.endswith(_HANDLERS):
                setattr(cls, name, _reporting(method))


def _reporting(handler: Callable[..., object]) -> Callable[..., object]:
    @wraps(handler)
    def guarded(*arguments: object) -> object:
        try:
            return handler(*arguments)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return False

    return guarded
