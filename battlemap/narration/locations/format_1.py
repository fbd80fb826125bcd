"""What each line of a format-1 location battle meant. That format's sentences can no longer change."""

from dataclasses import replace

from battlemap.narration.log import Importance, LogEntry, Share
from battlemap.narration.told import Told, told

_PLAIN_TO_SEE = frozenset({"destroyed", "broken-shield", "check", "cross", "victory", "twist"})
_TOLD = _PLAIN_TO_SEE | {
    *("attack", "shot", "move", "guard", "shield", "morale", "rally", "rout", "disengage"),
    *("dagger", "spyglass", "effect", "hero", "heal", "start"),
}
# Their notes hold no unit's figures.
_PLAIN_NOTES = frozenset({"check", "cross", "victory", "twist", "hero"})
_ANNOUNCED = ("Critical Event: ", "The Final Confrontation begins", "The GM ended the battle")


def from_format_1(line: LogEntry) -> Told:
    icon = line.icon
    if icon != "edit" and len(line.spans) == 1 and line.title.startswith(_ANNOUNCED):
        return replace(told(line, _importance(line), Share.NOTE, plain_to_see=True), roll=None)
    share = Share.NOTE if icon in _PLAIN_NOTES else Share.FIGURES if icon in _TOLD else Share.NOTHING
    return told(line, _importance(line), share, plain_to_see=icon in _PLAIN_TO_SEE)


def _importance(line: LogEntry) -> Importance:
    icon, title = line.icon, line.title
    if icon == "heading":
        return Importance.ROUND if title.startswith("Turn") else Importance.PHASE
    if icon == "victory":
        return (
            Importance.SCORE if title.startswith(("Event Points", "Victory Points")) else Importance.VICTORY
        )
    if icon in ("destroyed", "broken-shield", "twist") or title == "The Final Confrontation begins":
        return Importance.MOMENT
    if icon == "cross" and not title.startswith("Failure "):
        return Importance.MOMENT
    return {"edit": Importance.EDIT, "attack": Importance.BLOW, "shot": Importance.BLOW}.get(
        icon, Importance.DETAIL
    )
