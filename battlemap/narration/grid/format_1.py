"""What each line of a format-1 grid battle meant. That format's sentences can no longer change."""

from battlemap.narration.log import Importance, LogEntry, Share
from battlemap.narration.told import Told, told

_BLOWS = frozenset({"attack", "shot"})
# Told even if they name no side's piece.
_GENERAL = frozenset({"start", "victory", "interlude", "breach", "gate"})
_TOLD = _BLOWS | _GENERAL | {
    *("move", "turn", "guard", "disengage", "retaliation", "morale", "rout", "rally", "destroyed"),
    *("commander", "heal", "effect", "ruling", "ability", "machine", "hidden", "spotted", "ambush"),
}  # fmt: skip
_SHARES = {"victory": Share.NOTE} | dict.fromkeys(("commander", "interlude", "spotted"), Share.TITLE)
_IMPORTANCES = {
    "heading": Importance.ROUND,
    "edit": Importance.EDIT,
    "victory": Importance.VICTORY,
    **dict.fromkeys(_BLOWS, Importance.BLOW),
    **dict.fromkeys(("destroyed", "rout", "breach", "ambush"), Importance.MOMENT),
}


def from_format_1(line: LogEntry) -> Told:
    icon, sided = line.icon, sum(bool(span.side) for span in line.spans)
    fell = icon == "commander" and line.title.endswith(" fell")
    importance = Importance.MOMENT if fell else _IMPORTANCES.get(icon, Importance.DETAIL)
    shared = icon in (_TOLD if sided else _GENERAL) and not line.title.endswith(" stayed hidden")
    share = _SHARES.get(icon, Share.FIGURES) if shared else Share.NOTHING
    return told(line, importance, share, felt=icon in _BLOWS and sided == 2)
