"""Everything that can be exported, made in small pieces of work so that a window can go on meanwhile."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeVar

from PySide6.QtCore import QRectF, QSize

from battlemap.controller.chronicle import Chronicle
from battlemap.export import cards
from battlemap.export.losses import as_csv
from battlemap.export.picture import NARROWEST, Snapshot
from battlemap.export.surfaces import as_pdf, as_svg, encoded
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import listing

T = TypeVar("T")
# Yields the share that is done, and returns its result.
Work = Generator[float, None, T]
SUFFIXES = {
    "picture": ("png", "svg", "pdf"),
    "report": ("html", "md"),
    "cards": ("pdf",),
    "losses": ("csv",),
    "film": ("gif", "webp"),
}
USUAL_WIDTH = {"picture": 2000, "report": 1200, "film": 800}
WIDEST_IN_REPORT, WIDEST_FILM = 4000, 1920


@dataclass(frozen=True)
class Request:
    kind: str
    suffix: str
    width: int = USUAL_WIDTH["picture"]
    area: QRectF | None = None


@dataclass(frozen=True)
class Product:
    content: bytes
    size: QSize | None = None


def kind_of(suffix: str, *, cards: bool) -> str:
    """Return the kind of export that a file's suffix asks for."""
    if cards and suffix != "pdf":
        raise BadInput("the name of a file of cards ends in .pdf")
    for kind, suffixes in SUFFIXES.items():
        if suffix in suffixes:
            return "cards" if cards else kind
    known = dict.fromkeys(f".{each}" for suffixes in SUFFIXES.values() for each in suffixes)
    raise BadInput(f"an export's name ends in {listing(known, 'or')}")


def produce(chronicle: Chronicle, request: Request) -> Work[Product]:
    """Make the export that is requested, yielding the share that is done."""
    if request.kind == "report":
        # Jinja is loaded only for this.
        from battlemap.export.report import compile_report, render

        if request.width > WIDEST_IN_REPORT:
            raise BadInput(f"the width must be at most {WIDEST_IN_REPORT:,} pixels in a report")
        report = yield from compile_report(chronicle, request.width)
        return Product(render(report, request.suffix).encode())
    if request.kind == "film":
        # Pillow is loaded only for this.
        from battlemap.export.film import make_film

        if not NARROWEST <= request.width <= WIDEST_FILM:
            raise BadInput(
                f"the width must be from {NARROWEST} to {WIDEST_FILM:,} pixels in a moving picture"
            )
        return Product(*(yield from make_film(chronicle, request.width, request.suffix)))
    sight = chronicle.sight()
    if request.kind == "losses":
        return Product(as_csv(chronicle.presenter.ledger(sight)))
    if request.kind == "cards":
        return Product((yield from as_pdf(cards.PAGE, sight.name, cards.card_pages(sight))))
    shot = Snapshot(sight, request.width, request.area)
    if request.suffix == "pdf":
        return Product((yield from as_pdf(shot.size, sight.name, [shot.paint])), shot.size)
    if request.suffix == "svg":
        return Product(as_svg(shot.size, sight.name, shot.paint), shot.size)
    image = shot.image()
    yield 0.5
    return Product(encoded(image, b"png"), shot.size)
