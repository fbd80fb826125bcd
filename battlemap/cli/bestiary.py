"""`battlemap bestiary`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from battlemap.cli.output import show
from battlemap.files.bestiary import Bestiary, counted, replaced
from battlemap.files.creatures import Reading, read_creatures
from battlemap.files.library import keep, srd_notice
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import listing


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", type=Path, help="creatures as JSON, CSV or .xlsx")
    parser.add_argument("--add", action="store_true", help="add FILE's creatures to your own library")


def run(options: Namespace) -> int:
    if not options.file:
        if options.add:
            raise BadInput("--add needs a FILE. See battlemap bestiary --help")
        show(options, [each.creature for each in Bestiary().entries], "bestiary", srd_notice())
        return 0
    reading = read_creatures(options.file)
    remarks = "\n".join(_remarks(reading, options.add))
    if options.add:
        keep("creatures", reading.creatures)
    show(options, reading.creatures, "bestiary", remarks)
    if options.json:
        print(remarks, file=sys.stderr)
    return 0


def _remarks(reading: Reading, adding: bool) -> Iterator[str]:
    yield f"Read as {reading.format}: {counted(len(reading.found), 'creature')}."
    yield from reading.notes
    for assumption, names in reading.assumptions().items():
        yield f"Assumed for {'all' if len(names) == len(reading.found) > 1 else _some(names)}: {assumption}."
    yield from (f"Left out. {bad}." for bad in reading.bad)
    replacing = [old for old in replaced(reading.creatures) if old]
    for whose in ("your own", "the SRD's"):
        if names := [old.creature["name"] for old in replacing if old.whose == whose]:
            yield f"{'Replaces' if adding else 'Would replace'} {whose}: {_some(names)}."
    yield "Added to your library." if adding else "Nothing was added. --add puts them in your library."


def _some(names: list[str]) -> str:
    return listing(names if len(names) <= 8 else [*names[:6], f"{len(names) - 6:,} more"])
