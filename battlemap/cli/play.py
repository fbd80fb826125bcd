"""`battlemap play`."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from battlemap.cli import FILE_HELP
from battlemap.cli.output import battle_report, show
from battlemap.controller.script import Script, ScriptPlayer
from battlemap.controller.store import SaveFailed
from battlemap.files.documents import naming
from battlemap.files.opening import open_copy, read_script
from battlemap.rules.core.errors import BadInput


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument("--script", metavar="S", help="a .json or .toml file of orders, dice and choices")
    parser.add_argument("--seed", type=int, metavar="N", help="seed the app's dice")
    parser.add_argument("--save", metavar="OUT.battle", help="save the result; FILE itself is never changed")


def run(options: Namespace) -> int:
    if options.save and Path(options.save).suffix.lower() != ".battle":
        raise BadInput(f"{options.save}: a saved battle's name ends in .battle")
    controller, file = open_copy(options.file, options.seed)
    with closing(file):
        player = ScriptPlayer(controller, read_script(Path(options.script)) if options.script else Script())
        with naming(Path(options.script or options.file)):
            refused = player.play()
        with naming(Path(options.file)):
            report = battle_report(controller, refused, player.dice_left)
        if options.save:
            try:
                controller.save()
                file.save_as(Path(options.save))
            except SaveFailed as failure:
                raise BadInput(str(failure)) from None
    show(options, report, "battle")
    return 1 if refused else 0
