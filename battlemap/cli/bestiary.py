"""`battlemap bestiary`."""

from argparse import ArgumentParser, Namespace

from battlemap.cli.output import show
from battlemap.files.library import library, srd_notice


def arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def run(options: Namespace) -> int:
    show(options, list(library("creatures").values()), "bestiary", srd_notice())
    return 0
