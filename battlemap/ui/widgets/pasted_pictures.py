"""Finding a picture in what was copied or dragged."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage, QImageWriter
from PySide6.QtWidgets import QApplication

# A picture's file, its bytes, or the pixels that the system hands over.
Given = Path | bytes | QImage
# Taken as bytes, since Qt would decode them in the window's own thread, and with no limits.
_KINDS = tuple(f"image/{kind}" for kind in ("png", "jpeg", "webp", "gif", "avif", "svg+xml"))


def _file_in(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)


def has_picture(data: QMimeData | None = None) -> bool:
    """Whether this, or else the clipboard, is a picture."""
    if not (data := data or QApplication.clipboard().mimeData()):
        return False
    if path := _file_in(data):
        from battlemap.files.maps import MAP_SUFFIXES

        return path.suffix.lower() in MAP_SUFFIXES
    text = data.text().strip()
    # Office programs add a picture to copied words. A browser adds only its address to a copied picture.
    pictured = data.hasImage() or any(map(data.hasFormat, _KINDS))
    return text.startswith("<svg") or (
        pictured and (text.startswith("<?xml") or len(text.split(None, 1)) < 2)
    )


def picture_in(data: QMimeData | None = None) -> Given | None:
    """Return the picture that this, or else the clipboard, is."""
    data = data or QApplication.clipboard().mimeData()
    if not has_picture(data):
        return None
    as_bytes = (bytes(data.data(kind).data()) for kind in _KINDS if data.hasFormat(kind))
    if found := _file_in(data) or next(filter(None, as_bytes), None):
        return found
    # Pixels that the system cannot hand over after all are refused like any damaged picture.
    return (data.imageData() or b"?") if data.hasImage() else data.text().encode()


def as_source(given: Given) -> Path | bytes:
    """Turn pixels into a PNG. That is slow, so it is for a background job."""
    if not isinstance(given, QImage):
        return given
    writer = QImageWriter(out := QBuffer(), b"png")
    writer.write(given)
    return bytes(out.data().data())
