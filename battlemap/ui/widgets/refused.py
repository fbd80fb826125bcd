"""A refusal on its way to the GM, with the means to overrule it."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from battlemap.rules.core.errors import Refusal


class Overrulable(Refusal):
    """`anyway` gives the refused order with force. So is any order given within `overruling`."""

    def __init__(
        self,
        reason: str,
        anyway: Callable[[], object],
        overruling: Callable[[], AbstractContextManager[None]],
    ) -> None:
        super().__init__(reason)
        self.anyway, self.overruling = anyway, overruling


def offer_of(error: Exception) -> Callable[[], object] | None:
    """Return what "Do it anyway" runs after this error, if it can be overruled."""
    return error.anyway if isinstance(error, Overrulable) else None
