"""The process in which a risky picture is decoded. It answers pickled calls until its input ends."""

import faulthandler
import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from typing import BinaryIO

from battlemap.rules.core.errors import BadInput

# A thread's stack can be sized on every system. The main one is too small on Windows for nested groups.
_STACK_BYTES = 32 * 2**20


def serve() -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # By number, since a packaged app on Windows has no `sys.stdin`.
    with os.fdopen(0, "rb") as calls, os.fdopen(os.dup(1), "wb") as answers:
        # Whatever a library prints must not get among the answers.
        os.dup2(2, 1)
        threading.stack_size(_STACK_BYTES)
        thread = threading.Thread(target=_answer, args=(calls, answers))
        thread.start()
        thread.join()
    return 0


def _answer(calls: BinaryIO, answers: BinaryIO) -> None:
    def send(message: object) -> None:
        pickle.dump(message, answers)
        answers.flush()

    with suppress(EOFError, BrokenPipeError):
        send(os.getpid())
        while True:
            seconds, most_bytes, work = pickle.load(calls)
            # The app enforces both limits. These hold even if it is killed, and need no Python lock.
            faulthandler.dump_traceback_later(seconds + 1, exit=True, file=2)
            _cap_memory(2 * most_bytes)
            try:
                answer = work()
            except (BadInput, MemoryError) as error:
                answer = error
            faulthandler.cancel_dump_traceback_later()
            send(answer)


def _cap_memory(most_bytes: int) -> None:
    # macOS refuses such a limit, and Windows has none.
    if sys.platform == "linux":
        import resource

        # It fails if the user has set a lower one.
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
