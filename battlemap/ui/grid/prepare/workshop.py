"""Preparing a grid battle."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import TYPE_CHECKING, ClassVar

from PySide6.QtCore import QPointF

from battlemap.drawing.ink import Ink
from battlemap.rules.armies.force import Force
from battlemap.rules.armies.lines.line import read_line
from battlemap.rules.armies.lines.understood import ArmyReader
from battlemap.rules.armies.muster import muster
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import counted
from battlemap.rules.core.system import Json
from battlemap.rules.grid.fitting import is_fitted
from battlemap.rules.grid.model.geometry import SQUARE_FEET
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.unit import Status
from battlemap.rules.grid.model.unit_card import MOST_SPACE, RATINGS, Size
from battlemap.ui.command_ids import DELETE, DUPLICATE, EDIT_UNIT, RESERVE
from battlemap.ui.grid import command_ids as ids
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.prepare import forms as prepare_forms
from battlemap.ui.grid.prepare import palettes
from battlemap.ui.grid.prepare.bestiary_panel import BestiaryPanel
from battlemap.ui.grid.prepare.draft_card import DraftCard
from battlemap.ui.grid.prepare.drawing_up import DrawingUp, is_open_to_fitting
from battlemap.ui.grid.prepare.pieces_in_hand import PiecesInHand
from battlemap.ui.grid.prepare.quick_entry import QuickUnit
from battlemap.ui.grid.prepare.selecting import GridSelector
from battlemap.ui.grid.prepare.stamping import Stamping
from battlemap.ui.grid.prepare.waves import waves
from battlemap.ui.map.rings import paint_selected
from battlemap.ui.prepare import forms
from battlemap.ui.prepare.palette import Section
from battlemap.ui.prepare.panel import PreparePanel
from battlemap.ui.prepare.selecting import PrepareTool
from battlemap.ui.prepare.workshop import Workshop
from battlemap.ui.widgets.commands import Command
from battlemap.ui.widgets.forms import Values

if TYPE_CHECKING:
    from battlemap.files.maps import Picture

_DRAFT, _ARMY = "A new unit", "An army"
# A creature that is picked from the list comes in such numbers as make about this BR.
_USUAL_BR = 20


def _is_prop(battle: GridBattle, key: str) -> bool:
    return key in battle.machines or key in battle.markers or key in battle.heroes


class GridWorkshop(Workshop):
    shared_keys: ClassVar = Workshop.shared_keys | {
        "R": ids.TURN_PIECES_RIGHT,
        "Shift+R": ids.TURN_PIECES_LEFT,
        "I": ids.HIDE_UNITS,
    }
    buttons: ClassVar = {
        ids.HIDE_UNITS: "Hide",
        RESERVE: "Reserve",
        DUPLICATE: "Duplicate",
        EDIT_UNIT: "Edit",
        ids.TURN_PIECES_RIGHT: "Turn",
        DELETE: "Delete",
    }
    sides_can_change = True
    map: GridMap

    def build(self) -> None:
        self.map.pictures = self.pictures
        self.pointer, self.card = GridSelector(self), DraftCard(self, self.stamp_draft)
        self.layout.add_card(self.card)
        self._bounds = self.canvas.battle_scene.bounds
        self.game.changed.connect(self._follow_size)
        # The machines, markers and heroes that are selected, and the units that were selected with them.
        self._props: tuple[list[str], tuple[str, ...]] = ([], ())
        self.bestiary = BestiaryPanel()
        self.bestiary.typed.connect(self._draft)
        self.bestiary.entered.connect(self._take_draft)
        self.bestiary.mustered.connect(self._draw_up)
        self.bestiary.picked.connect(self._pick)
        self.bestiary.import_wanted.connect(self.import_creatures)
        self.panel = PreparePanel({"Units": self.bestiary, **palettes.tabs(self)}, self.totals)

    @property
    def chosen(self) -> list[str]:
        battle, (props, units) = self.battle, self._props
        if not set(self.game.selection) <= set(units):
            props = []
        return [
            *self.game.selection,
            *(key for key in props if _is_prop(battle, key)),
        ]

    def choose(self, pieces: Sequence[str]) -> None:
        battle = self.battle
        units = tuple(key for key in pieces if key in battle.units)
        self._props = ([key for key in pieces if key not in battle.units], units)
        self.map.marks.machine = next((key for key in reversed(pieces) if key in battle.machines), None)
        self.map.marks.hero = next((key for key in reversed(pieces) if key in battle.heroes), None)
        self.game.select(units)

    def everything(self) -> list[str]:
        scene, battle = self.canvas.battle_scene, self.battle
        return [
            *scene.tokens,
            *(key for key in scene.props if _is_prop(battle, key)),
        ]

    def strength(self, side: str) -> tuple[int, str]:
        units = [u for u in self.battle.units.values() if u.side == side]
        units = [u for u in units if u.on_field or u.status is Status.RESERVE]
        total = sum(unit.br for unit in units)
        return total, f"{counted(len(units), 'unit')} · BR {total:,}"

    def next_step(self) -> str:
        if not self.battle.units:
            return "Type a unit or an army, such as “2000 orcs”, or drop a map picture on the window"
        return "Drag a piece to move it, or a box to select several"

    def open(self) -> None:
        self.choose([])
        super().open()

    def take_focus(self) -> None:
        if not self.battle.units:
            self.open_tab("Units")

    def close(self) -> None:
        self.choose([active] if (active := self.battle.turn.active) else [])
        super().close()

    def _follow_size(self) -> None:
        before, self._bounds = self._bounds, self.canvas.battle_scene.bounds
        if before != self._bounds:
            self.canvas.fit()

    def refresh(self) -> None:
        self.layout.show_card(self.card if self.holding == _DRAFT else None)
        super().refresh()

    def paint(self, ink: Ink) -> None:
        super().paint(ink)
        for key in self.chosen[len(self.game.selection) :]:
            if sprite := self.canvas.battle_scene.props.get(key):
                paint_selected(ink, sprite.home, self.canvas.zoom, sprite.look.body)

    def _draft(self, unit: QuickUnit | None) -> None:
        if unit:
            self.card.begin(unit)
            self.stamp_draft()
        elif self.holding == _DRAFT:
            self.hold(self.pointer)

    def _take_draft(self, unit: QuickUnit) -> None:
        self._draft(unit)
        if self.card.in_hand:
            self._show_tool_at(None)

    def _draw_up(self, force: Force, *, fit: bool | None = None) -> None:
        self.hold(DrawingUp(self, force, fit=is_open_to_fitting(self.battle) if fit is None else fit), _ARMY)
        self._show_tool_at(None)

    def _show_tool_at(self, pixel: QPointF | None) -> None:
        """Give the tool in hand the keyboard, and show it at a pixel, or else in the middle of the map."""
        self.canvas.setFocus()
        self.canvas.tool.move(self.canvas.to_scene(pixel) if pixel else self.canvas.centre, False)

    def story_sections(self) -> list[Section]:
        return waves(self)

    def add_army(self, line: str = "") -> None:
        def submit(values: Values) -> None:
            library = self.game.controller.library
            if not (force := muster(read_line(values["line"], library), library)).units:
                raise BadInput("type the army first")
            self.take_side(values["side"])
            self._draw_up(force, fit=values.get("fit", False))

        form = forms.army_form(self.map, self.side, ArmyReader(self.game.controller.library), line)
        if not is_fitted(self.battle):
            form.check("fit", "Fit every BR to the dice, if any needs it", is_open_to_fitting(self.battle))
        form.offer("Draw it up", submit)

    def _pick(self, creature: Json) -> None:
        count = min(ceil(_USUAL_BR / RATINGS[creature["cr"]]), MOST_SPACE // Size(creature["size"]).space)
        self._type(count, creature)

    def _type(self, count: int, creature: Json) -> None:
        """Type a unit into the bestiary's line, with its count selected."""
        line = self.bestiary.line
        line.setPlainText(f"{count} {creature['name']}")
        line.setTextCursor(line.cursor_over(0, len(str(count))))
        line.setFocus()

    def stamp_draft(self) -> None:
        in_hand = self.card.load()
        self.hold(
            Stamping(self, in_hand, turned="facing" in self.card.keys) if in_hand else self.pointer, _DRAFT
        )

    def take_side(self, side: str) -> None:
        super().take_side(side)
        if self.holding == _DRAFT:
            self.stamp_draft()
        elif isinstance(self.canvas.usual_tool, Stamping):
            self.hold(self.pointer)

    def carry(self, pieces: Json) -> None:
        self.hold(Stamping(self, PiecesInHand(self.game.controller, pieces), once=True))
        self._show_tool_at(self.canvas.pointer)

    def duplicate(self) -> None:
        """Put copies beside the originals, on the first side with room, or else where the GM clicks."""
        if not (pieces := self._copy()):
            self.game.complain("Markers, and units that have left the field, are not copied")
            return
        in_hand = PiecesInHand(self.game.controller, pieces)
        (left, top, right, bottom), gap = in_hand.box, bool(in_hand.view.units)
        wide, high = right - left + 1 + gap, bottom - top + 1 + gap
        ways = [(wide, 0), (-wide, 0), (0, high), (0, -high)]
        for by in ways if gap or wide >= high else ways[2:]:
            there = (in_hand.middle[0] + by[0], in_hand.middle[1] + by[1])
            if in_hand.shift_to(there) == by and not in_hand.objection(by):
                self.deploy(in_hand.shifted(by), select=True)
                return
        self.carry(pieces)

    def _turn(self, quarters: int) -> None:
        tool = self.canvas.tool
        if isinstance(tool, PrepareTool) and tool.turn(quarters):
            if isinstance(tool, Stamping) and self.holding == _DRAFT:
                self.card.keys["facing"] = tool.in_hand.pieces["units"][0]["facing"]
        elif reason := self.nothing_chosen():
            self.game.complain(reason)
        else:
            self.game.order("arrange", pieces=self.chosen, turn=quarters)

    def _hide(self) -> None:
        units = self.game.selection
        self.game.order(
            "arrange", pieces=units, hidden=not all(self.battle.units[key].hidden for key in units)
        )

    def set_map_picture(self, picture: "Picture") -> None:
        image = picture.image
        if picture.squares:
            prepare_forms.vtt_square(self, image, picture.squares)
        elif image:
            longest = max(self.battle.field.width, self.battle.field.height) * SQUARE_FEET
            prepare_forms.fit_map_to(
                self, image, *image.frame(longest * min(1, image.width / image.height))[2:]
            )
            prepare_forms.fit(self)

    def imported(self) -> None:
        self.panel.open("Units")
        self.bestiary.reload()

    def offer(self, creatures: list[Json]) -> None:
        if len(creatures) == 1 and self.bestiary.isVisible():
            self._type(100, creatures[0])

    def open_tab(self, name: str) -> None:
        super().open_tab(name)
        if name == "Units":
            self.bestiary.line.setFocus()
            self.bestiary.line.selectAll()

    def commands(self) -> list[Command]:
        def no_picture() -> str | None:
            return None if self.battle.image else "The map has no picture"

        game = self.game
        on_units = self.map.unit_command("Prepare/units")
        on_pieces = partial(Command, "Prepare/pieces")
        on_picture = partial(Command, "Prepare/map", why_not=no_picture)
        return [
            *super().commands(),
            on_pieces(ids.TURN_PIECES_RIGHT, "Turn them right", partial(self._turn, 1), icon="turn"),
            on_pieces(ids.TURN_PIECES_LEFT, "Turn them left", partial(self._turn, -1)),
            on_pieces(
                "prepare.give-to-side",
                "Give them to this side",
                lambda: game.order("arrange", pieces=self.chosen, side=self.side),
                tip="The one that is marked at the foot of the panel",
                why_not=self.nothing_chosen,
            ),
            on_units(
                ids.HIDE_UNITS,
                "Hide or reveal",
                self._hide,
                tip="Unseen by the enemy and the players",
                icon="hidden",
            ),
            self.reserve_command(partial(prepare_forms.reserve, self.map)),
            on_picture(ids.FIT_GRID, "Fit the grid…", partial(prepare_forms.fit, self)),
            on_picture("prepare.remove-picture", "Remove the picture", lambda: game.order("map", image=None)),
            Command("Prepare/map", ids.MAP_SIZE, "Map size…", partial(prepare_forms.size, self.map)),
            Command(
                "Prepare/battle",
                ids.NEW_SIDE,
                "Add a side…",
                partial(forms.new_side, self.map, self.take_side),
            ),
        ]
