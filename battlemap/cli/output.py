"""What the commands print."""

import json
import sys
from argparse import Namespace
from typing import Any


def show(options: Namespace, data: Any, text: str) -> None:
    """Print `data` as JSON if --json was given, and otherwise `text`."""
    print(json.dumps(data, indent=2) if options.json else text)


def remark(*sentences: str) -> None:
    """Tell the user something on the standard error, which leaves the output as it is."""
    for sentence in sentences:
        print(f"battlemap: {sentence}", file=sys.stderr)


def show_tables(options: Namespace, data: Any, writer: str, *more: str) -> None:
    """Print `data` as JSON, or with the function of `readable` that `writer` names."""
    if options.json:
        print(json.dumps(data, indent=2))
    else:
        # It loads rich, which JSON does not need.
        from battlemap.cli import readable

        getattr(readable, writer)(data, *more)
