"""A forecast's play-outs, shared among worker processes."""

import gc
import multiprocessing
import os
import pickle
import signal
from collections.abc import Iterator, Mapping
from contextlib import suppress
from ctypes import c_char
from dataclasses import dataclass
from multiprocessing.connection import wait
from typing import Any, Generic, Protocol, TypeVar

from battlemap.controller.systems import rule_system
from battlemap.tactics.pilot import ROUND_LIMIT, pilot_for
from battlemap.tactics.playout import Ending, PlayOut

USUAL_RUNS, MOST_RUNS = 200, 100_000
# Windows can wait on no more than about this many pipes at once.
MOST_WORKERS = 60
# So many tasks fit in a pipe, so that handing them out never blocks.
_MOST_WAITING = 128


J = TypeVar("J", bound="Job")


class Job(Protocol):
    """Work for `Workers`. It sets `runs` tasks, and each gives a numbered result."""

    @property
    def runs(self) -> int: ...

    def tasks(self, results: Mapping[int, Any], /) -> Iterator[Any]:
        """Yield each task in turn, or None while the next hangs on `results` that have not yet come in."""

    def endings(self, tasks: Iterator[Any], /) -> Iterator[tuple[int, Any]]: ...


class WorkerFailed(Exception):
    """A worker could not start or finish. The message is written for the GM."""


@dataclass(frozen=True)
class Trial:
    """A forecast to be played: the battle, and every setting that bears on the answer."""

    mode: str
    battle: Any
    runs: int = USUAL_RUNS
    seed: int = 1
    rounds: int = ROUND_LIMIT
    event_chance: float = 0.5

    def tasks(self, _: Mapping[int, Ending], /) -> Iterator[int]:
        return iter(range(self.runs))

    def endings(self, runs: Iterator[int]) -> Iterator[tuple[int, Ending]]:
        """Play those runs. Each has a seed of its own, so it does not matter who plays it, or when."""
        system, pilot = rule_system(self.mode), pilot_for(self.mode, event_chance=self.event_chance)
        for run in runs:
            pilot.seed = (self.seed + 1 << 64) + run
            yield run, self.ending_of(PlayOut(system, pilot, self.battle, pilot.seed))

    def ending_of(self, play: PlayOut) -> Ending:
        return play.finish(self.rounds)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers(Generic[J]):
    """Processes that play a trial as soon as they are made. Call `collect` until `done`, then `close`."""

    def __init__(self, trial: J, count: int | None = None) -> None:
        self.trial = trial
        self.endings: dict[int, Any] = {}
        self.processes: dict[Any, Any] = {}
        # Forking would copy Qt's threads, and Windows cannot do it.
        context, data = multiprocessing.get_context("spawn"), pickle.dumps(trial)
        self._tasks, self._given = trial.tasks(self.endings), 0
        self._pipes: tuple[Any, ...] = ()
        try:
            # In shared memory: sent down a pipe, a big battle would hold the window until each had read it.
            self._trial, self._lock = context.RawArray(c_char, len(data)), context.Lock()
            self._trial.raw = data
            # The workers hold only its reading end, so they stop when this process does.
            inbox, self._outbox = self._pipes = context.Pipe(duplex=False)
            for _ in range(min(count or cores(), trial.runs, MOST_WORKERS)):
                ours, theirs = context.Pipe(duplex=False)
                with theirs:
                    arguments = self._trial, inbox, self._lock, theirs
                    worker = context.Process(target=_work, args=arguments, daemon=True)
                    worker.start()
                self.processes[ours] = worker
            self._hand_out()
        except OSError as error:
            self.close()
            raise WorkerFailed(f"The forecast's workers could not be started ({error})") from None

    @property
    def done(self) -> bool:
        return len(self.endings) == self.trial.runs

    def collect(self, patience: float = 0) -> None:
        """Take in what has been played, waiting so many seconds for the first of it."""
        # On Windows the pipe of a worker that dies as it starts stays open, so the process is watched too.
        ends = {pipe: worker.sentinel for pipe, worker in self.processes.items()}
        ready = wait([*ends, *ends.values()], patience) if ends else []
        for pipe, end in ends.items():
            if pipe in ready or end in ready:
                self._drain(pipe, ended=end in ready)
        self._hand_out()

    def _hand_out(self) -> None:
        """Send the workers as many tasks as are ready."""
        while self.processes and self._given - len(self.endings) < _MOST_WAITING:
            if (task := next(self._tasks, None)) is None:
                return
            self._outbox.send(task)
            self._given += 1

    def _drain(self, pipe: Any, *, ended: bool) -> None:
        """Take in all that one worker has sent, and raise if it has failed."""
        try:
            while pipe.poll():
                message = pipe.recv()
                if isinstance(message, str):
                    raise WorkerFailed(f"A play-out went wrong ({message})")
                self.endings[message[0]] = message[1]
            if ended:
                raise EOFError
        except (EOFError, OSError):
            status = self._dismiss(pipe)
            raise WorkerFailed(f"A worker process died (exit status {status})") from None

    def _dismiss(self, pipe: Any) -> int:
        """End a worker, and return its exit status."""
        worker = self.processes.pop(pipe)
        worker.kill()
        worker.join()
        pipe.close()
        status: int = worker.exitcode
        worker.close()
        return status

    def close(self) -> None:
        for pipe in list(self.processes):
            self._dismiss(pipe)
        for end in self._pipes:
            end.close()


def _work(shared: Any, inbox: Any, lock: Any, pipe: Any) -> None:
    """Run in a worker process. Send each result or, on a fault, its description."""

    def claim() -> Any:
        with lock:
            return inbox.recv()

    # Ctrl+C is for the parent, which then ends its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Play-outs make few cycles, so the collector need not keep looking for them.
    gc.set_threshold(50_000)
    try:
        trial: Job = pickle.loads(shared.raw)
        for result in trial.endings(iter(claim, None)):
            pipe.send(result)
    except Exception as error:
        # The fault may be that the parent has gone.
        with suppress(OSError):
            pipe.send(f"{type(error).__name__}: {error}")
