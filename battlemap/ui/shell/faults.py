"""An exception that nothing expected: the GM is told, it is written down, and play goes on."""

import logging
import platform
import sys
from contextlib import closing
from logging.handlers import RotatingFileHandler
from pathlib import Path

from battlemap.resources import data_folder
from battlemap.ui.widgets.notice import Notice
from battlemap.version import __version__

_MOST_BYTES = 1_000_000


def log_path() -> Path:
    return data_folder() / "faults.log"


def _write_down(error: BaseException) -> bool:
    where = f"Battlemap {__version__}, Python {platform.python_version()}, {platform.platform()}"
    record = logging.makeLogRecord({"msg": where, "exc_info": (type(error), error, error.__traceback__)})
    try:
        log_path().parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_path(), "a", _MOST_BYTES, 1, "utf-8", errors="backslashreplace")
    except OSError:
        return False
    with closing(handler):
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        handler.emit(record)
    return True


def report_fault(notice: Notice, error: BaseException) -> None:
    # A packaged app on Windows has no console.
    if sys.stderr:
        sys.__excepthook__(type(error), error, error.__traceback__)
    details = f" The details are in {log_path()}" if _write_down(error) else ""
    what = f"{type(error).__name__}: {str(error)[:200]}"
    text = f"Something went wrong ({what}). Every finished step is kept.{details}"
    # A fault in painting would otherwise be told, and so painted, without end.
    if text != notice.text:
        notice.tell(text)
