"""Draw the welcome screen's pictures of the examples: python packaging/generate.py example_pictures"""

from PySide6.QtGui import QImage

from battlemap.drawing.ink import inking
from battlemap.drawing.scene import scene_of
from battlemap.drawing.startup import without_display
from battlemap.files.examples import Example, examples
from battlemap.files.opening import open_copy

WIDTH = 900


def draw(example: Example) -> None:
    controller, file = open_copy(example.path)
    scene = scene_of(example.mode, controller.view)
    zoom = WIDTH / scene.bounds.width()
    image = QImage(WIDTH, int(scene.bounds.height() * zoom), QImage.Format.Format_RGB32)
    with inking(image) as ink:
        ink.painter.scale(zoom, zoom)
        ink.painter.translate(-scene.bounds.topLeft())
        scene.paint_whole(ink.painter, zoom)
    if not image.save(str(example.picture), quality=86):
        raise SystemExit(f"{example.picture} cannot be written")
    file.close()


if __name__ == "__main__":
    with without_display():
        for each in examples():
            draw(each)
