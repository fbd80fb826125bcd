"""Standard output and error, which may be a closed pipe or a full disk."""

import errno
import os
import sys
from contextlib import suppress
from typing import Any, TextIO


class DeferredErrorStream:
    """A stream that keeps its first error and does not raise it, so that the command can finish."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.failure: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @property
    def reader_has_gone(self) -> bool:
        """Whether the error was a closed pipe, which Windows reports as an invalid argument."""
        closed = errno.EINVAL if sys.platform == "win32" else errno.EPIPE
        return self.failure is not None and self.failure.errno in (errno.EPIPE, closed)

    def write(self, text: str) -> int:
        self._attempt("write", text)
        return len(text)

    def flush(self) -> None:
        self._attempt("flush")

    def _attempt(self, method: str, *arguments: str) -> None:
        try:
            getattr(self._stream, method)(*arguments)
        except OSError as error:
            self.failure = self.failure or error
            # Or Python would try what is left once more as it exits, and fail aloud.
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
