"""Saving an army or the whole set-up as a file, and loading an army from one."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path

from battlemap.files.armies import read_armies
from battlemap.files.opening import file_stem
from battlemap.files.scenarios import write_scenario
from battlemap.installed_modes import find_mode
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fresh_id, listing, numbered
from battlemap.rules.core.sides import Side
from battlemap.rules.core.system import Json
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.preferences import Preferences
from battlemap.ui.widgets.file_dialogs import and_kept, ask_for_file, ask_to_save
from battlemap.ui.widgets.forms import Form, Values
from battlemap.ui.widgets.notice import Notice
from battlemap.ui.widgets.picture_progress import showing_progress


def _without_clashes(side: Json, others: Collection[Side]) -> Json:
    """Return the side's name, colour and emblem, numbering or leaving out any that are taken."""
    taken = {*(each.colour for each in others), *(each.emblem for each in others)}
    kept = {key: side[key] for key in ("colour", "emblem") if side[key] not in taken}
    return kept | {"name": numbered(side["name"], {each.name for each in others})}


class ArmyFiles:
    def __init__(self, gm_map: GmMap, preferences: Preferences, notice: Notice) -> None:
        self._map, self._game, self._system = gm_map, gm_map.game, gm_map.game.controller.system
        self._preferences, self._notice = preferences, notice

    def _write(self, title: str, scenario: Json, left_out: Sequence[str] = ()) -> None:
        def write(path: Path) -> None:
            files = write_scenario(path, scenario)
            beside = ", with its pictures beside it" if len(files) > 1 else ""
            kept = and_kept(next(filter(None, files.values()), None))
            without = f". A scenario starts afresh, so it leaves out {listing(left_out)}" if left_out else ""
            self._notice.tell(f"Saved {path.name}{beside}{kept}{without}", good=True)

        if path := ask_to_save(
            self._map.canvas, self._preferences, title, file_stem(scenario["name"]), "toml"
        ):
            self._game.attempt(partial(write, path))

    def save_scenario(self) -> None:
        scenario = self._game.controller.scenario()
        self._write("Save as a scenario", scenario, self._system.left_out(self._map.battle))

    def save_army(self, side: str) -> None:
        form = Form(
            self._map.canvas, "Save an army", "Its units, heroes and machines, to load into any battle."
        )
        form.choice("side", "Side", self._map.side_names, side)
        form.choice("who", "Who", {False: "As they stand", True: "The survivors, as fresh units"})

        def submit(values: Values) -> None:
            state, side = self._map.battle, values["side"]
            if values["who"]:
                state = find_mode(self._system.mode).after(self._game.controller, state.name, [side])
            if "units" not in (army := self._system.army(state, side)):
                raise BadInput(f"{army['name']} has no units to save")
            form.hide()
            self._write("Save an army", army)

        form.offer("Save…", submit)

    def load_army(
        self, path: Path | None, side: str, carry: Callable[[Json], object], *, may_add_side: bool
    ) -> None:
        """Ask which army of a file joins which side, and hand its pieces to `carry`."""
        kinds = "Armies, scenarios and battles (*.toml *.json *.battle)"
        if not (path := path or ask_for_file(self._map.canvas, self._preferences, "Load an army", kinds)):
            return
        with showing_progress(self._map.canvas, self._notice.tell):
            armies = read_armies(path, self._system)
        form = Form(self._map.canvas, "Load an army", "Then click where it stands.")
        names = {
            key: f"{army['sides'][0]['name']}: {len(army['units'])} units" for key, army in armies.items()
        }
        form.choice("army", "Army", names)
        own = {None: "A side of its own"} if may_add_side else {}
        form.choice("side", "It joins", self._map.side_names | own, side)

        def submit(values: Values) -> None:
            army, side = dict(armies[values["army"]]), values["side"]
            (theirs,), known = army.pop("sides"), self._map.battle.sides
            if not side:
                side = fresh_id(theirs["id"], known)
                army["sides"] = [_without_clashes(theirs, known.values()) | {"id": side}]
            for kind in army.keys() & {"units", "machines", "heroes"}:
                army[kind] = [piece | {"side": side} for piece in army[kind]]
            carry(army)

        form.offer("Place it", submit)
