"""`battlemap export`: write a picture, a report, cards or the losses."""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from battlemap.cli import FILE_HELP
from battlemap.cli.output import remark
from battlemap.controller.chronicle import Chronicle
from battlemap.controller.controller import Controller
from battlemap.drawing.startup import without_display
from battlemap.export.writing import write_export
from battlemap.files.documents import naming
from battlemap.files.opening import locate, open_copy
from battlemap.files.safe import where_kept
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.sides import find_side


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help=FILE_HELP)
    add(
        "out",
        metavar="OUT",
        help="a picture (.png, .svg, .pdf), a report (.html, .md), a moving picture (.gif, .webp)"
        " or the losses (.csv)",
    )
    add("--cards", action="store_true", help="write cards to print, as a .pdf")
    add("--view", choices=("gm", "players"), default="gm", type=str.lower, help="whose version (default: gm)")
    add("--width", type=int, metavar="PX", help="of a picture (default: 2000, or 1200 in a report)")
    when = parser.add_mutually_exclusive_group().add_argument
    when("--step", type=int, metavar="N", help="as things stood after this step; 0 is the set-up")
    when("--round", type=int, metavar="N", help="as things stood when this round or turn began")
    add("--side", action="append", metavar="SIDE", help="a side of the players', in place of those marked")
    add("--no-enemy-figures", action="store_true", help="keep the enemy's figures from the players")


def _chronicle(controller: Controller, options: Namespace) -> Chronicle:
    """Return the battle's history for the audience, and up to the moment, that the options name."""
    if options.side:
        sides = tuple(find_side(side, controller.state.sides) for side in options.side)
        controller.set_audience(replace(controller.audience, sides=sides))
    if options.no_enemy_figures:
        controller.set_audience(replace(controller.audience, enemy_figures=False))
    chronicle = controller.chronicle(players=options.view == "players")
    step = options.step if options.round is None else chronicle.start_of(options.round)
    return chronicle if step is None else chronicle.until(step)


def _warn_of_missing_glyphs(battle: Any) -> None:
    named = (battle, *battle.sides.values(), *getattr(battle, "everyone", battle.units).values())
    # A page or a table is drawn by whatever opens it, with that computer's fonts.
    if "PySide6.QtWidgets" not in sys.modules or (text := "".join(each.name for each in named)).isascii():
        return
    from battlemap.drawing.ink import undrawable

    with without_display():
        missing = undrawable(text)[:12]
    if missing:
        advice = "Install a font that has them, such as Noto Sans CJK, and export again"
        print(f"battlemap: no font here has {missing}, so pictures show boxes. {advice}", file=sys.stderr)


def run(options: Namespace) -> int:
    if options.view == "gm" and (options.side or options.no_enemy_figures):
        raise BadInput("--side and --no-enemy-figures are for the players' version: add --view players")
    source, out = locate(options.file), Path(options.out)
    controller, _ = open_copy(source)
    with naming(source):
        chronicle = _chronicle(controller, options)
        # So that a damaged step is blamed on the file that holds it.
        chronicle.sight()
    with naming(out):
        if out.exists() and out.samefile(source):
            raise BadInput("is the battle itself. Give the export another name")
    size, kept = write_export(chronicle, out, cards=options.cards, width=options.width)
    if kept:
        remark(where_kept(kept, out))
    _warn_of_missing_glyphs(controller.state)
    measured = f" ({size['width']}×{size['height']})" if size else ""
    print(json.dumps({"file": options.out, **size}) if options.json else f"Wrote {options.out}{measured}")
    return 0
