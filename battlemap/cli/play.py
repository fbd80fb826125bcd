"""`battlemap play`: play a battle by a script or the autopilot."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from battlemap.cli import FILE_HELP
from battlemap.cli.forecast import add_autopilot_arguments
from battlemap.cli.output import remark, show_tables
from battlemap.controller.report import battle_report
from battlemap.controller.script import Script, ScriptPlayer
from battlemap.files.documents import naming
from battlemap.files.opening import battle_path, open_copy, read_script
from battlemap.tactics.driver import play_on


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument("--script", metavar="S", help="a .json or .toml file of orders, dice and choices")
    parser.add_argument("--seed", type=int, metavar="N", help="seed the app's dice")
    parser.add_argument("--save", metavar="OUT.battle", help="save the result, backing up any file there")
    parser.add_argument("--auto", action="store_true", help="then let the autopilot play to the end")
    add_autopilot_arguments(parser)


def run(options: Namespace) -> int:
    out = battle_path(options.save) if options.save else None
    controller, file = open_copy(options.file, options.seed)
    script = read_script(Path(options.script)) if options.script else Script()
    player = ScriptPlayer(controller, script, unattended=options.auto)
    with naming(Path(options.script or options.file)):
        refused = player.play()
    with naming(Path(options.file)):
        auto = options.auto and not refused
        reasons = play_on(controller, options.rounds, options.event_chance / 100) if auto else []
        report = battle_report(controller, refused, player.dice_left)
    if auto:
        report["autopilot"] = reasons
    if out:
        controller.save()
        remark(*file.save_copy(out).remarks())
    show_tables(options, report, "battle")
    if reasons and not options.json:
        print(f"The autopilot stopped: {reasons[-1]}")
    return 1 if refused else 0
