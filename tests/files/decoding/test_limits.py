"""No picture can hang the app, crash it or use up its memory."""

import io
import json
import os
import shutil
import subprocess
import sys
import time
import zlib
from functools import partial

import psutil
import pytest
from PIL import Image

import battlemap
from battlemap.cli import main
from battlemap.drawing.handouts import decode
from battlemap.drawing.map_picture import MapPicture
from battlemap.drawing.startup import application
from battlemap.files.decoding import decoder, reading
from battlemap.files.decoding.ordinary import is_ordinary
from battlemap.files.decoding.reading import Reading, TooHeavy
from battlemap.files.maps import read_handout, read_map, read_token
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.pictures import Image as Kept
from tests.files.picture_files import GREEN, SAMPLES, chunk, decoders, jpeg_of_scans, picture, plain, svg

PNG, JPEG, WEBP = map(plain, ("PNG", "JPEG", "WEBP"))
ODD = {
    "scans": jpeg_of_scans(80, 40),
    "segments": JPEG[:2] + b"\xff\xe5\0\2" * 60_000 + JPEG[2:],
    "stray bytes": JPEG[:20] + bytes(20_000) + JPEG[20:],
    "chunks": PNG[:33] + chunk(b"abCd", b"") * 60_000 + PNG[33:],
    "profiles": PNG[:33] + chunk(b"iCCP", b"k\0\0" + zlib.compress(bytes(1000))) * 15_000 + PNG[33:],
    "data past the pixels": PNG[:33] + chunk(b"IDAT", zlib.compress(bytes(70_000_000))) + PNG[-12:],
}


@pytest.fixture(autouse=True)
def limit(monkeypatch):
    """Set the limit of time. It starts so long that a busy computer does not reach it."""
    set_to = partial(monkeypatch.setattr, reading, "MOST_SECONDS")
    set_to(120)
    yield set_to
    assert not decoders()


def test_deep_nesting_is_refused(tmp_path):
    deeper = svg(tmp_path / "a.svg", "<g>" * 50_000 + "</g>" * 50_000)
    for path in (SAMPLES / "deep.svg", deeper):
        with pytest.raises(BadInput, match=f"{path.name}: is nested too deep: the limit is 100 levels"):
            read_map(path)
    assert read_token(svg(deeper, '<g opacity=".99">' * 98 + "<path/>" + "</g>" * 98)).width == 256


@pytest.mark.skipif(sys.platform != "linux", reason="Others may grant memory that is never touched")
def test_a_huge_pattern_is_refused():
    with pytest.raises(BadInput, match=r"needs too much memory.*1,500 MB. Save it as a PNG"):
        read_map(SAMPLES / "huge-pattern.svg")


def test_memory_is_watched_where_the_system_does_not_cap_it(monkeypatch):
    monkeypatch.setattr(reading, "MOST_MEGABYTES", 100)
    hoard = partial(exec, "import time; hoard = b'a' * 110_000_000; time.sleep(60)", {})
    with pytest.raises(TooHeavy, match="too much memory"):
        Reading().run(lambda each: each.decode(hoard))


def test_a_crash_is_a_refusal_and_the_next_picture_is_read():
    def work(each):
        with pytest.raises(BadInput, match="damaged or nested too deep, and crashed its decoder"):
            each.decode(partial(os._exit, 139))
        return read_token(SAMPLES / "map-labels.svg", each)

    assert Reading().run(work).width == 256


def test_slow_pictures_are_refused(tmp_path, limit):
    limit(0.6)
    (scans := tmp_path / "scans.jpg").write_bytes(jpeg_of_scans(3000, 100_000))
    vtt = {"resolution": {"map_size": {"x": 6, "y": 4}}, "image": scans.name}
    (tmp_path / "a.uvtt").write_text(json.dumps(vtt))
    for read, path in ((read_handout, SAMPLES / "slow-filter.svg"), (read_map, tmp_path / "a.uvtt")):
        with pytest.raises(BadInput, match=r"is too slow to draw: the limit is 0.6 seconds. Save it as"):
            read(path)


def test_slow_pictures_share_one_limit_and_quick_ones_are_free(limit, monkeypatch):
    def work(each):
        monkeypatch.setattr(reading, "QUICK_SECONDS", 100)
        each.decode(partial(time.sleep, 0.1))
        assert each.seconds_left == 120
        monkeypatch.setattr(reading, "QUICK_SECONDS", 0.05)
        limit(1)
        for _ in range(6):
            each.decode(partial(time.sleep, 0.2))

    with pytest.raises(TooHeavy, match="too slow"):
        Reading().run(work)


@pytest.mark.parametrize("command", [["check"], ["play"], ["export", "out.png"]])
def test_a_war_of_bad_pictures_is_refused_at_the_first(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(tmp_path)
    for number in range(30):
        shutil.copy(SAMPLES / "deep.svg", f"{number}.svg")
    fields = [{"id": f"p{n}", "field": {"mode": "grid", "map": {"image": f"{n}.svg"}}} for n in range(30)]
    (tmp_path / "war.json").write_text(json.dumps({"mode": "war", "places": fields}))
    assert main([command[0], "war.json", *command[1:]]) == 2
    assert "places #1, field: map, image: " in (said := capsys.readouterr().err) and "too deep" in said


def test_a_script_with_no_main_guard_runs_once_and_hears_the_remarks(tmp_path):
    svg(tmp_path / "a.svg", '<circle r="9"/><image href="lost.png"/>')
    unit = {"id": "a", "side": "red", "at": [9, 9], "br": 5, "picture": "a.svg"}
    (tmp_path / "a.json").write_text(json.dumps({"mode": "grid", "units": [unit]}))
    # The decoder must not run what lies beside a scenario.
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    (script := tmp_path / "scripts" / "mine.py").parent.mkdir()
    root = os.path.dirname(battlemap.__path__[0])  # noqa: PTH120
    script.write_text(
        f"import sys; sys.path.insert(0, {root!r})\nimport battlemap\n"
        "open('runs', 'a').write('x'); battlemap.open_battle('a.json')"
    )
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert (tmp_path / "runs").read_text() == "x"
    assert 'a.svg is drawn without "lost.png"' in done.stderr


def test_a_decoder_ends_itself_when_nobody_stops_it():
    class Gone(Exception):
        pass

    def leave():
        raise Gone

    alone = decoder.Decoder()
    alone.run(int, 120, 10**9, int)
    left = decoders()
    with pytest.raises(Gone):
        alone.run(partial(time.sleep, 600), 0, 10**9, leave)
    assert left and not psutil.wait_procs(left, 60)[1]
    alone.close()


def test_ordinary_pictures_start_no_process(tmp_path, monkeypatch):
    monkeypatch.setattr(decoder, "Decoder", None)
    kinds = {"png": {}, "jpg": {"progressive": True, "restart_marker_rows": 1}, "webp": {}}
    for suffix, keys in kinds.items():
        path = picture(tmp_path / f"a.{suffix}", **keys)
        assert read_map(path).content == path.read_bytes()
    assert is_ordinary(plain("PNG", 1000, compress_level=0))
    # Phones put a film after the picture.
    assert is_ordinary(JPEG + b"\xff\xda" * 100)


def test_an_odd_picture_is_kept_as_an_ordinary_one():
    def work(each):
        for name, content in ODD.items():
            assert not is_ordinary(content), name
            kept = read_map(content, each).content
            assert is_ordinary(kept) and Image.open(io.BytesIO(kept)).size == (80, 80), name

    Reading().run(work)
    assert not is_ordinary(WEBP + b"JUNK\0\0\0\0" * 60_000)


def test_a_battle_files_own_bytes_are_not_trusted(limit):
    application()
    drawing = (SAMPLES / "map-labels.svg").read_bytes()
    assert [decode(Kept(each, 80, 80)).isNull() for each in (WEBP, drawing, ODD["scans"])] == [
        False,
        True,
        True,
    ]
    (odd := MapPicture(ODD["chunks"])).wait()
    assert odd._copies[0].pixelColor(5, 5).getRgb()[:3] == GREEN
    limit(0.3)
    for content in (drawing, jpeg_of_scans(3000, 100_000)):
        (bad := MapPicture(content)).wait()
        assert bad.broken
