"""What each line of format 1's log meant. That format held only sentences, which can no longer change."""

import re
from typing import Any

from battlemap.rules.core.system import Json

# How the working of a roll began: "17 = d20 (4, 15; …".
_THROW = re.compile(r"(−?\d+) = (\d*d\d+) \((\d+(?:(?:, | or )\d+)*)")
_IMPORTANCE = {"edit": "edit", "attack": "blow", "shot": "blow", "victory": "victory", "destroyed": "moment"}

# The kinds of line that the players were told on a grid; the first even if they named no side's piece.
_GENERAL = {"start", "victory", "interlude", "breach", "gate"}
_TOLD_ON_A_GRID = _GENERAL | {
    *("attack", "shot", "move", "turn", "guard", "disengage", "retaliation", "morale", "rout", "rally"),
    *(
        "destroyed",
        "commander",
        "heal",
        "effect",
        "ruling",
        "ability",
        "machine",
        "hidden",
        "spotted",
        "ambush",
    ),
}
_GRID_SHARES = {"victory": "note", "commander": "title", "interlude": "title", "spotted": "title"}

# The kinds of line that they were told among locations.
_PLAIN_TO_SEE = {"destroyed", "broken-shield", "check", "cross", "victory", "twist"}
_WITH_NOTE = {"check", "cross", "victory", "twist", "hero"}
_TOLD_AMONG_LOCATIONS = _PLAIN_TO_SEE | {
    *("attack", "shot", "move", "guard", "shield", "morale", "rally", "rout", "disengage"),
    *("dagger", "spyglass", "effect", "heal", "start"),
}
_ANNOUNCED = ("Critical Event: ", "The Final Confrontation begins", "The GM ended the battle")


def as_event(mode: str, line: Json) -> list[Any]:
    """Return the stored `Told` event for one line."""
    icon, spans, workings, badge = (
        line["kind"],
        line["spans"],
        line.get("workings", []),
        line.get("badge", ""),
    )
    throw = next(filter(None, map(_THROW.match, workings)), None)
    fields = {
        "icon": icon,
        "title": [_who(**span) for span in spans],
        "note": line.get("note", ""),
        "workings": [working.partition(" = ")[::2] for working in workings],
        "badge": badge,
        "harmful": badge.startswith("−"),
        "importance": "detail",
        "share": "nothing",
        "roll": throw and (throw[1], f"{throw[2]} ({throw[3]})"),
        "felt": False,
        "plain_to_see": False,
    }
    if meaning := {"grid": _on_a_grid, "locations": _among_locations}.get(mode):
        fields |= meaning(icon, "".join(span["text"] for span in spans), spans)
    return ["Told", fields]


def _who(text: str, side: str | None = None, secret: bool = False) -> list[Any]:
    known_to = [side] if side else []
    return ["", text, side, known_to if secret else None, ""]


def _on_a_grid(icon: str, title: str, spans: list[Json]) -> Json:
    pieces = sum(bool(span.get("side")) for span in spans)
    told = icon in (_TOLD_ON_A_GRID if pieces else _GENERAL) and not title.endswith(" stayed hidden")
    importance = "round" if icon == "heading" else _IMPORTANCE.get(icon, "detail")
    if icon in ("rout", "breach", "ambush") or (icon == "commander" and title.endswith(" fell")):
        importance = "moment"
    return {
        "importance": importance,
        "share": _GRID_SHARES.get(icon, "figures") if told else "nothing",
        "felt": importance == "blow" and pieces == 2,
    }


def _among_locations(icon: str, title: str, spans: list[Json]) -> Json:
    importance = _IMPORTANCE.get(icon, "detail")
    if icon == "heading":
        importance = "round" if title.startswith("Turn") else "phase"
    elif icon == "victory":
        importance = "score" if title.startswith(("Event Points", "Victory Points")) else "victory"
    elif (
        icon in ("broken-shield", "twist")
        or title == "The Final Confrontation begins"
        or (icon == "cross" and not title.startswith("Failure "))
    ):
        importance = "moment"
    if icon != "edit" and len(spans) == 1 and title.startswith(_ANNOUNCED):
        return {"importance": importance, "share": "note", "plain_to_see": True, "roll": None}
    share = "note" if icon in _WITH_NOTE else "figures" if icon in _TOLD_AMONG_LOCATIONS else "nothing"
    return {"importance": importance, "share": share, "plain_to_see": icon in _PLAIN_TO_SEE}
