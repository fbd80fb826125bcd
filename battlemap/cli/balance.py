"""`battlemap balance`: propose changes that give a side the chance that is wanted."""

from argparse import ArgumentParser, Namespace

from battlemap.cli.forecast import add_trial_arguments, run_in_workers, trial_of, whole_number
from battlemap.cli.output import show
from battlemap.rules.core.sides import find_side
from battlemap.tactics.balance import Search


def arguments(parser: ArgumentParser) -> None:
    add_trial_arguments(parser)
    parser.add_argument("--side", required=True, metavar="SIDE", help="the side whose chance it is")
    parser.add_argument(
        "--to", required=True, type=whole_number(1, 99, "%"), metavar="PERCENT", help="the chance wanted"
    )


def run(options: Namespace) -> int:
    trial = trial_of(options)
    search = Search(trial, find_side(options.side, trial.battle.sides), options.to / 100)
    advice = search.advice(run_in_workers(search, options.file, options.workers))
    lines = [advice.headline, *(f"{each.figure:>13}  {each.change.in_full}" for each in advice.proposals)]
    show(options, advice.report(), "\n".join(lines))
    return 0
