"""The frame that brings format 2 up to format 3, tried with upgrades that are made up here."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from battlemap.controller.systems import rule_system
from battlemap.files.migrations import to_format_3
from battlemap.files.migrations.to_format_3.upgrading import each, remembered
from battlemap.files.opening import open_copy, open_to_play
from battlemap.files.saved import database
from battlemap.files.saved.codec import codec_for
from battlemap.files.saved.contents import Contents
from battlemap.rules.core.errors import BadInput
from tests.files.test_battle_file import sql

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(FIXTURES / "format-2-grid.battle", tmp_path))


@pytest.fixture
def upgrade_with(monkeypatch):
    def add(state):
        concept = SimpleNamespace(STATES={"grid": state})
        monkeypatch.setattr(to_format_3, "CONCEPTS", (*to_format_3.CONCEPTS, concept))

    return add


def every_step(file):
    return [0, *file.parents]


@pytest.mark.parametrize("mode", to_format_3.BULKY)
def test_it_stores_apart_what_the_codec_does(mode):
    assert to_format_3.BULKY[mode] == codec_for(rule_system(mode).state_type).bulky


def test_every_state_is_upgraded_with_its_parts_and_only_what_changed_is_worked_out(old, upgrade_with):
    plain, calls = open_copy(old)[1], []

    def unit(stored, suffix):
        calls.append("unit")
        return stored | {"card": stored["card"] | {"name": stored["card"]["name"] + suffix}}

    @remembered
    def image(stored):
        calls.append("image")
        return stored and stored | {"width": 77}

    upgrade_with(
        lambda state: state | {"units": each(state, "units", unit, "!"), "image": image(state["image"])}
    )
    file = open_copy(old)[1]
    for step in every_step(plain):
        before, after = plain.state_at(step), file.state_at(step)
        assert [(f"{u.name}!", u.at) for u in before.units.values()] == [
            (u.name, u.at) for u in after.units.values()
        ]
        assert (before.image and (77, before.image.content)) == (
            after.image and (after.image.width, after.image.content)
        )
    assert calls.count("image") < 10
    assert calls.count("unit") < sum(len(plain.state_at(step).units) for step in plain.parents) / 3


def test_orders_events_and_the_waiting_order_are_kept_as_they_were_stored(old):
    with closing(sqlite3.connect(old)) as connection:
        stored = Contents.read(connection)
    controller, file = open_copy(old)
    assert file.head.pending.order == json.loads(stored.head)["pending"]["order"]
    assert controller.waiting.order.do == "morale-check"
    assert [row.said for row in file.contents.steps] == [row.said for row in stored.steps]
    assert all(file.step_at(each).order for each in file.parents)


def test_an_upgrade_that_fails_leaves_the_original_whole(old, upgrade_with):
    upgrade_with(lambda state: state["missing"] if state["turn"]["round"] else state)
    original = old.read_bytes()
    with pytest.raises(BadInput, match=r"cannot be converted from format 2, .* left as it was \(step 1: "):
        open_to_play(old)
    assert (old.read_bytes(), list(old.parent.iterdir())) == (original, [old])


def test_a_damaged_step_and_those_that_build_on_it_stay_unreadable(old):
    sound = open_copy(old)[0]
    last = next(each for each in sound.restore_points() if sound.store.parents[each] not in sound.line)
    damaged = sound.store.parents[last]
    sql(old, f"UPDATE steps SET crc = 7 WHERE id = {damaged}")
    controller, file = open_copy(old)
    assert (controller.state, file.damage) == (sound.state, f"is damaged (step {damaged} cannot be read)")
    assert file.step_at(last).order == sound.store.step_at(last).order
    for step in (damaged, last):
        with pytest.raises(BadInput, match=f"step {step} cannot be read"):
            file.state_at(step)


def test_a_damaged_part_spoils_only_the_steps_that_need_it(old):
    sound = open_copy(old)[0]
    with closing(sqlite3.connect(old)) as connection:
        key = json.loads(database.unpacked(Contents.read(connection).steps[0].change))["parts"]["field"]
    sql(old, f"UPDATE parts SET body = x'00' WHERE hash = '{key}'")
    controller, file = open_copy(old)
    assert controller.state == sound.state
    assert "a part of its map" in file.damage
    with pytest.raises(BadInput, match="step 0 cannot be read"):
        file.state_at(0)


def test_a_wars_battles_are_upgraded_whole_even_if_another_is_damaged(tmp_path, upgrade_with, monkeypatch):
    path = Path(shutil.copy(FIXTURES / "format-2" / "war.battle", tmp_path))
    plain = open_copy(path)[1]
    damaged, fought, _ = plain.head.inner
    [(head,)] = sql(path, "SELECT body FROM head")
    sql(path, f"UPDATE parts SET body = x'00' WHERE hash = '{json.loads(head)['inner'][damaged]}'")
    monkeypatch.setattr(to_format_3, "_STEPS_IN_A_LINK", 7)
    upgrade_with(lambda state: state | {"description": "Upgraded"})
    file = open_copy(path)[1]
    before, after = plain.inner(fought), file.inner(fought)
    assert (after.parents, after.head) == (before.parents, before.head)
    assert {after.state_at(step).description for step in every_step(after)} == {"Upgraded"}
    assert file.damage
    with pytest.raises(BadInput, match="one of its battles cannot be read"):
        file.inner(damaged)
