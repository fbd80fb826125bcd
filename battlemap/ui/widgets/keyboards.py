"""Keys on other systems and other layouts than those that the commands are written for."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

# macOS keeps these for itself, and its laptops have no Del.
_ON_A_MAC = {
    "Ctrl+H": "Alt+H",
    "Ctrl+M": "Alt+M",
    "Ctrl+Space": "Alt+Space",
    "Ctrl+F5": "Alt+F5",
    "F11": "Ctrl+Shift+F",
    "Del": "Backspace Del",
}
# What a US keyboard has at each place. Windows and Linux number the places alike, and X11 and Wayland add 8.
_ROWS = {2: "1234567890", 16: "QWERTYUIOP[]", 30: "ASDFGHJKL", 44: "ZXCVBNM"}
_BY_SCAN_CODE = {first + n: key for first, row in _ROWS.items() for n, key in enumerate(row)}
# By the number that macOS gives each place.
_BY_MAC_CODE = dict(enumerate("ASDFHGZXCV BQWERYT123465 97 80]OU[IP LJ K    NM"))


def for_this_system(keys: str) -> list[str]:
    """Split a list of shortcuts at its spaces, replacing those that this system keeps for itself."""
    swaps = _ON_A_MAC if sys.platform == "darwin" else {}
    return " ".join(swaps.get(each, each) for each in keys.split()).split()


def as_us_key(event: QKeyEvent) -> QKeyEvent | None:
    """Return the press that this key would be on a US keyboard, if it is no Latin letter or digit here."""
    if Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z or Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_9:
        return None
    if sys.platform == "darwin":
        # Its code for A is 0, which is also what an event has that came from no keyboard.
        real = event.text().isalpha() or event.nativeVirtualKey()
        key = _BY_MAC_CODE.get(event.nativeVirtualKey(), "").strip() if real else ""
    else:
        key = _BY_SCAN_CODE.get(event.nativeScanCode() - (0 if sys.platform == "win32" else 8), "")
    # A Latin layout has the letter somewhere else, and this key is some sign.
    if not key or ord(key) == event.key() or (key.isalpha() and event.key() < 0x250):
        return None
    return QKeyEvent(event.type(), ord(key), event.modifiers(), key.lower(), event.isAutoRepeat())
