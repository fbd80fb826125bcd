"""The launcher, in a checkout of its own. The programs that it calls are stand-ins, so nothing is fetched."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


class Checkout:
    def __init__(self, folder):
        self.folder = folder
        self.statuses = {}
        self.calls = []
        (folder / "packaging").mkdir(parents=True)
        for name in ("packaging/launch.py", "pyproject.toml", "constraints.txt"):
            shutil.copy(ROOT / name, folder / name)

    def call(self, command):
        program = command[2] if command[1] == "-m" else "qt-check"
        self.calls.append((program, command))
        if program == "venv":
            for python in (Path(command[3], "bin/python"), Path(command[3], "Scripts/python.exe")):
                python.parent.mkdir(parents=True, exist_ok=True)
                python.touch()
        return self.statuses.get(program, 0)

    def launch(self, *arguments):
        self.calls.clear()
        return runpy.run_path(str(self.folder / "packaging" / "launch.py"))["main"](list(arguments))

    @property
    def programs(self):
        return [program for program, _ in self.calls]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    made = Checkout(tmp_path / "Åsa 戦い")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("BATTLEMAP_VENV", raising=False)
    monkeypatch.setattr(subprocess, "call", made.call)
    return made


def test_it_sets_up_once_and_then_only_starts_the_app(checkout):
    checkout.launch()
    assert checkout.programs == ["venv", "pip", "battlemap"]
    checkout.launch()
    assert checkout.programs == ["battlemap"]


def test_arguments_the_folder_and_the_exit_status_pass_through(checkout, tmp_path):
    checkout.statuses["battlemap"] = 2
    assert checkout.launch("check", "my ford.toml") == 2
    assert checkout.calls[-1][1][3:] == ["check", "my ford.toml"]
    assert Path.cwd().samefile(tmp_path)


def test_the_tests_get_their_tools_and_run_in_the_checkout(checkout):
    checkout.launch()
    checkout.statuses["pytest"] = 1
    assert checkout.launch("--test", "-k", "odds") == 1
    assert checkout.programs == ["pip", "qt-check", "pytest"]
    assert checkout.calls[0][1][-1].endswith("[dev]")
    assert checkout.calls[-1][1][-2:] == ["-k", "odds"]
    assert Path.cwd().samefile(checkout.folder)


def test_no_test_runs_without_the_libraries_of_qt(checkout):
    checkout.statuses["qt-check"] = 1
    assert checkout.launch("--test") == 1
    assert "pytest" not in checkout.programs


@pytest.mark.parametrize("name", ["pyproject.toml", "constraints.txt"])
def test_new_requirements_are_installed(checkout, name):
    checkout.launch()
    (checkout.folder / name).write_text("# changed")
    checkout.launch()
    assert checkout.programs == ["pip", "battlemap"]


def test_a_checkout_that_has_moved_is_installed_again(checkout, tmp_path):
    checkout.launch()
    checkout.folder = checkout.folder.rename(tmp_path / "elsewhere")
    checkout.launch()
    assert checkout.programs == ["pip", "battlemap"]


@pytest.mark.parametrize(("program", "advice"), [("venv", "python3-venv"), ("pip", "there is no network")])
def test_a_failed_set_up_says_why_and_is_tried_again(checkout, program, advice):
    checkout.statuses[program] = 1
    with pytest.raises(SystemExit, match=advice):
        checkout.launch()
    checkout.statuses.clear()
    checkout.launch()
    assert checkout.programs == ["venv", "pip", "battlemap"]


def test_the_environment_can_be_elsewhere(checkout, tmp_path, monkeypatch):
    monkeypatch.setenv("BATTLEMAP_VENV", "tools")
    checkout.launch("--test")
    assert Path(checkout.calls[-1][1][0]).resolve().is_relative_to((tmp_path / "tools").resolve())
    assert not (checkout.folder / ".venv").exists()


def test_an_old_python_is_told_so(checkout, monkeypatch):
    main = runpy.run_path(str(checkout.folder / "packaging" / "launch.py"))["main"]
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"needs Python 3\.11"):
        patch.setattr(sys, "version_info", (3, 9, 0))
        main([])
    assert not checkout.calls
