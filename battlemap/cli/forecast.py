"""`battlemap forecast`: let the autopilot play a battle many times."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any

from battlemap.cli import FILE_HELP
from battlemap.cli.output import show
from battlemap.files.opening import open_copy
from battlemap.rules.core.errors import BadInput
from battlemap.tactics.forecast import Forecast, set_up_of
from battlemap.tactics.pilot import ROUND_LIMIT
from battlemap.tactics.workers import MOST_RUNS, MOST_WORKERS, USUAL_RUNS, Job, Trial, WorkerFailed, Workers

_BAR = 40


def whole_number(low: int, high: int, unit: str = "") -> Callable[[str], int]:
    """Return an argument type for a whole number from `low` to `high`, which `unit` may follow."""

    def read(text: str) -> int:
        digits = text.strip().removesuffix(unit)
        if not digits.isdecimal() or len(digits) > 9 or not low <= int(digits) <= high:
            raise ArgumentTypeError(f'should be a whole number from {low} to {high}{unit}, not "{text[:20]}"')
        return int(digits)

    return read


def add_autopilot_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--rounds",
        type=whole_number(1, 1000),
        default=ROUND_LIMIT,
        metavar="N",
        help=f"call the battle undecided after N more rounds (default {ROUND_LIMIT})",
    )
    parser.add_argument(
        "--event-chance",
        type=whole_number(0, 100, "%"),
        default=50,
        metavar="PERCENT",
        help="in a location battle, the party's chance of winning each event (default 50)",
    )


def add_trial_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument(
        "--seed", type=int, default=1, metavar="N", help="seed the play-outs' dice (default 1)"
    )
    parser.add_argument(
        "--from-set-up", action="store_true", help="play a saved battle from before its start"
    )
    parser.add_argument(
        "--workers", type=whole_number(1, MOST_WORKERS), metavar="N", help="processes (default: one a core)"
    )
    add_autopilot_arguments(parser)


def arguments(parser: ArgumentParser) -> None:
    add_trial_arguments(parser)
    runs = f"how many play-outs (default {USUAL_RUNS})"
    parser.add_argument("--runs", type=whole_number(1, MOST_RUNS), default=USUAL_RUNS, metavar="N", help=runs)


def trial_of(options: Namespace, runs: int = USUAL_RUNS) -> Trial:
    controller, _ = open_copy(options.file)
    battle = set_up_of(controller) if options.from_set_up else controller.state
    return Trial(
        controller.system.mode, battle, runs, options.seed, options.rounds, options.event_chance / 100
    )


def run(options: Namespace) -> int:
    trial = trial_of(options, options.runs)
    forecast = Forecast(trial, run_in_workers(trial, options.file, options.workers))
    show(options, forecast.report(), _readable(forecast))
    return 0


def run_in_workers(job: Job, file: str, count: int | None = None) -> list[Any]:
    """Run the job's play-outs in worker processes, showing progress, and return their endings."""
    try:
        with closing(Workers(job, count)) as workers:
            while not workers.done:
                workers.collect(patience=1)
                if sys.stderr.isatty():
                    line = f"{len(workers.endings)} of {job.runs} play-outs"
                    print(" " * len(line) if workers.done else line, end="\r", file=sys.stderr, flush=True)
    except WorkerFailed as failure:
        raise BadInput(f"{file}: {failure}") from None
    return list(workers.endings.values())


def _readable(forecast: Forecast) -> str:
    runs, words = forecast.runs, forecast.words
    chances = [(army.name, army.figure) for army in forecast.armies]
    chances.append((words.undecided_label, f"{forecast.undecided / runs:.0%}"))
    most = max(forecast.lengths.values(), default=1)
    lengths = [
        (f"{n}", f"{count / runs:.0%}", "#" * (_BAR * count // most)) for n, count in forecast.lengths.items()
    ]
    units = [
        (
            unit.id,
            unit.side,
            forecast.losses_of(unit),
            f"{unit.breaks:.0%}",
            f"{unit.breaks_first:.0%}",
        )
        for unit in forecast.units
    ]
    tables = (
        _columns(("Side", words.wins_heading), chances),
        _columns((f"Ends in {forecast.period}", "Chance", ""), lengths),
        _columns(("Unit", "Side", words.losses_heading, "Breaks", "Breaks first"), units),
    )
    ending = f"From {runs} play-outs, seed {forecast.trial.seed}. {forecast.assumptions}"
    return "\n\n".join((" ".join((forecast.headline, *forecast.remarks)), *filter(None, tables), ending))


def _columns(headings: tuple[str, ...], rows: Sequence[Sequence[str]]) -> str:
    """Lay out a table as plain text. With no rows it is blank."""
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in (headings, *rows))
    return "\n".join(lines) if rows else ""
