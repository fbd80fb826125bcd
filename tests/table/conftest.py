from tests.ui.conftest import gm  # noqa: F401
