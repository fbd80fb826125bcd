"""Where the shipped assets and the user's own data live."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).parent
# The folder with pyproject.toml, unless the package runs from an install.
CHECKOUT = None if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent
# A wheel carries the assets inside the package; a checkout keeps them beside it.
ASSETS = (CHECKOUT or _PACKAGE) / "assets"


def data_folder() -> Path:
    """Return the folder for battles in progress and settings. BATTLEMAP_HOME moves it."""
    if home := os.environ.get("BATTLEMAP_HOME"):
        return Path(home)
    from platformdirs import user_data_path

    return user_data_path("Battlemap", appauthor=False)
