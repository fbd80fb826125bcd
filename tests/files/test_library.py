import pytest

from battlemap.files.library import forget, keep, library, own, own_path, shipped
from battlemap.files.opening import new_battle
from battlemap.rules.core.errors import BadInput


def test_own_entries_lie_over_the_shipped_ones_until_forgotten():
    keep("unit_types", [{"name": "MILITIA", "move": 2}, {"name": "Åsa's 戦い", "move": 3}])
    assert library("unit_types")["militia"]["move"] == 2
    assert shipped("unit_types")["militia"]["move"] == 9
    assert "archers" in library("unit_types")
    forget("unit_types", "Militia")
    assert library("unit_types")["militia"]["move"] == 9
    assert list(own("unit_types")) == ["åsa's-戦い"]
    with pytest.raises(BadInput, match="not in your own"):
        forget("unit_types", "Militia")


def test_a_kind_needs_no_shipped_file_and_follows_the_data_folder(monkeypatch, tmp_path):
    keep("songs", [{"name": "March", "beat": 1}])
    keep("songs", [{"name": "march", "beat": 2}])
    assert library("songs") == {"march": {"name": "march", "beat": 2}}
    monkeypatch.setenv("BATTLEMAP_HOME", str(tmp_path))
    assert library("songs") == {}


def test_a_scenario_can_name_an_own_creature():
    keep("creatures", [{"name": "Mudman", "cr": "2"}])
    unit = {"id": "a", "side": "s", "at": [5, 5], "creatures": [{"name": "mudman", "count": 7}]}
    scenario = {"mode": "grid", "map": {"width": 20, "height": 20}, "units": [unit]}
    new_battle(scenario)
    forget("creatures", "mudman")
    with pytest.raises(BadInput, match="not in the bestiary"):
        new_battle(scenario)


@pytest.mark.parametrize(
    "damage", ["", '{"twists": [{"na', "[]", '{"twists": [{}]}', '{"twists": [{"name": "a"}, {"name": "A"}]}']
)
def test_a_damaged_file_is_named_and_never_overwritten(damage):
    keep("twists", [{"name": "Fog"}])
    assert own("twists")
    own_path("twists").write_text(damage)
    for attempt in (library, lambda kind: keep(kind, [{"name": "Rain"}]), lambda kind: forget(kind, "Fog")):
        with pytest.raises(BadInput, match=r"twists\.json: .*left as it is"):
            attempt("twists")
    assert own_path("twists").read_text() == damage
