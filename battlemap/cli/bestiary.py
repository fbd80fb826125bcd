"""`battlemap bestiary`: list the creatures, or read more from a file."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from battlemap.cli.output import remark, show_tables
from battlemap.files.bestiary import Bestiary, keep_found, remarks, replaced, some_of
from battlemap.files.creatures import Reading, read_creatures
from battlemap.files.library import srd_notice
from battlemap.files.safe import where_kept
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import counted


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", type=Path, help="a file of creatures")
    parser.add_argument("--add", action="store_true", help="add FILE's creatures to your own library")


def run(options: Namespace) -> int:
    if not options.file:
        if options.add:
            raise BadInput("--add needs a FILE. See battlemap bestiary --help")
        show_tables(options, [each.creature for each in Bestiary().entries], "bestiary", srd_notice())
        return 0
    reading = read_creatures(options.file)
    said = "\n".join(_summary(reading, options.add))
    if options.add and (kept := keep_found(reading.found)):
        remark(where_kept(kept, "your library"))
    show_tables(options, reading.creatures, "bestiary", said)
    if options.json:
        print(said, file=sys.stderr)
    return 0


def _summary(reading: Reading, adding: bool) -> Iterator[str]:
    """Yield sentences that say what was read, what it replaces, and whether it was added."""
    yield f"Read as {reading.format}: {counted(len(reading.found), 'creature')}."
    yield from remarks(reading)
    replacing = [old for old in replaced(reading.creatures) if old]
    for whose in ("your own", "the SRD's"):
        if names := [old.creature["name"] for old in replacing if old.whose == whose]:
            yield f"{'Replaces' if adding else 'Would replace'} {whose}: {some_of(names)}."
    yield "Added to your library." if adding else "Nothing was added. --add puts them in your library."
