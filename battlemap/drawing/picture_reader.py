"""Reading a picture from its bytes, safely while other threads read pictures too."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImageReader

from battlemap.files.decoding.ordinary import kind_of


class PictureReader(QImageReader):
    """Reads an ordinary picture as the kind that its first bytes say, and no other."""

    def __init__(self, content: bytes) -> None:
        source = QBuffer()
        source.setData(content)
        super().__init__(source, kind_of(content).encode())
        self._source = source
        self.setAutoDetectImageFormat(False)
        # Qt holds a lock while it chooses a decoder, and calls the buffer, which needs Python's lock.
        # `read` and `size` let Python's go, and so can deadlock with a thread that loads an icon.
        # This call keeps it, and has the decoder chosen once and for all.
        self.jumpToImage(0)
