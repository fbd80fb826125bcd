"""Opening the window."""

import signal
import sys
from pathlib import Path
from types import TracebackType

from battlemap.drawing.startup import application, missing_display, missing_libraries
from battlemap.rules.core.errors import BadInput


def run(file: str | None) -> int:
    if advice := missing_libraries(window=True):
        print(f"battlemap: {advice}", file=sys.stderr)
        return 2
    if advice := missing_display():
        raise BadInput(f"{file} needs a window, and {advice}" if file else advice)
    from battlemap.ui.shell.desktop import DesktopApp

    desktop = DesktopApp.start()
    app = application()
    app.setApplicationName("Battlemap")
    app.setDesktopFileName("battlemap")
    from battlemap.ui.shell.window import MainWindow

    window = MainWindow()
    if desktop:
        desktop.file_opened.connect(window.open)
    if file:
        try:
            window.start(file)
        except BadInput as error:
            # A damaged battle that was opened by a double click has no console to complain in.
            if not window.offer_backup(Path(file), str(error)):
                raise
    else:
        window.resume()
    if window.cramped:
        window.showMaximized()
    else:
        window.show()

    def unexpected(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        # Logging is slow to import, and most runs never need it.
        from battlemap.ui.shell.faults import report_fault

        report_fault(window.notice, error)

    sys.excepthook = unexpected
    # Nothing is ever unsaved, so Ctrl+C may stop the program at once.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return app.exec()
