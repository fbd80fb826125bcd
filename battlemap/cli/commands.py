"""The commands that work with no window."""

import json
import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

from battlemap.controller.controller import Controller
from battlemap.controller.script import Refused, Script, ScriptPlayer
from battlemap.controller.store import SaveFailed
from battlemap.files.documents import naming
from battlemap.files.library import library, srd_notice
from battlemap.files.opening import locate, open_copy, read_script
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.system import Json


def _print(options: Namespace, data: Any, writer: str, *more: str) -> None:
    if options.json:
        print(json.dumps(data, indent=2))
    else:
        from battlemap.cli import readable

        getattr(readable, writer)(data, *more)


def _report(controller: Controller, refused: Refused | None, dice_left: dict[str, list[int]]) -> Json:
    system, state = controller.system, controller.state
    return {
        "mode": system.mode,
        "name": state.name,
        "progress": system.progress(state),
        **system.report(state),
        "waiting": controller.waiting.question.title if controller.waiting else None,
        "refused": asdict(refused) if refused else None,
        "dice_left": dice_left,
        "warnings": system.warnings(state),
        "log": [line for entry in controller.log() for line in entry.lines()],
    }


def check(options: Namespace) -> int:
    controller, file = open_copy(options.file)
    with closing(file), naming(Path(options.file)):
        for step in file.parents:
            file.said_at(step)
        report = _report(controller, None, {})
    _print(options, report, "battle")
    return 0


def play(options: Namespace) -> int:
    if options.save and Path(options.save).suffix.lower() != ".battle":
        raise BadInput(f"{options.save}: a saved battle's name ends in .battle")
    controller, file = open_copy(options.file, options.seed)
    with closing(file):
        player = ScriptPlayer(controller, read_script(Path(options.script)) if options.script else Script())
        with naming(Path(options.script or options.file)):
            refused = player.play()
        with naming(Path(options.file)):
            report = _report(controller, refused, player.dice_left)
        if options.save:
            try:
                controller.save()
                file.save_as(Path(options.save))
            except SaveFailed as failure:
                raise BadInput(str(failure)) from None
    _print(options, report, "battle")
    return 1 if refused else 0


def odds(options: Namespace) -> int:
    controller, file = open_copy(options.file)
    try:
        with closing(file), naming(Path(options.file)):
            report = controller.system.odds_report(controller.state, options.attacker, options.target)
    except Refusal as refusal:
        if options.json:
            print(json.dumps({"refused": {"order": 0, "reason": refusal.reason}}))
        print(f"battlemap: refused: {refusal.reason}", file=sys.stderr)
        return 1
    _print(options, report, "odds", f"{options.attacker} against {options.target}")
    return 0


def bestiary(options: Namespace) -> int:
    _print(options, list(library("creatures").values()), "bestiary", srd_notice())
    return 0


def export(options: Namespace) -> int:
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
