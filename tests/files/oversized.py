"""Input past each stated limit, for the tests and the benchmark.

Run as a script, it gives each to the command line under a memory cap of 2 GB, and writes down the results.
"""

import json
import resource
import sqlite3
import struct
import sys
import zipfile
import zlib
from contextlib import closing, redirect_stderr
from io import StringIO
from pathlib import Path
from time import perf_counter

from battlemap.cli import main

UNIT = {"id": "a", "side": "blue", "at": [5, 5], "br": 10}
GRID = {"mode": "grid", "units": [UNIT]}
DEEP = "[" * 100_000 + "]" * 100_000


def text(content):
    return lambda path: path.write_text(content if isinstance(content, str) else json.dumps(content))


def gigabytes(start=b""):
    def write(path):
        with path.open("wb") as file:
            file.write(start)
            file.truncate(3_000_000_000)

    return write


def vast_png(path):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 60_000, 60_000, 8, 2, 0, 0, 0))
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"\0")) + chunk(b"IEND", b"")
    )


def zip_bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/workbook.xml", "<workbook/>")
        book.writestr("xl/worksheets/sheet1.xml", " " * 60_000_000)


def long_row(path):
    main(["play", "first-skirmish", "--json", "--save", str(path)])
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE steps SET change = zeroblob(70000000)")


def pictured(name, write):
    def both(path):
        write(path.with_name(name))
        text(GRID | {"map": {"image": name}})(path)

    return both


# By file name: the command, how to make the file, and what the refusal must say.
CASES = {
    "wide.json": ("check", text(GRID | {"map": {"width": 1001, "height": 1000}}), "1,000"),
    "units.json": ("check", text(GRID | {"units": [UNIT] * 5001}), "5,000"),
    "locations.json": (
        "check",
        text({"mode": "locations", "locations": [{"id": n} for n in range(501)]}),
        "500",
    ),
    "dice.json": ("check", text(GRID | {"house_rules": {"spear_retaliation": "101d6"}}), "100 dice"),
    "sides.json": ("check", text(GRID | {"house_rules": {"spear_retaliation": "1d1001"}}), "1,000 sides"),
    "large.toml": ("check", gigabytes(), "over the limit"),
    "large.json": ("check", gigabytes(), "over the limit"),
    "deep.toml": ("check", text(f"a = {DEEP}"), "nested"),
    "deep.json": ("check", text(f'{{"a": {DEEP}}}'), "nested"),
    "script.json": ("play first-skirmish --script", gigabytes(), "over the limit"),
    "deep-script.json": ("play first-skirmish --script", text(f'{{"orders": {DEEP}}}'), "nested"),
    "large.battle": ("check", gigabytes(), "not a battle file"),
    "row.battle": ("check", long_row, "damaged"),
    "creatures.csv": ("bestiary", gigabytes(b"Name,CR\n"), "over the limit"),
    "creatures.json": ("bestiary", text(DEEP), "nested"),
    "creatures.xlsx": ("bestiary", zip_bomb, "limit"),
    "picture.json": ("check", pictured("vast.png", vast_png), "16,384"),
    "heavy-picture.json": ("check", pictured("heavy.png", gigabytes(b"\x89PNG\r\n\x1a\n")), "over the limit"),
    "vtt.json": ("check", pictured("large.dd2vtt", gigabytes(b"{")), "over the limit"),
    "deep-vtt.json": ("check", pictured("deep.dd2vtt", text(f'{{"resolution": {DEEP}}}')), "nested"),
}


def refusal(path, command):
    began = perf_counter()
    with redirect_stderr(StringIO()) as told:
        status = main([*command.split(), str(path)])
    return {"status": status, "message": told.getvalue(), "seconds": perf_counter() - began}


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (2_000_000_000,) * 2)
    folder, results = Path(sys.argv[1]), {}
    for name, (command, write, _) in CASES.items():
        write(folder / name)
        results[name] = refusal(folder / name, command)
    (folder / "results").write_text(json.dumps(results))
