"""Importing and searching 5,000 creatures, and drawing a large map picture."""

import io
import json
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from time import perf_counter

from PIL import Image
from PySide6.QtCore import QEventLoop, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from battlemap.drawing.map_picture import MapPicture
from battlemap.files.library import keep, own, own_path, shipped
from battlemap.resources import data_folder
from battlemap.rules.core.system import Json
from battlemap.ui.bestiary.importing import import_creatures
from battlemap.ui.grid.prepare.bestiary_panel import BestiaryPanel
from benchmarks.stage import Measure, Stage

COUNT = 5000
_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def _creatures() -> list[Json]:
    many = enumerate(islice(cycle(shipped("creatures").values()), COUNT))
    return [each | {"name": f"{each['name']} of Clan {number}"} for number, each in many]


def _rows() -> list[list[str]]:
    headings = ["Name", "CR", "Size", "Speed", "Dexterity", "Wisdom", "Skills", "Range", "Notes"]
    rest = ["30 ft., fly 60 ft.", "14", "8", "Stealth +6", "80/320 ft.", "Raids by night"]
    return [headings, *([each["name"], each["cr"], each["size"], *rest] for each in _creatures())]


def _csv() -> bytes:
    return "\n".join(";".join(row) for row in _rows()).encode()


def _xlsx() -> bytes:
    cells = ("".join(f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in row) for row in _rows())
    rows, link = "".join(f"<row>{row}</row>" for row in cells), '<Relationship Id="a" Type="{}" Target="{}"/>'
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as book:
        for part, kind, target in (
            ("_rels/.rels", "officeDocument", "xl/workbook.xml"),
            ("xl/_rels/workbook.xml.rels", "worksheet", "worksheets/sheet1.xml"),
        ):
            book.writestr(
                part, f"<Relationships>{link.format(f'{_RELATION}/{kind}', target)}</Relationships>"
            )
        sheets = '<sheets><sheet name="All" sheetId="1" r:id="a"/></sheets>'
        book.writestr(
            "xl/workbook.xml", f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATION}">{sheets}</workbook>'
        )
        book.writestr("xl/worksheets/sheet1.xml", f"<worksheet><sheetData>{rows}</sheetData></worksheet>")
    return out.getvalue()


def _json() -> bytes:
    """Return a large file of monsters as 5e-bits writes them, at about 2.5 kB each."""
    desc = "Ranged Weapon Attack: +4 to hit, range 80/320 ft., one target. " + "It hurts a good deal. " * 10
    action = {"name": "Bow", "desc": desc, "damage": [{"damage_type": {"index": "piercing"}, "dice": "1d6"}]}
    rest = {
        "speed": {"walk": "30 ft.", "fly": "60 ft."},
        "dexterity": 14,
        "wisdom": 8,
        "proficiencies": [{"value": 6, "proficiency": {"name": "Skill: Stealth"}}],
        "senses": {"passive_perception": 9},
        "actions": [action] * 3,
        "special_abilities": [action] * 3,
    }
    records = [
        {"name": c["name"], "challenge_rating": c["cr"], "size": c["size"]} | rest for c in _creatures()
    ]
    return json.dumps(records).encode()


def _copies(name: str) -> bytes:
    """Return the tests' sample of a format, with its one creature there 5,000 times under other names."""
    text = (Path(__file__).parents[2] / "tests" / "fixtures" / "creatures" / name).read_text("utf-8")
    before, between, after = "", "\n", ""
    if name.endswith(".xml"):
        before, after, text = (
            "<compendium>",
            "</compendium>",
            text[text.index("<monster>") : text.index("</compendium>")],
        )
    elif name.endswith((".json", ".monster")):
        record = json.loads(text)
        record = record[0] if isinstance(record, list) else record.get("monster", [record])[0]
        before, between, after, text = "[", ",", "]", json.dumps(record)
    elif name.startswith("obsidian"):
        text = text[text.index("```") :]
    copies = (text.replace("Reed Stalker", f"Reed Stalker {number}") for number in range(COUNT))
    return f"{before}{between.join(copies)}{after}".encode()


_SAMPLES = (
    "pasted-2014.txt",
    "pasted-2024.txt",
    "5etools.json",
    "fight-club.xml",
    "critterdb.json",
    "homebrewery-v3.md",
    "homebrewery-legacy.md",
    "obsidian-statblock.md",
    "tetra-cube.monster",
    "kobold-plus.json",
    "foundry-2024.json",
    "improved-initiative-hover.json",
)


def importing(make: Callable[[], bytes], stage: Stage) -> Iterator[float]:
    """Time an import through the dialog, from the path to the creatures in the library."""
    path = data_folder() / "creatures"
    path.write_bytes(make())
    while True:
        own_path("creatures").unlink(missing_ok=True)
        began = perf_counter()
        dialog = import_creatures(stage.window, path)
        while not dialog.reading:
            assert dialog.error.isHidden(), dialog.error.text()
            _rest()
        dialog.add_button.click()
        assert len(own("creatures")) == COUNT
        yield perf_counter() - began


def _rest() -> None:
    QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def search(stage: Stage) -> Iterator[float]:
    keep("creatures", _creatures())
    panel = BestiaryPanel(stage.window)
    # A window of its own, or the dock that it covers would be painted too.
    panel.setWindowFlag(Qt.WindowType.Window)
    panel.resize(216, 900)
    panel.show()
    stage.settle()
    for line in cycle(("red dragon", "50 knights on warhorses", "200 gobbos", "e", "12 wolves and 4 ogres")):
        for length in range(len(line) + 1):
            began = perf_counter()
            panel.line.setPlainText(line[:length])
            panel.repaint()
            yield perf_counter() - began
        assert panel.creatures.entries or "gobbos" in line


def _picture(side: int, kind: str) -> bytes:
    Image.radial_gradient("L").resize((side, side)).convert("RGB").save(out := io.BytesIO(), kind)
    return out.getvalue()


def stall(stage: Stage) -> Iterator[float]:
    for content in cycle([_picture(8400, kind) for kind in ("PNG", "JPEG", "WEBP")]):
        longest, last = 0.0, perf_counter()
        picture = MapPicture(content)
        while picture.loading:
            _rest()
            longest, last = max(longest, perf_counter() - last), perf_counter()
        assert not picture.broken
        del picture
        yield longest


def tile(stage: Stage) -> Iterator[float]:
    picture, target = MapPicture(_picture(8400, "JPEG")), QImage(192, 192, QImage.Format.Format_RGB32)
    picture.wait()
    for zoom in cycle((0.03, 0.1, 0.26, 0.51, 1, 4)):
        began, painter = perf_counter(), QPainter(target)
        painter.scale(zoom, zoom)
        picture.paint(painter, QRectF(0, 0, 8400, 8400), QRectF(0, 0, 192 / zoom, 192 / zoom))
        painter.end()
        yield perf_counter() - began


MEASURES = (
    *(
        Measure(
            f"import-{kind}", f"5,000 creatures from {kind}, shown and added", run, target_ms=2000, samples=3
        )
        for kind, make in (("csv", _csv), ("xlsx", _xlsx), ("json", _json))
        for run in [partial(importing, make)]
    ),
    *(
        Measure(
            f"import-{name.partition('.')[0]}",
            "5,000 creatures, shown and added",
            partial(importing, partial(_copies, name)),
            target_ms=3000,
            samples=2,
        )
        for name in _SAMPLES
    ),
    Measure("bestiary-search", "a key typed, over 5,000 creatures", search),
    Measure("picture-stall", "longest pause as 8400×8400 is decoded", stall, target_ms=100, samples=3),
    Measure("picture-tile", "a ground tile of an 8400×8400 picture", tile, target_ms=2),
)
