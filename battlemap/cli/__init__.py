"""The `battlemap` command. Each branch imports only what it needs, so the window starts quickly."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from typing import NoReturn, TextIO, cast

from battlemap.cli.streams import DeferredErrorStream
from battlemap.files.decoding import WORKER_FLAG
from battlemap.rules.core.errors import BadInput, Refusal, SaveFailed
from battlemap.version import __version__

# Each is a module of this package, with `arguments(parser)` and `run(options)`.
COMMANDS = {
    "new": "generate a field, and draw up two armies on it",
    "check": "validate a battle, and show its units before any roll",
    "play": "start a battle or go on with one, by a script or the autopilot",
    "odds": "show the exact odds of an attack, whoever's turn it is",
    "forecast": "let the autopilot play a battle many times, and show who wins",
    "balance": "propose changes that give a side the chance that you want",
    "bestiary": "list the creatures, or read more from a file",
    "export": "write a picture, a report, cards or the losses",
}
FILE_HELP = "a scenario (.toml or .json), a saved .battle, or an example's name"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message}. See {self.prog} --help")


def _parser(wanted: str) -> argparse.ArgumentParser:
    """Build the parser, importing only the command that is `wanted`."""
    parser = _Parser(
        prog="battlemap",
        usage="battlemap [FILE]\n       battlemap COMMAND ...",
        description=f"Run mass battles at the table. With no command, open the window; FILE is {FILE_HELP}.",
        epilog="Exit status: 0 done, 1 the rules refused an order, 2 bad input.",
    )
    parser.add_argument("--version", action="version", version=f"Battlemap {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND", prog="battlemap")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        if name == wanted:
            module = import_module(f"battlemap.cli.{name}")
            module.arguments(command)
            command.add_argument("--json", action="store_true", help="print JSON")
            command.set_defaults(run=module.run)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    if getattr(sys, "frozen", False):
        # In a packaged app, the forecast's workers are this same program.
        from multiprocessing import freeze_support

        freeze_support()
    words = list(sys.argv[1:] if arguments is None else arguments)
    if words == [WORKER_FLAG]:
        from battlemap.files.decoding.worker import serve

        return serve()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe its old code page, which has no minus sign.
            piped = not stream.isatty() and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if piped else None, errors="replace")
    # A packaged app on Windows has neither stream.
    out, errors = (DeferredErrorStream(stream or io.StringIO()) for stream in (sys.stdout, sys.stderr))
    with redirect_stdout(cast(TextIO, out)), redirect_stderr(cast(TextIO, errors)):
        try:
            status = _run(words)
        except SystemExit as stop:
            # After --help or --version.
            out.flush()
            if not out.failure:
                raise
            status = int(stop.code or 0)
        out.flush()
        # A reader that has closed the pipe, such as `head`, has all that it wants.
        if out.failure and not out.reader_has_gone:
            print(f"battlemap: the output cannot be written ({out.failure.strerror})", file=sys.stderr)
            status = 2
        errors.flush()
    return status


def _run(words: list[str]) -> int:
    """Run the command that the words name, or else open the window."""
    try:
        if not words or (len(words) == 1 and words[0] not in COMMANDS and not words[0].startswith("-")):
            from battlemap.ui.shell.app import run

            return run(words[0] if words else None)
        options = _parser(words[0]).parse_args(words)
        status: int = options.run(options)
        return status
    except (BadInput, Refusal, SaveFailed) as error:
        print(f"battlemap: {''.join(c if c.isprintable() else ' ' for c in str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
