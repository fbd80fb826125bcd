import csv
import errno
import io
import re
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QApplication

from battlemap.cli import main
from battlemap.drawing.startup import application
from battlemap.rules.core.views import Audience
from tests.rules.locations.support import HERO, Battle, ally, foe
from tests.support import Game, scenario, unit
from tests.ui.gm import settle
from tests.ui.players.support import AWKWARD, FORMATS, exported

SVG = "{http://www.w3.org/2000/svg}"
NAMES = [*AWKWARD, "[x](y) &amp; `z`", "1. _a_ \\", "@SUM(A1)"]


@pytest.fixture(autouse=True)
def fonts(qapp):
    application()


def grid():
    units = [unit(f"u{n}", ["blue", "red"][n % 2], 5 + 9 * n, 9, name=name) for n, name in enumerate(NAMES)]
    game = Game(*units, name=NAMES[0], sides=[{"id": "red", "name": NAMES[2]}])
    game.do("casualties", units="u1", amount=10)
    game.end(5)
    return game


def locations():
    units = [(ally, foe)[n % 2](f"u{n}") | {"name": name} for n, name in enumerate(NAMES)]
    battle = Battle(*units, name=NAMES[0], party=[HERO])
    battle.do("destroy", units="u1", save=False)
    battle.end_turn()
    return battle


both_modes = pytest.mark.parametrize("made", [grid, locations])


def export(game, kind, suffix, width=300):
    return exported(game.controller.chronicle(players=False), kind, suffix, width)


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.texts, self.sources = [], []
        self.feed(text)

    def handle_data(self, data):
        self.texts.append(data)

    def handle_starttag(self, tag, attributes):
        self.sources += [value for key, value in attributes if key in ("src", "href")]


@both_modes
def test_the_html_report_is_whole_in_itself_and_keeps_names_as_typed(made):
    page = Page(export(made(), "report", "html").decode())
    assert set(NAMES) <= set(page.texts)
    assert {"Turning points", "The cost"} <= set(page.texts)
    # The map now, the chart, and one for each of two rounds.
    assert [source.partition("/")[0] for source in page.sources] == ["data:image"] * 4


@both_modes
def test_the_markdown_report_keeps_names_as_typed(made):
    document = QTextDocument()
    document.setMarkdown(export(made(), "report", "md").decode())
    cells = re.split("[\n\ufdd0\ufdd1]", document.toPlainText())
    assert set(NAMES) <= set(cells)
    assert document.toHtml().count("<img") == 4


@both_modes
def test_no_cell_of_the_losses_is_a_formula(made):
    rows = list(csv.DictReader(io.StringIO(export(made(), "losses", "csv").decode("utf-8-sig"))))
    fates = {row["Name"]: row["Fate"] for row in rows}
    assert {"<b>Orcs</b>", "'=1+1", "Åsa 戦い | *x*", "'@SUM(A1)"} <= fates.keys()
    assert fates["'=1+1"] == "Destroyed"


def test_the_losses_count_heads():
    game = Game(unit("a", "blue", 5, 5, creatures=[{"name": "Orc", "count": 100}]), unit("b", "red", 30, 5))
    game.do("casualties", units="a", amount=5)
    assert export(game, "losses", "csv").decode().splitlines()[1] == '"Blue","a","Fighting",20,15,100,75,2,23'


@both_modes
def test_an_svg_is_well_formed_and_needs_no_fonts(made):
    svg = ElementTree.fromstring(export(made(), "picture", "svg", 2000))
    texts = list(svg.iter(f"{SVG}text"))
    assert svg.get("viewBox").split()[2] == "2000"
    assert NAMES[0] in [each.text for each in texts]
    assert {each.get("fill-opacity") for each in texts} == {"0"}


def test_the_players_get_cards_for_their_own_pieces_six_to_a_page():
    leader = {"name": "Aldith", "abilities": ["born-leader"]}
    units = [unit(f"u{n}", "red" if n else "blue", 5 + 6 * n, 9, commander=leader) for n in range(6)]
    game = Game(*units, machines=[{"id": "bolt", "kind": "machine", "guard": "u0", "ac": 15, "hp": 50}])
    game.controller.set_audience(Audience(("blue",)))
    pages = [exported(game.controller.chronicle(players=each), "cards", "pdf") for each in (False, True)]
    assert [len(re.findall(rb"/Type /Page\b", pdf)) for pdf in pages] == [3, 1]
    chronicle = game.controller.chronicle(players=True)
    sheets = {sheet.title: sheet for sheet in chronicle.presenter.sheets(chronicle.sight())}
    assert [name for name, _ in sheets["Aldith"].lines] == ["Leads", "Born leader"]
    assert ("Hit points", "50/50") in sheets["bolt"].figures


@pytest.fixture
def saved(tmp_path):
    grid().file.save_as(tmp_path / "a.battle")
    return lambda out, *more: main(["export", str(tmp_path / "a.battle"), str(tmp_path / out), *more])


@pytest.mark.parametrize(("kind", "suffix"), FORMATS)
def test_the_command_writes_each_format_by_its_ending(saved, tmp_path, kind, suffix):
    starts = {
        "gif": b"GIF89a",
        "png": b"\x89PNG",
        "svg": b"<?xml",
        "pdf": b"%PDF",
        "html": b"<!DOCTYPE",
        "md": b"# ",
        "csv": b"\xef",
    }
    assert (
        saved(
            f"out.{suffix.upper()}", "--view", "players", "--width", "300", *["--cards"] * (kind == "cards")
        )
        == 0
    )
    assert (tmp_path / f"out.{suffix.upper()}").read_bytes().startswith(starts[suffix])


def test_the_command_exports_any_step_or_round(saved, tmp_path):
    def fate(*when):
        assert saved("a.csv", *when) == 0
        return next(line for line in (tmp_path / "a.csv").read_text("utf-8").splitlines() if "1+1" in line)

    assert "Fighting" in fate("--step", "1") == fate("--round", "1")
    assert "Destroyed" in fate("--step", "2") == fate("--round", "2")
    assert fate("--view", "players", "--side", "blue", "--no-enemy-figures").endswith(
        '"Destroyed"' + ',""' * 6
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["a.png", "--step", "99"], "the steps go from 0 to 7"),
        (["a.png", "--step", "-1"], "there is no step -1"),
        (["a.png", "--round", "9"], "has not reached round 9"),
        (["a.png", "--width", "0"], "the width must be"),
        (["a.html", "--width", "9000"], "at most 4,000"),
        (["a.png", "--cards"], "ends in .pdf"),
        (["a.png", "--side", "blue"], "add --view players"),
        (["a.png", "--view", "players", "--side", "bleu"], "blue"),
    ],
)
def test_a_bad_request_names_its_cause(saved, tmp_path, capsys, words, cause):
    assert saved(*words) == 2
    assert cause in capsys.readouterr().err
    assert [each.name for each in tmp_path.iterdir()] == ["a.battle"]


def test_a_full_disk_leaves_the_earlier_file_whole(gm, tmp_path, monkeypatch):
    def full(path, content):
        with path.open("wb") as file:
            file.write(content[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "a.csv").write_bytes(b"earlier")
    gm.pick_example("first-skirmish")
    monkeypatch.setattr(Path, "write_bytes", full)
    assert main(["export", "first-skirmish", str(tmp_path / "a.csv")]) == 2
    gm.export("Ctrl+E", tmp_path / "b.png", width=300)
    assert "b.png: No space left on device" in gm.form.error.text()
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [("a.csv", b"earlier")]


def test_a_snapshot_owes_nothing_to_the_zoom_or_the_theme(gm, tmp_path):
    gm.pick_example("first-skirmish")
    gm.export("Ctrl+E", tmp_path / "1.png", width=500)
    gm.key("+", "+", "+", "Ctrl+Left")
    gm.menu("View", "Dark theme")
    gm.export("Ctrl+E", tmp_path / "2.png", width=500)
    gm.export("Ctrl+E", tmp_path / "part.png", width=500, area="What is in view")
    gm.menu("View", "Dark theme")
    main(
        [
            "export",
            str(gm.page.game.file.path),
            str(tmp_path / "3.png"),
            "--width",
            "500",
            "--view",
            "players",
        ]
    )
    one, two, three, part = ((tmp_path / f"{n}.png").read_bytes() for n in (1, 2, 3, "part"))
    assert one == two == three != part


def test_the_clipboard_gets_the_players_picture_of_the_step_in_sight(gm):
    gm.open(scenario(unit("a", "blue", 9, 9), unit("b", "red", 30, 9), unit("c", "red", 55, 35, hidden=True)))
    chronicle = gm.controller.chronicle(players=True)
    gm.drag("a", (12, 14))
    assert gm["a"].at == (12, 14)
    gm.key(",", "Ctrl+Shift+C")
    copied = QApplication.clipboard().image()
    assert copied == QImage.fromData(exported(chronicle, "picture", "png", 2000))
    gm.key("Ctrl+E")
    gm.form.fields["view"].setCurrentIndex(1)
    gm.push(gm.form.copy)
    assert QApplication.clipboard().image() != copied
    assert gm.form is None


def test_each_export_has_a_preview_and_can_be_abandoned(gm, tmp_path):
    def preview(entry):
        gm.come_back()
        gm.menu("File", entry)
        while gm.form.busy:
            settle()
        assert gm.form.width() <= 1366 and gm.form.height() <= 700
        return gm.form.preview

    gm.open(scenario(*(unit(f"u{n}", f"s{n}", 9 + 9 * n, 9, name=name) for n, name in enumerate(AWKWARD))))
    assert all(name in preview("Export the report…").document.toPlainText() for name in AWKWARD[:1])
    table = preview("Export the losses…").table
    assert [table.item(row, 1).text() for row in range(3)] == AWKWARD
    assert preview("Cards to print…").picture.image.width() == 794
    gm.come_back()
    gm.export("Ctrl+Shift+E", tmp_path / "report.md", suffix="Markdown", width=300)
    assert (tmp_path / "report.md").read_text("utf-8").startswith("# ")
    gm.window.commands.run("export.report")
    assert gm.form.busy
    gm.window.close_battle()
    settle()
    assert gm.form is None
