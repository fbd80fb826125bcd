"""A picture on the clipboard becomes the map, a token or a handout."""

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from battlemap.ui.story.picture_field import PictureField
from battlemap.ui.widgets.pasted_pictures import has_picture
from tests.files.picture_files import SAMPLES, picture
from tests.support import scenario, unit
from tests.ui.preparing_gm import await_picture, new, pick


@pytest.fixture
def copy(gm, tmp_path):
    def put(how="pixels", text=""):
        path, data = picture(tmp_path / "map.png"), QMimeData()
        if how == "pixels":
            data.setImageData(QImage(str(path)))
        elif how == "file":
            data.setUrls([QUrl.fromLocalFile(str(path))])
        elif how == "bytes":
            data.setData("image/png", path.read_bytes())
        else:
            data.setData("image/svg+xml", (SAMPLES / how).read_bytes())
        if text:
            data.setText(text)
        QApplication.clipboard().setMimeData(data)

    yield put
    QApplication.clipboard().clear()


def paste(gm):
    gm.key("Ctrl+V")
    await_picture(gm)


@pytest.mark.parametrize("how", ["pixels", "file", "bytes"])
def test_it_becomes_the_map_and_can_be_undone(gm, copy, how):
    new(gm)
    copy(how, "https://maps.invalid/map.png")
    paste(gm)
    assert (gm.state.image.width, gm.state.image.height) == (300, 200)
    gm.form.reject()
    gm.come_back()
    gm.canvas.setFocus()
    gm.key("Ctrl+Z")
    assert not gm.state.image


def test_it_goes_on_the_selected_tokens(gm, copy):
    gm.open(scenario(unit("a", "blue", 40, 30), unit("b", "red", 50, 30)))
    gm.key("F2")
    gm.click("b")
    copy()
    paste(gm)
    assert gm["b"].portrait and not gm["a"].portrait and not gm.state.image
    gm.key("Ctrl+Z")
    assert not gm["b"].portrait


def test_it_begins_a_battle_on_the_welcome_screen(gm, copy):
    copy()
    paste(gm)
    assert gm.state.image


def test_it_lies_under_a_wars_map(gm, copy):
    gm.pick_example("ashfang-war")
    copy()
    paste(gm)
    assert gm.state.image


def test_in_a_beats_form_it_is_the_picture_to_show(gm, copy):
    new(gm)
    pick(gm, "Story", "Add a beat…")
    copy()
    paste(gm)
    assert gm.form.findChild(PictureField).picture.width == 300 and not gm.state.image


def test_a_pasted_picture_has_the_same_limits(gm, copy):
    new(gm)
    copy("deep.svg")
    paste(gm)
    assert "The pasted picture: is nested too deep" in gm.notice


def test_words_that_come_with_a_picture_of_themselves_are_words(copy):
    copy("pixels", "200 orcs")
    assert not has_picture()
