"""Picture files to prepare with."""

import base64
import io
import json
import struct
import zlib
from pathlib import Path

import psutil
from PIL import Image

from battlemap.files.decoding import WORKER_FLAG

GREEN, MAGENTA = (20, 200, 60), (230, 20, 220)
SAMPLES = Path(__file__).parents[1] / "fixtures" / "pictures"


def picture(path, size=(300, 200), **keys):
    """Green, with a magenta north-west quarter."""
    image = Image.new("RGB", size, GREEN)
    image.paste(MAGENTA, (0, 0, size[0] // 2, size[1] // 2))
    image.save(path, **keys)
    return path


def universal_vtt(path, *, image=True, origin=(0, 0), version=0.3):
    content = picture(path.with_suffix(".png")).read_bytes() if image else b""
    resolution = {"map_origin": dict(zip("xy", origin, strict=True)), "map_size": {"x": 30, "y": 20}}
    keys = {"image": base64.b64encode(content).decode()} if image else {}
    path.write_text(json.dumps({"format": version, "resolution": resolution} | keys))
    return path


def svg(path, body, height=30):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    path.write_text(f'<svg {names} viewBox="0 0 60 {height}">{body}</svg>', encoding="utf-8")
    return path


def plain(kind, side=80, **keys):
    Image.new("RGB", (side, side), GREEN).save(out := io.BytesIO(), kind, **keys)
    return out.getvalue()


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def jpeg_of_scans(side, scans):
    """A small file whose last scan, which is a pass over every pixel, comes again and again."""
    content = plain("JPEG", side, progressive=True)
    return content[:-2] + content[content.rindex(b"\xff\xda") : -2] * scans + content[-2:]


def decoders(parent=None):
    """The decoding processes that a process has started."""
    found = []
    for child in psutil.Process(parent).children(recursive=True):
        try:
            found += [child] * (WORKER_FLAG in child.cmdline())
        except (psutil.Error, OSError):
            continue
    return found
