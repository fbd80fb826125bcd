"""Run Battlemap from a checkout with nothing but Python: python packaging/launch.py [--test] [ARGUMENTS]

It makes an environment in .venv, and installs into it whenever the requirements have changed.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = Path(os.environ.get("BATTLEMAP_VENV") or ROOT / ".venv").absolute()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_CHECK_QT = "from battlemap.drawing.startup import missing_libraries as m; raise SystemExit(m(window=False))"


def run(*command: object) -> int:
    return subprocess.call([str(word) for word in command])


def install(extras: str) -> None:
    # The install is editable, so it is stale too if the checkout has moved.
    wanted = hashlib.sha256(os.fsencode(ROOT))
    for name in ("pyproject.toml", "constraints.txt"):
        wanted.update((ROOT / name).read_bytes())
    stamp = VENV / f"installed{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    print(f"Setting up {VENV}. This takes a minute or two, once.", file=sys.stderr)
    if not (PYTHON.exists() and any(VENV.glob("installed*"))) and run(sys.executable, "-m", "venv", VENV):
        raise SystemExit("Python cannot make an environment. Debian, Ubuntu: sudo apt install python3-venv")
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    wanted_here = ("--prefer-binary", "--editable", f"{ROOT}{extras}")
    if run(*pip, "--only-binary=:all:", "--constraint", ROOT / "constraints.txt", *wanted_here):
        # The pinned versions have no wheels for some Pythons and some systems.
        print("Trying again with whichever versions suit this computer.", file=sys.stderr)
        if run(*pip, *wanted_here):
            raise SystemExit(
                "The libraries could not be installed. Either there is no network, which this needs once,"
                f" or one of them is not made for Python {sys.version.split()[0]} on this system."
                f" The lines above say which. To try another Python, first delete {VENV}."
            )
    stamp.write_text(wanted.hexdigest())


def main(arguments: "list[str]") -> int:
    if tuple(sys.version_info) < (3, 11):
        raise SystemExit(f"Battlemap needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    if arguments[:1] != ["--test"]:
        install("")
        return run(PYTHON, "-m", "battlemap", *arguments)
    install("[dev]")
    os.chdir(ROOT)
    return run(PYTHON, "-c", _CHECK_QT) or run(PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
