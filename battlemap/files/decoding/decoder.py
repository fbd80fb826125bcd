"""Starting the process that decodes, and holding it to limits of time and memory."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from tempfile import TemporaryFile
from time import monotonic
from typing import IO, Any, TypeVar, cast

import psutil

from battlemap.files.decoding import WORKER_FLAG

T = TypeVar("T")


class Decoder:
    """A process that runs one call after another. After any exception, it is fit only to be closed."""

    def __init__(self) -> None:
        # Not `multiprocessing`, which would run a user's script again unless that has a `__main__` guard.
        program = [] if getattr(sys, "frozen", False) else ["-P", "-m", "battlemap"]
        self._errors = TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            [sys.executable, *program, WORKER_FLAG],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._calls, self._answers = (
            cast(IO[bytes], self._process.stdin),
            cast(IO[bytes], self._process.stdout),
        )
        self._worker: psutil.Process | None = None
        # Windows cannot wait on a pipe with a time limit, so a thread does the waiting.
        self._courier = ThreadPoolExecutor(1)

    def run(self, work: Callable[[], T], seconds: float, most_bytes: int, check: Callable[[], object]) -> T:
        """Return what `work` returns there, calling `check` meanwhile.

        Raise its BadInput, a TimeoutError, a MemoryError or, if the process dies, a ChildProcessError.
        """
        deadline = monotonic() + seconds
        exchange = self._courier.submit(self._exchange, (seconds, most_bytes, work))
        while not wait([exchange], 0.01).done:
            check()
            if monotonic() > deadline:
                raise TimeoutError
            if self._memory() > most_bytes:
                raise MemoryError
        if exchange.exception():
            self._errors.seek(0)
            # Rust's last words when it is refused memory.
            starved = b"memory allocation of" in self._errors.read(100_000)
            raise MemoryError if starved else ChildProcessError
        if isinstance(answer := exchange.result(), Exception):
            raise answer
        return cast(T, answer)

    def _exchange(self, call: object) -> Any:
        if not self._worker:
            # It says who it is, since in a Windows virtual environment we have started only its launcher.
            self._worker = psutil.Process(pickle.load(self._answers))
        pickle.dump(call, self._calls)
        self._calls.flush()
        return pickle.load(self._answers)

    def _memory(self) -> int:
        with suppress(psutil.Error):
            if self._worker:
                return self._worker.memory_info().rss
        return 0

    def close(self) -> None:
        # A launcher takes its child with it.
        self._process.kill()
        self._process.wait()
        self._courier.shutdown()
        for stream in (self._calls, self._answers, self._errors):
            with suppress(OSError):
                stream.close()
