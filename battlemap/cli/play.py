"""`battlemap play`: play a battle by a script or the autopilot."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from battlemap.cli import FILE_HELP
from battlemap.cli.forecast import add_autopilot_arguments
from battlemap.cli.output import show_tables
from battlemap.controller.report import battle_report
from battlemap.controller.script import Script, ScriptPlayer
from battlemap.controller.store import SaveFailed
from battlemap.files.documents import naming
from battlemap.files.opening import battle_path, open_copy, read_script
from battlemap.rules.core.errors import BadInput
from battlemap.tactics.driver import Driver
from battlemap.tactics.pilot import EVERYTHING, pilot_for


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument("--script", metavar="S", help="a .json or .toml file of orders, dice and choices")
    parser.add_argument("--seed", type=int, metavar="N", help="seed the app's dice")
    parser.add_argument("--save", metavar="OUT.battle", help="save the result; FILE itself is never changed")
    parser.add_argument("--auto", action="store_true", help="then let the autopilot play to the end")
    add_autopilot_arguments(parser)


def run(options: Namespace) -> int:
    out = battle_path(options.save) if options.save else None
    controller, file = open_copy(options.file, options.seed)
    player = ScriptPlayer(
        controller,
        read_script(Path(options.script)) if options.script else Script(),
        unattended=options.auto,
    )
    with naming(Path(options.script or options.file)):
        refused = player.play()
    with naming(Path(options.file)):
        reasons = _play_on(player, options) if options.auto and not refused else None
        report = battle_report(controller, refused, player.dice_left)
    if reasons is not None:
        report["autopilot"] = reasons
    if out:
        try:
            controller.save()
            file.save_copy(out)
        except SaveFailed as failure:
            raise BadInput(str(failure)) from None
    show_tables(options, report, "battle")
    if reasons and not options.json:
        print(f"The autopilot stopped: {reasons[-1]}")
    return 1 if refused else 0


def _play_on(player: ScriptPlayer, options: Namespace) -> list[str]:
    """Let the autopilot finish the battle. Return its reasons, of which the last is why it stopped."""
    controller = player.controller
    pilot = pilot_for(controller.system.mode, controller.dice.seed, options.event_chance / 100)
    driver = Driver(controller, pilot, EVERYTHING, options.rounds, controller.roll)
    return [step.why for step in driver.play() if step.why]
