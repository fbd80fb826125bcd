"""The row of a form in which a picture is chosen."""

from PySide6.QtWidgets import QWidget

from battlemap.rules.core.pictures import Image
from battlemap.ui.prepare.workshop import Workshop
from battlemap.ui.widgets.basics import Button, label, side_by_side


class PictureField(QWidget):
    def __init__(self, workshop: Workshop, picture: Image | None) -> None:
        super().__init__()
        self.choose = Button("Picture…", lambda: workshop.pictures.for_handout(self.take), icon="picture")
        self._none = Button("No picture", lambda: self.take(None), tone="flat")
        self._about = label(tone="muted")
        side_by_side(self, self.choose, self._about, self._none).addStretch()
        self.destroyed.connect(workshop.pictures.give_up)
        self.take(picture)

    def take(self, picture: Image | None) -> None:
        self.picture = picture
        self._about.setText(f"{picture.width} × {picture.height}" if picture else "")
        self._none.setVisible(picture is not None)
