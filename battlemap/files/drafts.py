"""Writing a file so that a failure leaves any earlier one whole."""

import os
import re
import secrets
import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_DRAFT = re.compile(r"\.[0-9a-f]{12,16}\.draft(-journal)?")
_STALE_SECONDS = 3600


def _sweep(folder: Path, mark: str) -> None:
    """Delete the drafts that killed programs left: any of the same file, and others' once they are old."""
    with suppress(OSError):
        for draft in [each for each in folder.glob(".*.draft*") if _DRAFT.fullmatch(each.name)]:
            if draft.name.startswith(f".{mark}") or time.time() - draft.stat().st_mtime > _STALE_SECONDS:
                draft.unlink()


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Yield an empty draft beside `path`, which takes its place once the block has finished.

    It keeps no copy of what it replaces, as `safe.write_file` does.
    """
    path = path.resolve()
    mark = f"{zlib.crc32(os.fsencode(path.name)):08x}"
    _sweep(path.parent, mark)
    draft = path.with_name(f".{mark}{secrets.token_hex(4)}.draft")
    draft.touch(exist_ok=False)
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        with suppress(OSError):
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
