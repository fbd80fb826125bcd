"""The shape of the code: no import circles, no heaps of files, and no branch on a mode's name."""

import ast
from pathlib import Path

import grimp
import networkx as nx
import pytest

from battlemap.installed_modes import mode_names

ROOT = Path(__file__).parents[1]
MOST_FILES = 20


def circles(package):
    """grimp counts the imports inside functions and under TYPE_CHECKING too."""
    imports = grimp.build_graph(package, cache_dir=None)
    graph = nx.DiGraph((a, b) for a in imports.modules for b in imports.find_modules_directly_imported_by(a))
    return [sorted(group) for group in nx.strongly_connected_components(graph) if len(group) > 1]


def test_no_modules_import_one_another_in_a_circle():
    assert circles("battlemap") == []


@pytest.mark.parametrize("hiding", ["def later():", "from typing import TYPE_CHECKING\nif TYPE_CHECKING:"])
def test_a_hidden_circle_would_be_found(hiding, tmp_path, monkeypatch):
    (package := tmp_path / "ring").mkdir()
    for name, text in {
        "__init__": "",
        "a": "from ring import b",
        "b": f"{hiding}\n    from ring import a",
    }.items():
        (package / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    assert circles("ring") == [["ring.a", "ring.b"]]


def test_no_folder_is_a_heap():
    folders = {
        path.parent for top in ("battlemap", "tests", "packaging") for path in (ROOT / top).rglob("*.py")
    }
    assert [folder for folder in folders if len(list(folder.glob("*.py"))) > MOST_FILES] == []


def test_shared_code_never_compares_with_a_modes_name():
    names, found = set(mode_names()), []
    for path in (ROOT / "battlemap").rglob("*.py"):
        if names.isdisjoint(path.relative_to(ROOT).with_suffix("").parts):
            nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            tests = (node for node in nodes if isinstance(node, ast.Compare | ast.MatchValue))
            found += [path for test in tests for part in ast.walk(test) if getattr(part, "value", 0) in names]
    assert found == []
