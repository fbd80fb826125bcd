"""Icons in any colour: the pictures in assets/icons, and a few plain strokes of our own."""

from functools import lru_cache

from PySide6.QtSvg import QSvgRenderer

from battlemap.resources import ASSETS

# The names that scenarios and the log use, where they differ from the file's.
_FILES = {
    "swords": "crossed-swords",
    "bow": "high-shot",
    "horse": "cavalry",
    "wolf": "wolf-head",
    "helm": "black-knight-helm",
    "veterans": "swords-emblem",
    "dragon": "spiked-dragon-head",
    "wings": "feathered-wing",
    "lily": "fleur-de-lys",
    "skull": "death-skull",
    "oak": "oak-leaf",
    "tower": "white-tower",
    "attack": "crossed-swords",
    "shot": "high-shot",
    "retaliation": "spears",
    "move": "boot-prints",
    "guard": "shield",
    "disengage": "run",
    "rout": "run",
    "rally": "flying-flag",
    "start": "flying-flag",
    "morale": "flying-flag",
    "destroyed": "death-skull",
    "commander": "visored-helm",
    "victory": "laurels",
    "effect": "hourglass",
    "heal": "health-normal",
    "ruling": "crown",
    "dice": "rolling-dices",
    "banner": "knight-banner",
    "dagger": "cloak-dagger",
    "magic": "magic-swirl",
    "bandage": "bandage-roll",
    "hero": "meeple",
    "twist": "lightning-arc",
    "gate": "medieval-gate",
    "wall": "defensive-wall",
    "temple": "greek-temple",
    "houses": "village",
    "cave": "cave-entrance",
    "camp": "camping-tent",
    "woods": "forest",
    "bridge": "stone-bridge",
    "marsh": "swamp",
    "fields": "wheat",
    "harbour": "anchor",
    "rubble": "stone-pile",
    "hidden": "sight-disabled",
    "cloaked": "hood",
    "ambush": "cloak-dagger",
    "spotted": "crosshair",
    "ability": "sparkles",
    "reminder": "crown",
    "machine": "catapult",
    "breach": "defensive-wall",
    "interlude": "duel",
    "general": "knight-banner",
}
_STROKES = {
    "beat": "M6 3h12v18l-6-5-6 5z",
    "handout": "M5 3h14v18H5zm4 5h6m-6 4h6m-6 4h3",
    "chart": "M5 20v-6m7 6V4m7 16V10",
    "more": "m6 15 6-6 6 6",
    "undo": "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
    "redo": "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3",
    "turn": "M20 4v5h-5m4.5 0A8 8 0 1 0 19 16",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "picture": "M3 5h18v14H3zm0 11 5-5 5 5 3-3 5 4M16 9v.1",
    "ruler": "M2 8h20v8H2zm5 0v4m5-4v3m5-3v4",
    "grid": "M4 4h16v16H4zm8 0v16m-8-8h16",
    "road": "M8 3 4 21M16 3l4 18M12 4v3m0 4v3m0 4v2",
    "check": "m5 13 4.5 4.5L19 7",
    "cross": "m6 6 12 12M18 6 6 18",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "right": "m9 5 7 7-7 7",
    "down": "m5 9 7 7 7-7",
    "edit": "m4 20 1-5L16 4l4 4L9 19zm10-14 4 4",
    "open": "M3 19V5h6l2 3h10v11z",
    "warning": "M12 4 2.5 20h19zm0 6v4.5m0 2.7v.1",
    "history": "M3.5 4v5h5M4 9a8.5 8.5 0 1 1-.2 5M12 8v4.5l3 2",
    "display": "M3 5h18v11H3zm5 15h8",
    "play": "m7 5 12 7-12 7z",
    "ladders": "M7 2v20M17 2v20M7 6.5h10M7 12h10M7 17.5h10",
    "flanked": "M2 12h11m-4-5 5 5-5 5m10-13v16",
    "outnumbered": "m5 5 7 6 7-6M5 13l7 6 7-6",
}


@lru_cache(maxsize=512)
def icon(name: str, colour: str) -> QSvgRenderer:
    """Return the named icon in this colour. An unknown name gives crossed swords."""
    if name in _STROKES:
        svg = (
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path fill="none"'
            ' stroke="currentColor" stroke-width="2.3" stroke-linecap="round" stroke-linejoin="round"'
            f' d="{_STROKES[name]}"/></svg>'
        )
    else:
        # A name comes from a battle file, so it only ever picks among the shipped files.
        shipped = {path.stem: path for path in (ASSETS / "icons").glob("*.svg")}
        svg = shipped.get(_FILES.get(name, name), shipped["crossed-swords"]).read_text(encoding="utf-8")
    return QSvgRenderer(svg.replace("currentColor", colour).encode())
