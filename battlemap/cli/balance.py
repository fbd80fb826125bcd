"""`battlemap balance`."""

import json
from argparse import ArgumentParser, Namespace

from battlemap.cli.forecast import between, trial_arguments, trial_of, work_out
from battlemap.rules.core.sides import find_side
from battlemap.tactics.balance import Search


def arguments(parser: ArgumentParser) -> None:
    trial_arguments(parser)
    parser.add_argument("--side", required=True, metavar="SIDE", help="the side whose chance it is")
    parser.add_argument(
        "--to", required=True, type=between(1, 99, "%"), metavar="PERCENT", help="the chance wanted"
    )


def run(options: Namespace) -> int:
    trial = trial_of(options)
    search = Search(trial, find_side(options.side, trial.battle.sides), options.to / 100)
    advice = search.advice(work_out(search, options))
    lines = [advice.headline, *(f"{each.figure:>10}  {each.change.words}" for each in advice.proposals)]
    print(json.dumps(advice.report(), indent=2) if options.json else "\n".join(lines))
    return 0
