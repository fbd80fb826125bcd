"""`battlemap export`."""

import json
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from battlemap.cli import FILE_HELP
from battlemap.files.documents import naming
from battlemap.files.opening import locate, open_copy


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument("out", metavar="OUT.png")
    parser.add_argument("--width", type=int, default=2000, metavar="PX", help="in pixels (default: 2000)")


def run(options: Namespace) -> int:
    from battlemap.drawing.startup import without_display

    controller, file = open_copy(locate(options.file))
    with closing(file), without_display(), naming(Path(options.out)):
        from battlemap.export.picture import save_picture

        width, height = save_picture(controller, Path(options.out), options.width)
    print(
        json.dumps({"file": options.out, "width": width, "height": height})
        if options.json
        else f"Wrote {options.out} ({width}×{height})"
    )
    return 0
