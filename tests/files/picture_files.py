"""Picture files to prepare with."""

import base64
import json

from PIL import Image

GREEN, MAGENTA = (20, 200, 60), (230, 20, 220)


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
