"""What outlasts a battle: armies and set-ups as files, and the survivors in the next one."""

from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from battlemap.files.armies import read_armies
from battlemap.files.opening import file_stem
from battlemap.files.scenarios import write_scenario
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fresh_id, numbered
from battlemap.rules.core.sides import Side
from battlemap.rules.core.system import Json
from battlemap.ui.command_ids import LOAD_ARMY, NEXT_BATTLE, SAVE_ARMY, SAVE_SCENARIO
from battlemap.ui.widgets.commands import Command
from battlemap.ui.widgets.file_dialogs import ask_for_file, ask_to_save
from battlemap.ui.widgets.forms import Form, Values

if TYPE_CHECKING:
    from battlemap.ui.prepare.workshop import Workshop


def _write(workshop: "Workshop", title: str, scenario: Json) -> None:
    page = workshop.page

    def write(path: Path) -> None:
        beside = ", with its pictures beside it" if write_scenario(path, scenario) else ""
        page.notice.tell(f"Saved {path.name}{beside}", good=True)

    if path := ask_to_save(page, page.preferences, title, file_stem(scenario["name"]), "toml"):
        workshop.game.attempt(partial(write, path))


def save_army(workshop: "Workshop") -> None:
    battle, system = workshop.battle, workshop.system
    form = Form(
        workshop.canvas, "Save an army", "Its units, commanders and machines, to load into any battle."
    )
    form.choice("side", "Side", {key: side.name for key, side in battle.sides.items()}, workshop.side)
    form.choice("who", "Who", {False: "As they stand", True: "The survivors, as fresh units"})

    def submit(values: Values) -> None:
        state, side = workshop.battle, values["side"]
        if values["who"]:
            state = system.set_up(system.sequel(state, state.name, [side]), workshop.game.controller.library)
        if "units" not in (army := system.army(state, side)):
            raise BadInput(f"{army['name']} has no units to save")
        form.hide()
        _write(workshop, "Save an army", army)

    form.offer("Save…", submit)


def load_army(workshop: "Workshop", path: Path | None = None) -> None:
    page, kinds = workshop.page, "Armies, scenarios and battles (*.toml *.json *.battle)"
    if path := path or ask_for_file(page, page.preferences, "Load an army", kinds):
        workshop.game.attempt(lambda: _ask_which_army(workshop, read_armies(path, workshop.system)))


def _distinct(side: Json, others: Collection[Side]) -> Json:
    """Without a colour or an emblem that another side has, so that it is given one of its own."""
    taken = {*(each.colour for each in others), *(each.emblem for each in others)}
    kept = {key: side[key] for key in ("colour", "emblem") if side[key] not in taken}
    return kept | {"name": numbered(side["name"], {each.name for each in others})}


def _ask_which_army(workshop: "Workshop", armies: dict[str, Json]) -> None:
    form = Form(workshop.canvas, "Load an army", "Then click where it stands.")
    names = {key: f"{army['sides'][0]['name']}: {len(army['units'])} units" for key, army in armies.items()}
    form.choice("army", "Army", names)
    sides = {key: side.name for key, side in workshop.battle.sides.items()}
    own = {None: "A side of its own"} if workshop.system.mode == "grid" else {}
    form.choice("side", "It joins", sides | own, workshop.side)

    def submit(values: Values) -> None:
        army, side = dict(armies[values["army"]]), values["side"]
        (theirs,), known = army.pop("sides"), workshop.battle.sides
        if not side:
            side = fresh_id(theirs["id"], known)
            army["sides"] = [_distinct(theirs, known.values()) | {"id": side}]
        for kind in army.keys() & {"units", "machines"}:
            army[kind] = [piece | {"side": side} for piece in army[kind]]
        workshop.carry(army)

    form.offer("Place it", submit)


def next_battle(workshop: "Workshop") -> None:
    battle = workshop.battle
    rebuilt = "" if workshop.system.mode == "grid" else " Roll survivors and advancements first."
    intro = f"The survivors march on to a new map, with what they have earned. This battle is kept.{rebuilt}"
    form = Form(workshop.canvas, "Next battle", intro)
    form.text("name", "Name", numbered(battle.name, {battle.name}))
    for place, side in enumerate(battle.sides.values()):
        form.check(f"sides/{side.id}", side.name, True, "" if place else "Survivors of")

    def submit(values: Values) -> None:
        scenario = workshop.system.sequel(workshop.battle, values["name"], form.ticked("sides"))
        workshop.system.set_up(scenario, workshop.game.controller.library)
        workshop.sequel.emit(scenario)

    form.offer("Prepare it", submit)


def commands(workshop: "Workshop") -> list[Command]:
    def no_units() -> str | None:
        return None if workshop.battle.units else "The battle has no units yet"

    def write() -> None:
        _write(workshop, "Save as a scenario", workshop.system.written(workshop.battle))

    return [
        Command("Prepare/files", LOAD_ARMY, "Load an army…", partial(load_army, workshop)),
        Command("File/campaign", SAVE_ARMY, "Save an army…", partial(save_army, workshop), why_not=no_units),
        Command(
            "File/campaign",
            SAVE_SCENARIO,
            "Save as a scenario…",
            write,
            tip="Everything where it stands, to play again or to share",
        ),
        Command(
            "File/campaign", NEXT_BATTLE, "Next battle…", partial(next_battle, workshop), why_not=no_units
        ),
    ]
