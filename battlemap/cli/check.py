"""`battlemap check`."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from battlemap.cli import FILE_HELP
from battlemap.cli.output import show
from battlemap.controller.report import battle_report
from battlemap.controller.store import lines_of
from battlemap.files.documents import naming
from battlemap.files.opening import open_copy
from battlemap.rules.core.errors import BadInput


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)


def run(options: Namespace) -> int:
    controller, file = open_copy(options.file)
    with closing(file), naming(Path(options.file)):
        if file.damage:
            raise BadInput(file.damage)
        for step in file.parents:
            lines_of(file, step)
        report = battle_report(controller, None, {})
    show(options, report, "battle")
    return 0
