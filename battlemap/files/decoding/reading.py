"""One reading of a picture, or of all a scenario's: its limits, its progress and its remarks."""

from collections.abc import Callable
from contextvars import ContextVar
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

from battlemap.rules.core.errors import BadInput

if TYPE_CHECKING:
    from battlemap.files.decoding.decoder import Decoder

T = TypeVar("T")
# For all the slow pictures of one reading together.
MOST_SECONDS: float = 7
MOST_MEGABYTES = 1500
# A picture that takes less is not counted, so that a scenario may have hundreds of simple ones.
QUICK_SECONDS = 0.5
_ADVICE = "Save it as a PNG or JPEG from the program that made it, and use that"


class Cancelled(BadInput):
    """The GM has stopped the reading."""


class TooHeavy(BadInput):
    """A picture has passed the limit of time or of memory."""


class Reading:
    """It runs in one thread. Another may look at its progress, and cancel it."""

    def __init__(self) -> None:
        # The picture that is being read, and its place among them all.
        self.name, self.number, self.count = "", 0, 1
        # What the GM must be told of pictures that were read all the same.
        self.remarks: list[str] = []
        self._cancelled = False
        self._spent = 0.0
        self._began: float | None = None
        self._decoder: Decoder | None = None

    def run(self, work: Callable[["Reading"], T]) -> T:
        """Do the work, and leave no process behind."""
        try:
            result = work(self)
            self._check()
            return result
        finally:
            self._end_process()

    def cancel(self) -> None:
        self._cancelled = True

    def begin(self, name: str) -> None:
        """Go on to the next picture."""
        self.name, self.number = name, self.number + 1
        self._check()

    @property
    def seconds_left(self) -> float:
        began = self._began
        return max(0, MOST_SECONDS - self._spent - (0 if began is None else monotonic() - began))

    @property
    def share_spent(self) -> float:
        return 1 - self.seconds_left / MOST_SECONDS

    def decode(self, work: Callable[[], T], share: float = 1) -> T:
        """Run `work` in another process, within this share of the time that is left."""
        from battlemap.files.decoding.decoder import Decoder

        self._began = began = monotonic()
        free = QUICK_SECONDS
        try:
            self._decoder = self._decoder or Decoder()
            return self._decoder.run(work, self.seconds_left * share, MOST_MEGABYTES * 10**6, self._check)
        except (OSError, MemoryError) as error:
            free = 0
            self._end_process()
            raise self._refusal(error) from None
        finally:
            self._began, taken = None, monotonic() - began
            self._spent += taken if taken > free else 0

    def _refusal(self, error: Exception) -> BadInput:
        if isinstance(error, TimeoutError):
            shared = ", for all of a scenario's slow pictures" if self.number > 1 else ""
            return TooHeavy(f"is too slow to draw: the limit is {MOST_SECONDS:g} seconds{shared}. {_ADVICE}")
        if isinstance(error, MemoryError):
            return TooHeavy(f"needs too much memory to draw: the limit is {MOST_MEGABYTES:,} MB. {_ADVICE}")
        if isinstance(error, ChildProcessError):
            return BadInput(f"is damaged or nested too deep, and crashed its decoder. {_ADVICE}")
        return BadInput(f"cannot be drawn, as its decoder could not be started ({error})")

    def _check(self) -> None:
        if self._cancelled:
            raise Cancelled("reading was cancelled")

    def _end_process(self) -> None:
        if self._decoder:
            self._decoder.close()
            self._decoder = None


def _unwatched(work: Callable[[Reading], T]) -> T:
    import logging

    result = (reading := Reading()).run(work)
    for remark in reading.remarks:
        # Unless a program has set up logging, this goes to standard error.
        logging.getLogger("battlemap").warning("%s", remark)
    return result


# What runs a reading and waits for it. The window puts in one that shows progress and Cancel.
watcher = ContextVar[Callable[[Callable[[Reading], Any]], Any]]("watcher", default=_unwatched)


def watched(work: Callable[[Reading], T]) -> T:
    """Do some reading of pictures, under whatever is watching."""
    result: T = watcher.get()(work)
    return result
