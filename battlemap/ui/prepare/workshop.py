"""What preparing is in both modes: the tool in hand, the clipboard, the sides, and files in and out."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import starmap
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from PySide6.QtCore import QObject, QPointF, Signal
from PySide6.QtWidgets import QApplication

from battlemap.drawing.ink import Ink
from battlemap.drawing.tokens import plain_look
from battlemap.rules.armies.lines.line import is_an_army
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.system import Json
from battlemap.ui import command_ids as ids
from battlemap.ui.map.rings import paint_round, paint_selected
from battlemap.ui.map.tool import Tool
from battlemap.ui.play.action_bar import ActionBar
from battlemap.ui.play.controls import PlayControls
from battlemap.ui.play.layout import BattleLayout
from battlemap.ui.preferences import Preferences
from battlemap.ui.prepare import forms
from battlemap.ui.prepare.armies import ArmyFiles
from battlemap.ui.prepare.palette import Item, Section
from battlemap.ui.prepare.panel import PreparePanel
from battlemap.ui.prepare.pictures import PictureReader
from battlemap.ui.widgets.commands import Command
from battlemap.ui.widgets.file_dialogs import ask_for_file
from battlemap.ui.widgets.notice import Notice
from battlemap.ui.widgets.pasted_pictures import Given, has_picture, picture_in

if TYPE_CHECKING:
    from battlemap.files.maps import Picture

_MOST_RINGS = 400


class Workshop(QObject):
    # The file of a new battle, for the window to open.
    sequel = Signal(object)
    # By mode, and kept from one battle to the next: the keys of a `deploy` order.
    clipboard: ClassVar[dict[str, Json]] = {}
    # By key, the id of the command that it runs while the GM prepares.
    shared_keys: ClassVar[dict[str, str]] = {"Space": ids.PLAY, "Del": ids.DELETE}
    # The captions of the bar's buttons, by command id.
    buttons: ClassVar[dict[str, str]]
    # Whether the GM may add sides to a battle, and take them out.
    sides_can_change: ClassVar[bool] = False
    # What the GM should do before the survivors march on, for the form of the next battle.
    next_battle_advice: ClassVar[str] = ""
    gestures: tuple[tuple[str, str], ...] = (
        ("Click, or Ctrl and click", "Select one piece, or several"),
        ("Drag bare ground", "Select with a box; two fingers and the middle button pan"),
        ("Drag a selected piece", "Move them all"),
        ("Arrows, then Enter", "Nudge the selection, or steer the tool in hand and use it"),
        ("Right click or Esc", "Put the tool down"),
        ("Drop a picture", "On a unit for its token; anywhere else for the map"),
        ("Paste a picture", "For the selected units' tokens; with none selected, for the map"),
    )
    panel: PreparePanel
    pointer: Tool

    def __init__(
        self, controls: PlayControls, layout: BattleLayout, preferences: Preferences, notice: Notice
    ) -> None:
        super().__init__(layout.page)
        self.map, self.game, self.canvas = controls.map, controls.game, controls.canvas
        self.system, self.layout, self._preferences = self.game.controller.system, layout, preferences
        self.bar = ActionBar()
        self.pictures = PictureReader(layout.page, self.game, preferences, notice)
        self.armies = ArmyFiles(self.map, preferences, notice)
        # The name of the palette's item whose tool is in hand.
        self.holding = ""
        self._side = ""
        self.build()

    def build(self) -> None:
        """Make the mode's own parts, which include its `pointer` and its `panel`."""

    @property
    def battle(self) -> Any:
        return self.map.battle

    @property
    def side(self) -> str:
        """The side that new pieces join."""
        return self._side if self._side in self.battle.sides else next(iter(self.battle.sides), "blue")

    @property
    def chosen(self) -> list[str]:
        return list(self.game.selection)

    @property
    def portrayed(self) -> list[str]:
        """The selected pieces that can have a picture on their token."""
        return [key for key in self.chosen if key in self.battle.everyone]

    def choose(self, pieces: Sequence[str]) -> None:
        self.game.select(pieces)

    def everything(self) -> list[str]:
        return list(self.canvas.battle_scene.tokens)

    def strength(self, side: str) -> tuple[int, str]:
        """Return how strong the side is, as a number and in words."""
        raise NotImplementedError

    def carry(self, pieces: Json) -> None:
        """Take up a tool that puts these pieces down."""
        raise NotImplementedError

    def duplicate(self) -> None:
        if pieces := self._copy():
            self.deploy(pieces, select=True)

    def set_map_picture(self, picture: "Picture") -> None:
        """Put the picture behind the map."""
        if not picture.image:
            raise BadInput("that Universal VTT file holds no picture")
        self.game.submit("map", image=picture.image)

    def add_army(self, line: str = "") -> None:
        """Ask for an army in a line, which starts as this one, and put it down."""
        raise NotImplementedError

    def story_sections(self) -> list[Section]:
        """Return what the mode adds to the Story tab."""
        return []

    def next_step(self) -> str:
        """Return a hint of what the GM might do next, while nothing is in hand or selected."""
        raise NotImplementedError

    def make_buttons(self) -> None:
        self.panel.turned.connect(self._put_down)
        self.bar.add_buttons(self.map.actions, self.buttons | {ids.FORECAST: ""}, ids.PLAY)
        for keys, id_ in self.shared_keys.items():
            if id_ in self.bar.buttons:
                self.bar.buttons[id_].key = keys
        self.bar.buttons[ids.DUPLICATE].key, self.bar.buttons[ids.EDIT_UNIT].picture = "", "edit"

    def _put_down(self) -> None:
        if self.holding:
            self.hold(self.pointer)

    def open(self) -> None:
        self.hold(self.pointer)

    def take_focus(self) -> None:
        """Move the keyboard focus to where Prepare should start, if that is not the map."""

    def close(self) -> None:
        self.hold(self.pointer)
        self.canvas.viewport().unsetCursor()

    def hold(self, tool: Tool, name: str = "") -> None:
        """Take up a tool that stays in hand from one use to the next."""
        self.holding, self.canvas.usual_tool = name, tool
        self.canvas.put_down()
        self.refresh()

    def tool_item(self, name: str, make: Callable[[], Tool], icon: str = "", **keys: Any) -> Item:
        """Make a palette's item that takes up a tool, or puts it down if it is in hand."""

        def click() -> None:
            if self.holding == name:
                self.hold(self.pointer)
            else:
                self.game.attempt(lambda: self.hold(make(), name))
            self.canvas.setFocus()

        return Item(name, click, icon, self.holding == name, **keys)

    def command_item(self, id_: str, icon: str, detail: str = "", name: str = "") -> Item:
        actions = self.map.actions
        return Item(name or actions.commands[id_].label, partial(actions.run, id_), icon, detail=detail)

    def escape(self) -> None:
        if self.canvas.tool is not self.canvas.usual_tool:
            self.canvas.put_down()
        elif self.canvas.tool is self.pointer:
            self.choose([])
        else:
            self.hold(self.pointer)

    def refresh(self) -> None:
        self.panel.refresh()
        count, side = len(self.chosen), self.battle.sides.get(self.side)
        started = not self.system.opening(self.battle)
        idle = (
            {ids.FORECAST: "Forecast"} if len({unit.side for unit in self.battle.units.values()}) > 1 else {}
        )
        self.bar.offer((self.buttons if count else idle) | {ids.PLAY: "Back to play" if started else "Start"})
        self.bar.tell(
            plain_look(side, side.emblem) if side and not count else None,
            f"{count} selected" if count else f"Preparing · {side.name}" if side else "Preparing",
            "Drag to move" if count else self.next_step(),
        )
        self.canvas.redraw()

    def paint(self, ink: Ink) -> None:
        tokens = self.canvas.battle_scene.tokens
        for key in self.game.selection[-_MOST_RINGS:]:
            if key in tokens:
                paint_round(ink, tokens[key], self.canvas.zoom, paint_selected)

    def take_side(self, side: str) -> None:
        self._side = side
        self.refresh()

    def totals(self) -> list[Section]:
        strengths = {side: self.strength(side.id) for side in self.battle.sides.values()}
        most = max((number for number, _ in strengths.values()), default=0) or 1
        rows = []
        for side, (number, words) in strengths.items():
            click, tip = partial(self.take_side, side.id), "Click to add to it"
            if current := side.id == self.side:
                click = partial(forms.side, self.map, side.id, removable=self.sides_can_change)
                tip = "Click to change its name, colour or emblem"
            rows.append(
                Item(
                    name=side.name,
                    click=click,
                    icon=side.emblem,
                    chosen=current,
                    tip=tip,
                    detail=words,
                    colour=side.colour,
                    share=number / most,
                )
            )
        return [Section("Adding to", rows)]

    def battle_sections(self, rules: Mapping[str, str]) -> list[Section]:
        """Fill the Battle tab. `rules` gives the icons of the mode's own commands, by their ids."""
        files = {
            ids.LOAD_ARMY: "open",
            ids.SAVE_ARMY: "banner",
            ids.SAVE_SCENARIO: "edit",
            ids.NEXT_BATTLE: "victory",
        }
        return [
            Section("This battle", [self.command_item(ids.TITLE, "edit", self.battle.name, "Name…")]),
            Section("", list(starmap(self.command_item, rules.items()))),
            Section("For another day", list(starmap(self.command_item, files.items()))),
        ]

    def _copy(self) -> Json:
        return self.system.pieces(self.battle, self.chosen)

    def copy(self) -> None:
        if pieces := self._copy():
            self.clipboard[self.system.mode] = pieces
            # Whatever text was copied earlier is no longer what Paste means.
            QApplication.clipboard().clear()

    def paste(self) -> None:
        if picture := picture_in():
            self.take_picture(picture, self.portrayed)
        elif is_an_army(text := QApplication.clipboard().text().strip()):
            self.add_army(text)
        elif text:
            self.import_creatures(text)
        else:
            self.carry(self.clipboard[self.system.mode])

    def cut(self) -> None:
        """Copy the selection, and remove those pieces of it that can be pasted."""
        if not (pieces := self._copy()):
            self.game.complain("Markers, and units that have left the field, cannot be cut")
            return
        self.copy()
        copied = {each["id"] for kind in ("units", "machines") for each in pieces.get(kind, ())}
        self.game.order("remove", units=[key for key in self.chosen if key in copied])

    def delete(self) -> None:
        self.game.order("remove", units=self.chosen)

    def deploy(self, pieces: Json, *, select: bool = False) -> None:
        before = set(self.everything())
        self.game.order("deploy", **pieces)
        if select and (new := [key for key in self.everything() if key not in before]):
            self.choose(new)

    def load_army(self, path: Path | None = None) -> None:
        self.armies.load_army(path, self.side, self.carry, may_add_side=self.sides_can_change)

    def take_drop(self, given: Given, at: QPointF | None) -> None:
        """Take what was dropped as a picture, or else as an army."""
        if isinstance(given, Path) and given.suffix.lower() in (".toml", ".json", ".battle"):
            self.game.attempt(partial(self.load_army, given))
        elif at is not None and (unit := self.canvas.battle_scene.token_at(at)):
            self.take_picture(given, self.game.selection if unit in self.game.selection else [unit])
        else:
            self.take_picture(given, [])

    def take_picture(self, given: Given, units: Sequence[str]) -> None:
        """Put a picture on these units' tokens or, if there are none, behind the map."""
        if units:
            self.pictures.for_tokens(units, given)
        else:
            self.pictures.for_map(self.set_map_picture, given)

    def import_creatures(self, path: Path | str | None = None) -> None:
        """Import creatures from pasted text or from a file, which is asked for if none is given."""
        # The readers of every format are loaded only when there is a file to read.
        from battlemap.ui.bestiary.importing import FILE_KINDS, import_creatures

        if path := path or ask_for_file(self.layout.page, self._preferences, "Import creatures", FILE_KINDS):
            dialog = import_creatures(self.layout.page, path, self.imported)
            dialog.added.connect(lambda: self.offer(dialog.reading.creatures if dialog.reading else []))

    def offer(self, creatures: list[Json]) -> None:
        """Make it quick to raise a unit of what has just been imported."""

    def imported(self) -> None:
        """Show the creatures that have just been added to the GM's library."""

    def nothing_chosen(self) -> str | None:
        return None if self.chosen else "Select something first"

    def _nothing_copied(self) -> str | None:
        copied = self.system.mode in self.clipboard or QApplication.clipboard().text().strip()
        return None if copied or has_picture() else "Nothing has been copied"

    def reserve_command(self, ask: Callable[[], object]) -> Command:
        on_units = self.map.unit_command("Prepare/units")
        return on_units(ids.RESERVE, "Reserve…", ask, tip="They arrive later", icon="effect")

    def commands(self) -> list[Command]:
        on_pieces = partial(Command, "Edit/pieces", why_not=self.nothing_chosen)
        paste = partial(Command, "Edit/paste")
        on_units = partial(
            Command, "Prepare/units", why_not=lambda: None if self.portrayed else self.map.no_selection()
        )

        def tab(number: int, name: str) -> Command:
            run = partial(self.open_tab, name)
            return Command("Prepare/tabs", f"prepare.tab-{number}", f"The {name} tab", run, f"Ctrl+{number}")

        return [
            *starmap(tab, enumerate(self.panel.pages, start=1)),
            on_pieces("prepare.cut", "Cut", self.cut, "Ctrl+X"),
            on_pieces(ids.COPY, "Copy", self.copy, "Ctrl+C"),
            paste(
                "prepare.paste",
                "Paste",
                self.paste,
                "Ctrl+V",
                "Pieces that you copied, a picture, an army list, or a stat block",
                why_not=self._nothing_copied,
            ),
            paste(ids.SELECT_ALL, "Select all", lambda: self.choose(self.everything()), "Ctrl+A"),
            on_pieces(
                ids.DUPLICATE,
                "Duplicate",
                self.duplicate,
                "Ctrl+Shift+D",
                "Another beside it (Ctrl+Shift+D)",
                "copy",
            ),
            on_pieces(ids.DELETE, "Delete", self.delete, icon="cross"),
            on_units(
                "prepare.token-picture", "Token picture…", lambda: self.pictures.for_tokens(self.portrayed)
            ),
            on_units(
                "prepare.no-token-picture",
                "No token picture",
                lambda: self.game.order("portrait", units=self.portrayed),
            ),
            Command(
                "Prepare/map",
                ids.MAP_PICTURE,
                "Map picture…",
                partial(self.pictures.for_map, self.set_map_picture),
                tip="Or drop one on the window",
            ),
            Command("Battle/set-up", ids.TITLE, "Name and description…", partial(forms.title, self.map)),
            *self._file_commands(),
        ]

    def _file_commands(self) -> list[Command]:
        def no_units() -> str | None:
            return None if self.battle.units else "The battle has no units yet"

        def next_battle() -> None:
            # The search for odds is loaded only when it is needed.
            from battlemap.ui.prepare.next_battle import NextBattle

            NextBattle(self.map, self.next_battle_advice, self.sequel.emit)

        campaign = partial(Command, "File/campaign")
        return [
            Command("Prepare/files", ids.ADD_ARMY, "Add an army…", self.add_army, tip="Type it in a line"),
            Command("Prepare/files", ids.LOAD_ARMY, "Load an army…", self.load_army),
            campaign(
                ids.SAVE_ARMY, "Save an army…", lambda: self.armies.save_army(self.side), why_not=no_units
            ),
            campaign(
                ids.SAVE_SCENARIO,
                "Save as a scenario…",
                self.armies.save_scenario,
                tip="Everything where it stands, to play again or to share",
            ),
            campaign(ids.NEXT_BATTLE, "Next battle…", next_battle, why_not=no_units),
            campaign("file.import-creatures", "Import creatures…", self.import_creatures, "Ctrl+I"),
        ]

    def open_tab(self, name: str) -> None:
        self.panel.open(name)
        self.panel.pages[name].setFocus()
