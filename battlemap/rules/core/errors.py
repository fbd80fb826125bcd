"""The two ways in which an order or a file can be turned down, and the failure of a save."""

from collections.abc import Iterator
from contextlib import contextmanager


class BadInput(ValueError):
    """Malformed input. The message is written for the GM and names the place and the cause."""


class Refusal(Exception):
    """A well-formed order that the rules forbid. The GM can overrule it unless it is `final`."""

    def __init__(self, reason: str, *, final: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        self.final = final


def require_at_most(most: int, count: int, what: str, *, holder: str = "a battle") -> None:
    """Raise BadInput if so many of a thing would be past its limit."""
    if count > most:
        raise BadInput(f"{holder} can have at most {most:,} {what}")


class SaveFailed(Exception):
    """The battle could not be written. It is still whole in memory."""


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put `place` in front of the message of any BadInput that is raised inside."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{place}: {error}") from None


@contextmanager
def in_entry(key: str, number: int, name: str = "") -> Iterator[None]:
    """Report a BadInput or Refusal as bad input in one entry of a scenario's list."""
    try:
        yield
    except (BadInput, Refusal) as error:
        place = f'{key} #{number} ("{name}")' if name else f"{key} #{number}"
        raise BadInput(f"{place}: {error}") from None
