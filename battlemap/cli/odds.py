"""`battlemap odds`: show the exact odds of an attack."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from battlemap.cli import FILE_HELP
from battlemap.cli.output import show_tables
from battlemap.files.documents import naming
from battlemap.files.opening import open_copy
from battlemap.rules.core.errors import Refusal


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument("attacker", metavar="ATTACKER")
    parser.add_argument("target", metavar="TARGET")


def run(options: Namespace) -> int:
    controller, _ = open_copy(options.file)
    try:
        with naming(Path(options.file)):
            report = controller.system.odds_report(controller.state, options.attacker, options.target)
    except Refusal as refusal:
        if options.json:
            print(json.dumps({"refused": {"order": 0, "reason": refusal.reason}}))
        print(f"battlemap: refused: {refusal.reason}", file=sys.stderr)
        return 1
    show_tables(options, report, "odds", f"{options.attacker} against {options.target}")
    return 0
