"""The GM's side of the players' view: what is handed to it, and how it is aimed."""

from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack, suppress

from PySide6.QtCore import QObject, QPointF, QRectF, Signal

from battlemap.controller.bulletin import Bulletin, bulletin, past_bulletin, preview
from battlemap.controller.chronicle import seen_cues
from battlemap.controller.storybook import Kept, Storybook
from battlemap.narration.log import Cue
from battlemap.rules.core.schema import Order
from battlemap.rules.core.views import Audience, PlayersView
from battlemap.ui.play.layout import BattleLayout
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.players.camera import Camera
from battlemap.ui.players.displays import SQUARE, setup_of
from battlemap.ui.players.panels.arranging import PANELS
from battlemap.ui.players.ping import Ping
from battlemap.ui.players.projection import Projection
from battlemap.ui.players.replay import Replay
from battlemap.ui.players.screens import SecondWindow, WindowCover
from battlemap.ui.preferences import Preferences
from battlemap.ui.widgets.basics import screen_of
from battlemap.ui.widgets.notice import Notice


class Projector(QObject):
    """Hands each of the players' screens its bulletin, and aims its camera."""

    # Something that the GM's buttons show.
    changed = Signal()

    def __init__(
        self,
        game: OpenBattle,
        layout: BattleLayout,
        preferences: Preferences,
        notice: Notice,
        point_of: Callable[[tuple[int, int]], QPointF],
    ) -> None:
        super().__init__(layout.page)
        self.controller, self.preferences, self.notice = game.controller, preferences, notice
        # The widget that the players' windows and forms belong to.
        self.owner = layout.page
        self._game, self._layout, self._canvas, self._point_of = game, layout, layout.canvas, point_of
        self.awake = False
        # While the GM prepares, whether the screens are blank for that time alone.
        self.blank_for_now: bool | None = None
        self._wakefulness = ExitStack()
        self.window = SecondWindow(self.owner, preferences, self._make)
        self.cover = WindowCover(self.owner, self._make)
        self.replay = Replay(game, self)
        self.replay.starting.connect(self._show_somewhere)
        self.replay.stepped.connect(self._show_replayed)
        self.replay.toggled.connect(self._replay_toggled)
        self.ping = Ping(self, self._canvas.redraw)
        # The part of the map that the GM last chose to look at.
        self._steered: QRectF | None = None
        self._kept: Kept = {}
        self._audience = self._audience_now()
        self._canvas.over.append(self.ping.paint)
        self._canvas.steered.connect(self._follow_gm)
        game.changed.connect(self._battle_changed)
        game.pointed.connect(self._pointed)
        self.window.changed.connect(self.adjust)
        self.window.told.connect(notice.tell)
        self.cover.changed.connect(self.adjust)

    @property
    def projections(self) -> list[Projection]:
        return [each for each in (self.window.projection, self.cover.projection) if each]

    @property
    def blank(self) -> bool:
        """Whether the screens are blank. The GM's own choice is a preference, and so outlasts any battle."""
        return not self.preferences.flag("lit") if self.blank_for_now is None else self.blank_for_now

    @property
    def status(self) -> str:
        if self.window.waiting:
            return "Unplugged"
        return "Off" if not self.projections else "Blank" if self.blank else "On"

    @property
    def camera(self) -> Camera:
        return next((each for each in Camera if each == self.preferences.text("camera")), Camera.ACTION)

    def view(self) -> PlayersView:
        return self.controller.chronicle(players=True).players_view()

    @property
    def panels(self) -> list[str]:
        return [key for key in PANELS if self.preferences.flag(f"panels/{key}")]

    def show_panels(self, wanted: Collection[str]) -> None:
        for key in PANELS:
            self.preferences.set(f"panels/{key}", key in wanted)
        self.adjust()

    def _bulletin(self) -> Bulletin:
        return bulletin(self.controller, Storybook(self.controller.chronicle(players=True), self._kept))

    def _make(self) -> Projection:
        self.replay.stop()
        made = Projection(self._bulletin(), self._point_of)
        made.blank = self.blank
        made.present(made.shown)
        return made

    def toggle_window(self) -> None:
        if self.window.projection or self.window.waiting:
            self.window.close()
        else:
            self.window.open()

    def toggle_cover(self) -> None:
        if self.cover.projection:
            self.cover.close()
        else:
            self._canvas.put_down()
            self.cover.open()

    def _show_somewhere(self) -> None:
        if self.projections:
            return
        if self.window.chosen() is screen_of(self.owner):
            self.cover.open()
        else:
            self.window.open()

    def close(self) -> None:
        self.replay.stop()
        self.window.close()
        self.cover.close()

    def _keep_awake(self, wanted: bool) -> None:
        """Stop the displays from sleeping, or let them again. Nobody touches the laptop in a long scene."""
        # wakepy raises if the desktop's service has gone or misbehaves, whatever `on_fail` says.
        with suppress(Exception):
            if wanted and not self.awake:
                from wakepy import keep

                self._wakefulness.enter_context(keep.presenting(on_fail="pass"))
            elif not wanted:
                self._wakefulness.close()
        self.awake = wanted

    def adjust(self) -> None:
        """Bring every screen into line with the settings."""
        camera, framing = self.camera, self.controller.framing
        self._keep_awake(bool(self.projections))
        if not self.projections:
            self.replay.stop()
        elif camera is Camera.LOCKED and not framing:
            self._lock(self.projections[0].battle_scene.bounds)
            return
        areas = {Camera.LOCKED: QRectF(*framing) if framing else None, Camera.GM: self._steered}
        for each in self.projections:
            each.setup = setup_of(screen_of(each), self.preferences)
            each.blank, each.panels = self.blank, self.panels
            each.animated = self.preferences.flag("animations")
            each.aim(areas.get(camera))
        self.changed.emit()

    def _audience_now(self) -> Audience:
        controller = self.controller
        return controller.presenter.audience_by(lambda: controller.state, controller.audience)

    def _battle_changed(self, cues: Sequence[Cue]) -> None:
        if self._audience != (audience := self._audience_now()):
            self._audience, self._kept = audience, {}
        self.replay.stop()
        self.show_present(cues)

    def _pointed(self, order: Order | None) -> None:
        """Preview the order that the GM is pointing at."""
        # One aimed at something unknown leaves things as they were, and so tells nothing.
        if self.replay.running or self.controller.waiting:
            return
        target = getattr(order, "target", None)
        for each in self.projections:
            if not target or target in each.view.pieces:
                wanted = order if "card" in each.panels else None
                each.show_preview(preview(self.controller, each.shown, wanted) if wanted else None)

    def show_present(self, cues: Sequence[Cue] = ()) -> None:
        """Show the battle as it stands, and animate these cues."""
        if self.projections:
            self._show(shown := self._bulletin(), cues)
            waiting = self.controller.waiting if shown.prompt and "card" in self.panels else None
            for each in self.projections:
                each.show_preview(preview(self.controller, shown, waiting.order) if waiting else None)

    def _show_replayed(self, position: int) -> None:
        assert self.replay.chronicle
        self._show(past_bulletin(Storybook(self.replay.chronicle, self._kept), position, "Replay"))

    def _replay_toggled(self) -> None:
        if not self.replay.running:
            self.show_present()
        self.changed.emit()

    def _show(self, shown: Bulletin, cues: Sequence[Cue] = ()) -> None:
        for each in self.projections:
            each.present(shown, seen_cues(cues, each.view, shown.view))

    def choose_camera(self, camera: Camera) -> None:
        self.preferences.set("camera", camera.value)
        if camera is Camera.LOCKED and self.projections:
            self._lock(self.projections[0].shot)
        self.adjust()
        self._follow_gm()

    def _lock(self, area: QRectF) -> None:
        self.preferences.set("camera", Camera.LOCKED.value)
        self.controller.set_framing((area.x(), area.y(), area.width(), area.height()))
        self.adjust()

    def show_my_view(self) -> None:
        if self.camera is Camera.GM:
            self._steered = self._canvas.in_sight
            self.adjust()
        else:
            self._lock(self._layout.front.in_sight)

    def nudge(self, east: int, south: int) -> None:
        """Lock the camera, and move it by so many squares."""
        framing = self.controller.framing
        area = QRectF(*framing) if framing and self.camera is Camera.LOCKED else self.projections[0].shot
        self._lock(area.translated(east * SQUARE, south * SQUARE))

    def _follow_gm(self) -> None:
        """Follow the GM's own steering, unless a secret piece is selected: the map jumps to those."""
        if self.camera is not Camera.GM or not self.projections:
            return
        if set(self._game.selection) <= self.projections[0].view.pieces:
            self._steered = self._canvas.in_sight
            for each in self.projections:
                each.aim(self._steered)

    def toggle_blank(self) -> None:
        if self.blank_for_now is None:
            self.preferences.toggle("lit")
        else:
            self.blank_for_now = not self.blank_for_now
        self.adjust()

    def point(self) -> None:
        canvas = self._layout.front
        at: QPointF = canvas.centre if canvas.pointer is None else canvas.to_scene(canvas.pointer)
        self.ping.point(at)
        for each in self.projections:
            each.point(at)

    def event_key(self) -> str | None:
        """Return the key of the Critical Event that the players are being shown, if any."""
        event = self.view().spotlight
        return (event.key or None) if event else None

    def toggle_consequences(self) -> None:
        key = self.event_key()
        assert key
        self.controller.toggle_revealed(key)
