"""Writing an export to a file with no window. Qt is loaded only once it is known to be there."""

from pathlib import Path

from battlemap.controller.chronicle import Chronicle
from battlemap.drawing.startup import without_display
from battlemap.files.documents import naming
from battlemap.files.safe import write_file
from battlemap.rules.core.odds import finish


def write_export(
    chronicle: Chronicle, out: Path, *, cards: bool = False, width: int | None = None
) -> tuple[dict[str, int], Path | None]:
    """Write the export that the suffix of `out` names.

    Return a picture's width and height, and the copy of any file that was replaced.
    """
    with without_display():
        from battlemap.export.products import USUAL_WIDTH, Request, kind_of, produce

        with naming(out):
            suffix = out.suffix.lower()[1:]
            kind = kind_of(suffix, cards=cards)
            request = Request(kind, suffix, USUAL_WIDTH.get(kind, 0) if width is None else width)
            product = finish(produce(chronicle, request))
            kept = write_file(out, product.content)
    return {"width": product.size.width(), "height": product.size.height()} if product.size else {}, kept
