"""The `battlemap` command. Each branch imports only what it needs, so the window starts quickly."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from battlemap import __version__
from battlemap.rules.core.errors import BadInput

COMMANDS = ("check", "play", "odds", "bestiary", "export")
_FILE = "a scenario (.toml or .json), a saved .battle, or an example's name"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message}. See {self.prog} --help")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="battlemap",
        usage="battlemap [FILE]\n       battlemap COMMAND ...",
        description=f"Run mass battles at the table. With no command, open the window; FILE is {_FILE}.",
        epilog="Exit status: 0 done, 1 the rules refused an order, 2 bad input.",
    )
    parser.add_argument("--version", action="version", version=f"Battlemap {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND", prog="battlemap")

    def command(name: str, summary: str, *, file: bool = True) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        if file:
            added.add_argument("file", metavar="FILE", help=_FILE)
        added.add_argument("--json", action="store_true", help="print JSON")
        return added

    command("check", "validate a battle, and show its units before any roll")
    play = command("play", "start a battle or go on with one, and give a script's orders")
    play.add_argument("--script", metavar="S", help="a .json or .toml file of orders, dice and choices")
    play.add_argument("--seed", type=int, metavar="N", help="seed the app's dice")
    play.add_argument("--save", metavar="OUT.battle", help="save the result; FILE itself is never changed")
    odds = command("odds", "show the exact odds of an attack, whoever's turn it is")
    odds.add_argument("attacker", metavar="ATTACKER")
    odds.add_argument("target", metavar="TARGET")
    command("bestiary", "list the built-in creatures", file=False)
    export = command("export", "draw the map as a picture")
    export.add_argument("out", metavar="OUT.png")
    export.add_argument("--width", type=int, default=2000, metavar="PX", help="in pixels (default: 2000)")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the console cannot show must not stop the report.
        sys.stdout.reconfigure(errors="replace")
    try:
        if not words or (len(words) == 1 and words[0] not in COMMANDS and not words[0].startswith("-")):
            from battlemap.ui.app import run

            return run(words[0] if words else None)
        options = _parser().parse_args(words)
        from battlemap.cli import commands

        status: int = getattr(commands, options.command)(options)
        sys.stdout.flush()
        return status
    except BadInput as error:
        print(f"battlemap: {''.join(c if c.isprintable() else ' ' for c in str(error))}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # Whatever was reading, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
