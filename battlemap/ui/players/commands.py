"""The Players menu."""

from collections.abc import Collection
from functools import partial
from itertools import starmap

from battlemap.rules.core.views import Audience
from battlemap.ui.command_ids import PLAYERS_WINDOW
from battlemap.ui.players.camera import Camera
from battlemap.ui.players.panels.arranging import PANELS
from battlemap.ui.players.projector import Projector
from battlemap.ui.players.settings import DisplayForm, ask_audience
from battlemap.ui.widgets.commands import Command

_CAMERAS = {Camera.ACTION: "Follow the action", Camera.GM: "Follow me", Camera.LOCKED: "Lock the camera"}
_NUDGES = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


def _toggle_window(projector: Projector) -> None:
    projector.toggle_window()
    window, controller = projector.window.projection, projector.controller
    if not window or controller.outermost.audience.sides:
        return
    every_side = Audience(tuple(controller.state.sides))
    if controller.presenter.players_view(controller.state, every_side).pieces - window.view.pieces:
        news = "No side is marked as the players', so they see no hidden unit, not even their own."
        projector.notice.tell(news, partial(ask_audience, projector), "Mark their sides…")


def players_commands(projector: Projector, taken: Collection[str]) -> list[Command]:
    """Return the Players menu. `taken` holds the keys that the mode has its own uses for."""

    def unseen() -> str | None:
        return None if projector.projections else "The players' window is not open: press F5"

    def panel(key: str, name: str) -> Command:
        def switch() -> None:
            projector.show_panels({*projector.panels} ^ {key})

        return set_up(
            f"players.panel-{key}", name, switch, checked=lambda: key in projector.panels, under="Panels"
        )

    def camera(way: Camera, name: str) -> Command:
        key, choose = f"players.camera-{way.value}", partial(projector.choose_camera, way)
        return Command("Players/camera", key, name, choose, checked=lambda: projector.camera is way)

    show, set_up = partial(Command, "Players/show"), partial(Command, "Players/set-up")
    aim = partial(Command, "Players/aim", why_not=unseen)
    return [
        show(
            PLAYERS_WINDOW,
            "Players' window",
            partial(_toggle_window, projector),
            "F5",
            tip="The map without its secrets, on the projector or TV",
            icon="display",
            checked=lambda: projector.window.projection is not None,
            everywhere=True,
        ),
        show(
            "players.cover",
            "Players' view on this screen",
            projector.toggle_cover,
            "F11",
            "For a mirrored display. F11 or Esc comes back",
        ),
        show(
            "players.blank",
            "Blank",
            projector.toggle_blank,
            "B",
            checked=lambda: projector.blank,
        ),
        show(
            "players.ping",
            "Ping",
            projector.point,
            " ".join(key for key in ("P", "Shift+P") if key not in taken),
            tip="Draw their eyes to where the pointer is",
            why_not=unseen,
        ),
        show(
            "players.reveal",
            "Reveal the consequences",
            projector.toggle_consequences,
            "Ctrl+Shift+V",
            why_not=lambda: None if projector.event_key() else "No Critical Event is being shown",
            checked=lambda: projector.event_key() in projector.controller.audience.revealed,
        ),
        show(
            "players.replay",
            "Replay",
            projector.replay.toggle,
            "Ctrl+F5",
            tip="From the start, or from the step shown in the history",
            checked=lambda: projector.replay.running,
        ),
        *starmap(camera, _CAMERAS.items()),
        aim(
            "players.my-view",
            "Show them my view",
            projector.show_my_view,
            "Shift+F5",
            everywhere=True,
        ),
        *(
            aim(
                f"players.pan-{way.lower()}",
                f"Pan their view {way.lower()}",
                partial(projector.nudge, *step),
                f"Ctrl+Shift+{way}",
                tip="By one square",
                repeats=True,
            )
            for way, step in _NUDGES.items()
        ),
        *starmap(panel, PANELS.items()),
        set_up(
            "players.bare",
            "The bare map",
            lambda: projector.show_panels(() if projector.panels else PANELS),
            tip="No panels at all, as for miniatures on a screen laid flat",
            checked=lambda: not projector.panels,
        ),
        set_up("players.audience", "What the players know…", partial(ask_audience, projector)),
        set_up("players.display", "Display and true scale…", partial(DisplayForm, projector)),
    ]
