import subprocess
import sys

from PIL import Image

RACE = """
import pathlib, sys, threading
from PySide6.QtGui import QGuiApplication, QImage, QImageReader
from battlemap.drawing.picture_reader import PictureReader

app = QGuiApplication([])
content, widths = pathlib.Path(sys.argv[1]).read_bytes(), []
sys.setswitchinterval(1e-5)
read = lambda: widths.extend(PictureReader(content).read().width() for _ in range(1000))
thread = threading.Thread(target=read)
thread.start()
while thread.is_alive():
    QImageReader.supportedImageFormats()
    QImage.fromData(content)
print(widths.count(8))
"""


def test_the_window_can_load_icons_while_a_thread_reads_a_picture(tmp_path):
    Image.new("RGB", (8, 8)).save(path := tmp_path / "dot.png")
    # In a process of its own, since the fault is a deadlock.
    race = subprocess.run([sys.executable, "-c", RACE, path], capture_output=True, text=True, timeout=120)
    assert race.stdout.strip() == "1000"
