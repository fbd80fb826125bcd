"""What the commands print."""

import json
from argparse import Namespace
from typing import Any


def show(options: Namespace, data: Any, writer: str, *more: str) -> None:
    if options.json:
        print(json.dumps(data, indent=2))
    else:
        from battlemap.cli import readable

        getattr(readable, writer)(data, *more)
