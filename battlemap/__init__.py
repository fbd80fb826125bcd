"""Battlemap runs mass battles at the table. The names in `__all__` are for scripts: see docs/scripting.md."""

from typing import TYPE_CHECKING

from battlemap.version import __version__ as __version__

__all__ = ["BadInput", "Battle", "Event", "Refusal", "SaveFailed", "Step", "Who", "new_battle", "open_battle"]

if TYPE_CHECKING:
    from battlemap.api import BadInput, Battle, Event, Refusal, SaveFailed, Step, Who, new_battle, open_battle
else:

    def __getattr__(name: str) -> object:
        # The window imports this package too, and must not wait for the rules to load.
        if name not in __all__:
            raise AttributeError(f"module 'battlemap' has no attribute {name!r}")
        from battlemap import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
