"""The README and every page of docs/ are run, each from top to bottom in an empty folder of its own.

- A block that opens with ```toml file=NAME (or json) is written to NAME. A scenario, which is one with a
  `mode`, must then pass `battlemap check`. Any other toml or json block must at least parse.
- In a ```console block, each `$ battlemap ...` line is run. It must exit with 0, or with N if it ends in
  `# exit status N`. The lines under it are excerpts: each must be in the output, in that order, with any run
  of spaces counting as one.
- A ```pycon block is run as a doctest, and goes on from those above it.
- A ```sh block is not run, but the scripts in packaging/ that it names must exist.
- Relative links and their #headings must lead somewhere.
"""

import doctest
import json
import re
import shlex
import tomllib
from pathlib import Path

import pytest

from battlemap.cli import COMMANDS, main
from battlemap.controller.systems import rule_system
from battlemap.rules.core.sides import SideEntry
from battlemap.rules.core.story.specs import ObjectiveEntry
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.model.house_rules import HouseRules
from battlemap.rules.grid.rulebook import RULES
from battlemap.rules.grid.scenario.creature_specs import CreatureEntry
from battlemap.rules.grid.scenario.hero_specs import HeroEntry
from battlemap.rules.grid.scenario.machine_specs import MachineEntry, MarkerEntry
from battlemap.rules.grid.scenario.reading import GridScenario
from battlemap.rules.grid.scenario.terrain_specs import LabelEntry, MapEntry, TerrainEntry
from battlemap.rules.grid.scenario.unit_specs import CommanderEntry, UnitEntry
from battlemap.rules.war import specs as war

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PARSERS = {"toml": tomllib.loads, "json": json.loads}
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def read(page):
    return page.read_text(encoding="utf-8")


def links(page):
    found = re.findall(r"\]\(([^)\s]+)\)", BLOCK.sub("", read(page)))
    for path, _, heading in (link.partition("#") for link in found if ":" not in link):
        yield (page.parent / path).resolve() if path else page.resolve(), heading


def headings(page):
    titles = re.findall(r"^#+ (.+)$", BLOCK.sub("", read(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def run_console(block, capsys):
    before, *sessions = re.split(r"^\$ ", block, flags=re.MULTILINE)
    assert not before, "a console block begins with a command"
    for command, *excerpts in map(str.splitlines, sessions):
        program, *words = shlex.split(command, comments=True)
        assert program == "battlemap" and words and words[0] in (*COMMANDS, "--help", "--version"), command
        status = re.search(r"# exit status (\d+)$", command)
        capsys.readouterr()
        try:
            exited = main(words)
        except SystemExit as stop:
            exited = stop.code
        output = " ".join("".join(capsys.readouterr()).split())
        assert exited == (int(status[1]) if status else 0), f"{command}: {output}"
        for excerpt in (" ".join(line.split()) for line in excerpts):
            assert excerpt in output, command
            output = output[output.index(excerpt) + len(excerpt) :]


@every_page
def test_the_examples_work(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    blocks, names = BLOCK.findall(read(page)), {}
    assert 2 * len(blocks) == read(page).count("```"), "a block is not written as the convention has it"
    for language, name, body in blocks:
        document = PARSERS[language](body) if language in PARSERS else {}
        if name:
            Path(name).write_text(body, encoding="utf-8")
            assert "mode" not in document or main(["check", name]) == 0, capsys.readouterr().err
        elif language == "console":
            run_console(body, capsys)
        elif language == "pycon":
            session = doctest.DocTestParser().get_doctest(body, names, page.name, None, 0)
            doctest.DebugRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(session, clear_globs=False)
            names = session.globs
        elif language == "sh":
            assert all((ROOT / script).is_file() for script in re.findall(r"packaging/\w+\.py", body))


@every_page
def test_the_links_lead_somewhere(page):
    for target, heading in links(page):
        assert target.exists()
        assert not heading or heading in headings(target), target


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert {page.resolve() for page in PAGES[1:]} <= {target for target, _ in links(PAGES[0])}
    shown = {target for page in PAGES for target, _ in links(page)}
    assert set((ROOT / "docs" / "images").resolve().glob("*.png")) <= shown


def test_every_grid_key_and_order_is_in_the_manual():
    models = [GridScenario, MapEntry, TerrainEntry, LabelEntry, SideEntry, HouseRules]
    models += [UnitEntry, CreatureEntry, CommanderEntry, MachineEntry, MarkerEntry, ObjectiveEntry, *RULES]
    models += [HeroEntry, Spell]
    words = {field.alias or name for model in models for name, field in model.model_fields.items()}
    words |= {order.do for order in RULES}
    manual = "".join(
        read(ROOT / "docs" / page)
        for page in (
            "files.md",
            "grid.md",
            "preparing.md",
            "heroes.md",
            "duel.md",
            "spells.md",
            "story.md",
            "autopilot.md",
        )
    )
    assert {word for word in words if f"`{word}`" not in manual} == set()


def test_every_key_and_order_of_a_war_is_in_the_manual():
    kinds = [kind for kind in rule_system("war").rules if kind.__module__.startswith("battlemap.rules.war")]
    models = [*kinds, war.WarScenario, war.PlaceEntry, war.ArmyEntry, war.UnitEntry]
    words = {field.alias or name for model in models for name, field in model.model_fields.items()}
    words = words - {"do", "force", "rules"} | {kind.do for kind in kinds}
    missing = {word for word in words if f"`{word}`" not in read(ROOT / "docs" / "war.md")}
    # A hero's keys, and no others, may be on the heroes' own page.
    assert missing - {field.alias or name for name, field in HeroEntry.model_fields.items()} == set()
    assert {word for word in missing if f"`{word}`" not in read(ROOT / "docs" / "heroes.md")} == set()
