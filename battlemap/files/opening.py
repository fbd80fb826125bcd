"""From what the GM names, be it a scenario, a saved battle or an example, to a controller."""

import re
import secrets
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any
from zlib import crc32

from battlemap.controller.controller import Controller
from battlemap.controller.script import Script
from battlemap.controller.systems import rule_system
from battlemap.files.documents import naming, read_document
from battlemap.files.examples import examples
from battlemap.files.library import library
from battlemap.files.safe import backups_root, unused
from battlemap.files.saved.battle_file import BattleFile
from battlemap.files.scenarios import read_scenario
from battlemap.installed_modes import find_mode, mode_names
from battlemap.resources import data_folder
from battlemap.rules.armies.wish import Wish
from battlemap.rules.core.errors import BadInput, Refusal, SaveFailed
from battlemap.rules.core.gm.audience import AudienceEntry
from battlemap.rules.core.gm.preparing import Title
from battlemap.rules.core.names import fold, listing, numbered
from battlemap.rules.core.schema import adapter_for, key_of, validate
from battlemap.rules.core.system import Json


def locate(name: str | Path) -> Path:
    """Return the path of the file, or else of the example, that has this name."""
    path = Path(name)
    with naming(path):
        if path.is_file():
            return path
        for example in examples():
            if fold(str(name)) in (example.id, fold(example.name)):
                return example.path
        # From Python 3.14, exists() also says no to a file that may not be read.
        try:
            path.stat()
        except (FileNotFoundError, NotADirectoryError, ValueError):
            known = listing(example.id for example in examples())
            raise BadInput(f"there is no such file. The examples are {known}") from None
        raise BadInput("is not a file")


def is_saved_battle(path: Path) -> bool:
    return path.suffix.lower() not in (".toml", ".json")


def battle_path(name: str | PathLike[str]) -> Path:
    """Return the path for a battle to be saved at, which must end in .battle."""
    if Path(name).suffix.lower() != ".battle":
        raise BadInput(f"{name}: a saved battle's name ends in .battle")
    return Path(name)


def new_battle(scenario: Json, seed: int | None = None) -> BattleFile:
    mode = next((value for key, value in scenario.items() if key_of(key) == "mode"), None)
    if mode is None:
        modes = listing((f'"{name}"' for name in mode_names()), "or")
        raise BadInput(f"mode: is missing. A scenario starts with mode = {modes}")
    system = rule_system(str(mode))
    state = system.set_up(scenario, library)
    file = BattleFile.new(system, state, secrets.randbits(48) if seed is None else seed)
    for keys in (value for key, value in scenario.items() if key_of(key) == "audience" and value):
        file.save(replace(file.head, audience=validate(adapter_for(AudienceEntry), keys).among(state.sides)))
    return file


def next_battle(battle: Controller, mode: str, name: str, sides: Collection[str]) -> BattleFile:
    """Begin a battle or a war with these sides' survivors."""
    return following(battle, mode, next_state(battle, mode, name, sides))


def next_state(
    battle: Controller, mode: str, name: str, sides: Collection[str], wish: Wish | None = None
) -> Any:
    """Return the state in which these sides' survivors go on, on the field that is wished for, if any."""
    state = battle.state
    if not find_mode(battle.system.mode).is_battle:
        raise BadInput("that is for a battle, and this is a war")
    name = validate(adapter_for(Title), {"name": name or numbered(state.name, {state.name})}).name or ""
    return find_mode(mode).after(battle, name, sides, wish)


def following(battle: Controller, mode: str, state: Any) -> BattleFile:
    """Begin a battle or a war that follows this battle. The players know as much as they did."""
    # A seed that follows from this battle's lets a script be run again with the same result.
    seed = crc32(f"{battle.dice.seed} {battle.dice.thrown}".encode())
    file = BattleFile.new(rule_system(mode), state, seed)
    file.save(replace(file.head, audience=battle.audience.setting))
    return file


def open_copy(name: str | Path, seed: int | None = None) -> tuple[Controller, BattleFile]:
    """Open a battle in memory, so that nothing on disk changes."""
    path = locate(name)
    with naming(path):
        saved = is_saved_battle(path)
        file = BattleFile.open(path, copy=True) if saved else new_battle(read_scenario(path), seed)
        controller = Controller(file, library)
    if seed is not None and seed != controller.dice.seed:
        controller.dice.seed, controller.dice.thrown = seed, 0
    return controller, file


def open_to_play(name: str | Path, seed: int | None = None) -> tuple[Controller, BattleFile]:
    """Open a saved battle in its own file, or start a scenario as a new file in the data folder."""
    path = locate(name)
    if is_saved_battle(path):
        with naming(path):
            if path.resolve().is_relative_to(backups_root().resolve()):
                # Play would change the backup, and later be pushed out with it.
                return open_to_prepare(BattleFile.open(path, copy=True).sound())
            file = BattleFile.open(path)
            return Controller(file, library), file
    controller, file = open_copy(path, seed)
    # A grid with nobody on it opens to be prepared.
    with suppress(Refusal):
        controller.begin()
    return _saved_in_data_folder(controller, file)


def open_to_prepare(file: BattleFile) -> tuple[Controller, BattleFile]:
    """Keep a new battle in the data folder, without starting it."""
    return _saved_in_data_folder(Controller(file, library), file)


def _saved_in_data_folder(controller: Controller, file: BattleFile) -> tuple[Controller, BattleFile]:
    try:
        file.save_as(unused_path(controller.state.name))
    except (SaveFailed, OSError) as failure:
        controller.save_error = file.save_failure = str(failure)
    return controller, file


def file_stem(name: str) -> str:
    """Return `name` as a file name that every system accepts."""
    # Fifty characters of four bytes leave room, within 255, for a number and SQLite's "-journal".
    stem = " ".join(re.sub(r'[<>:"/\\|?*]', " ", name).split()).strip(". ")[:50].strip() or "Battle"
    # Windows keeps these for devices, whatever follows a dot.
    return re.sub(r"(?i)^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(?=\.|$)", r"\1 battle", stem)


def unused_path(name: str) -> Path:
    """Return a path in the data folder for a new battle of this name."""
    folder = data_folder() / "battles"
    folder.mkdir(parents=True, exist_ok=True)
    return unused(folder, file_stem(name), ".battle")


def read_script(path: Path) -> Script:
    with naming(path):
        return validate(adapter_for(Script), read_document(path))
