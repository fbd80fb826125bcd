"""`battlemap check`: validate a scenario or a saved battle, and show it."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from battlemap.cli import FILE_HELP
from battlemap.cli.output import show_tables
from battlemap.controller.report import battle_report
from battlemap.controller.store import lines_of
from battlemap.files.documents import naming
from battlemap.files.opening import open_copy
from battlemap.rules.core.errors import BadInput


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)


def run(options: Namespace) -> int:
    controller, file = open_copy(options.file)
    with naming(Path(options.file)):
        if file.damage:
            raise BadInput(file.damage)
        for step in file.parents:
            lines_of(file, step)
        report = battle_report(controller, None, {})
    show_tables(options, report, "battle")
    return 0
