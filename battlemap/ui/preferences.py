"""What the app remembers between runs: the layout, the theme and the recent battles."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from time import time

from PySide6.QtCore import QByteArray, QSettings

from battlemap.resources import data_folder

_MOST_RECENT = 12


@dataclass(frozen=True)
class Recent:
    path: str
    name: str
    progress: str
    when: float


class Preferences:
    def __init__(self) -> None:
        self._settings = QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)

    def flag(self, key: str) -> bool:
        """Return whether a setting is on, as each is until it is switched off."""
        return str(self._settings.value(key, "true")).lower() != "false"

    def toggle(self, key: str) -> None:
        self.set(key, not self.flag(key))

    def text(self, key: str) -> str:
        return str(self._settings.value(key, ""))

    def layout(self, key: str) -> QByteArray:
        value = self._settings.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def set(self, key: str, value: bool | str | QByteArray) -> None:
        self._settings.setValue(key, value)

    def sync(self) -> None:
        self._settings.sync()

    def recent(self) -> list[Recent]:
        """Return the recent battles whose files are still there."""
        # `Path.is_file` would raise for a locked folder.
        return [each for each in self._recent() if os.path.isfile(each.path)]  # noqa: PTH113

    def remember(self, path: Path, name: str, progress: str) -> None:
        others = [each for each in self._recent() if each.path != str(path)]
        latest = [Recent(str(path), name, progress, time()), *others][:_MOST_RECENT]
        self.set("recent", json.dumps([asdict(each) for each in latest]))
        self.set("open", str(path))
        self.sync()

    def _recent(self) -> list[Recent]:
        # A list that cannot be read is no reason not to start.
        with suppress(ValueError, TypeError, KeyError):
            entries = json.loads(self.text("recent"))
            return [
                Recent(str(e["path"]), str(e["name"]), str(e["progress"]), float(e["when"])) for e in entries
            ]
        return []
