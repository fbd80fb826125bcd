"""Drawing an SVG as a PNG. All but `is_svg` and `has_blurs` is for the worker process."""

import io
import re
from base64 import b64decode, b64encode
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, SubElement, tostring

from defusedxml.ElementTree import fromstring
from PIL import Image

from battlemap.files.decoding import rasters
from battlemap.files.decoding.ordinary import is_ordinary, kind_of
from battlemap.files.documents import failing_as, file_beside, read_bytes
from battlemap.resources import ASSETS
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import listing

MOST_SVG_BYTES = 10_000_000
MOST_DEPTH = 100
_MOST_LINKED_BYTES = 45_000_000
# Of drawings within drawings, which also stops one that links to itself.
_MOST_INSETS = 4
_SVG = re.compile(rb"(?:\xef\xbb\xbf)?\s*+<(?:\?xml|svg|!--|!DOCTYPE svg)")
_BLURS = ("feGaussianBlur", "feDropShadow")
_REFERENCE = re.compile(r"""url\(\s*+["']?#([^\s"')]++)["']?\s*+\)""")
_SERIF, _SANS = "EB Garamond", "Inter"
_DAMAGED = ("is a damaged SVG picture, or one that declares entities", ParseError, ValueError, LookupError)


def is_svg(content: bytes) -> bool:
    return bool(_SVG.match(content))


def has_blurs(content: bytes) -> bool:
    return any(name.encode() in content for name in _BLURS)


def drawn(content: bytes, folder: Path | None, side: int, *, blurs: bool = True) -> tuple[bytes, str]:
    """Return a PNG `side` pixels across, and a remark if it lacks any picture that the SVG links to."""
    import resvg_py

    missing: list[str] = []
    with failing_as(*_DAMAGED):
        png = resvg_py.svg_to_bytes(
            _self_contained(content, folder, missing, blurs),
            width=side,
            height=side,
            dpi=96,
            font_dirs=[str(ASSETS / "fonts")],
            # resvg also falls back on the serif family for a font that it cannot find.
            font_family=_SERIF,
            serif_family=_SERIF,
            cursive_family=_SERIF,
            fantasy_family=_SERIF,
            sans_serif_family=_SANS,
            monospace_family=_SANS,
        )
    if not (missing := list(dict.fromkeys(missing))):
        return png, ""
    links = listing([*missing[:3], *([f"{len(missing) - 3} more"] if missing[3:] else [])])
    lack = f"without {links}. Embed what it links to, or keep that in its folder and link it by name"
    if Image.open(io.BytesIO(png)).getcolors(1):
        raise BadInput(f"would be blank {lack}")
    return png, f"is drawn {lack}"


def _self_contained(
    content: bytes, folder: Path | None, missing: list[str], blurs: bool, inset: int = 0
) -> str:
    """Return an SVG with the pictures that it links to put inside it, so that resvg opens no file."""
    if len(content) > MOST_SVG_BYTES:
        raise BadInput(f"is over the limit of {MOST_SVG_BYTES // 1_000_000} MB for an SVG")
    if inset > _MOST_INSETS:
        raise BadInput(f"is nested too deep: the limit is {_MOST_INSETS} drawings, one inside another")
    with failing_as(*_DAMAGED):
        root: Element = fromstring(content)
    _require_shallow(root)
    for element in root.iter():
        for key in [key for key in element.attrib if _local(key) == "href"]:
            link, tag = element.attrib.pop(key).strip(), _local(element.tag)
            try:
                if link.startswith("#") and tag != "image":
                    element.set(key, link)
                elif link and tag in ("image", "feImage"):
                    element.set(key, _as_data(*_linked(link, folder), missing, blurs, inset))
                elif link and tag == "use":
                    raise BadInput("is a part of another file")
            except (BadInput, OSError) as error:
                name = "".join(filter(str.isprintable, link if len(link) <= 80 else f"…{link[-80:]}"))
                missing.append(f"an embedded picture ({error})" if _is_data(link) else f'"{name}" ({error})')
    if any(value.startswith("data:image/svg") for each in root.iter() for value in each.attrib.values()):
        # resvg loads its fonts only if the outermost drawing has text.
        SubElement(root, "{http://www.w3.org/2000/svg}text")
    if not blurs:
        _drop_blurs(root)
    return tostring(root, "unicode")


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _require_shallow(root: Element) -> None:
    level = [root]
    for _ in range(MOST_DEPTH):
        level = [child for element in level for child in element]
    if level:
        raise BadInput(
            f"is nested too deep: the limit is {MOST_DEPTH} levels. Ungroup it, or save it as a PNG"
        )


def _is_data(link: str) -> bool:
    return link[:5].lower() == "data:"


def _unescaped(text: str) -> bytes:
    return re.sub(rb"%([0-9A-Fa-f]{2})", lambda code: bytes([int(code[1], 16)]), text.encode())


def _linked(link: str, folder: Path | None) -> tuple[bytes, Path | None]:
    """Return the bytes that a link stands for, and the folder in which their own links are looked for."""
    if _is_data(link):
        head, _, body = link.partition(",")
        with failing_as("is damaged", ValueError):
            return b64decode(_unescaped(body) + b"==") if "base64" in head else _unescaped(body), folder
    if re.match(r"(?i)(https?|ftp):", link):
        raise BadInput("is on the web, and Battlemap uses no network")
    if not folder:
        raise BadInput("was not pasted with it")
    # The name is given once already.
    try:
        path = file_beside(folder, _unescaped(link).decode(errors="replace"), "SVG")
    except BadInput:
        raise BadInput("is not a file in the SVG's own folder") from None
    return read_bytes(path, _MOST_LINKED_BYTES), path.parent


def _as_data(content: bytes, folder: Path | None, missing: list[str], blurs: bool, inset: int) -> str:
    """Return a picture as a data address. It is checked, since resvg skips a bad one without a word."""
    if is_svg(content):
        kind, content = "svg+xml", _self_contained(content, folder, missing, blurs, inset + 1).encode()
    else:
        if is_ordinary(content):
            rasters.require_whole(content, rasters.MOST_SIDE)
        else:
            content = rasters.rewritten(content, rasters.MOST_SIDE)
        kind = kind_of(content)
    return f"data:image/{kind};base64,{b64encode(content).decode()}"


def _drop_blurs(root: Element) -> None:
    """Take every filter that blurs off whatever uses it, be that by an attribute or by a style."""
    filters = (each for each in root.iter() if _local(each.tag) == "filter")
    blurring = {each.get("id") for each in filters if any(_local(step.tag) in _BLURS for step in each)}

    def without(text: str) -> str:
        return _REFERENCE.sub(lambda found: "none" if found[1] in blurring else found[0], text)

    for element in root.iter():
        for key in element.attrib.keys() & {"filter", "style"}:
            element.set(key, without(element.attrib[key]))
        if _local(element.tag) == "style":
            element.text = without(element.text or "")
