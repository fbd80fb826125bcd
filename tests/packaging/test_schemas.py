"""The JSON Schemas in docs/ are current, and agree with the files that ship."""

import json
import runpy
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from battlemap.files.examples import examples
from battlemap.files.library import shipped

SCHEMAS = runpy.run_path(str(Path(__file__).parents[2] / "packaging" / "generators" / "schemas.py"))


def schema(name):
    return json.loads((SCHEMAS["FOLDER"] / f"{name}.json").read_bytes())


def faults(name, document):
    return [error.message[:200] for error in Draft202012Validator(schema(name)).iter_errors(document)]


@pytest.mark.parametrize("name", SCHEMAS["MODELS"])
def test_it_is_current(name):
    Draft202012Validator.check_schema(schema(name))
    assert schema(name) == SCHEMAS["schema_of"](SCHEMAS["MODELS"][name]), "run packaging/generate.py schemas"


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.id)
def test_each_example_fits_and_a_misspelt_key_does_not(example):
    scenario = tomllib.loads(example.path.read_text(encoding="utf-8"))
    assert faults(example.mode, scenario) == []
    scenario["armies" if example.mode == "war" else "units"][0]["sied"] = "blue"
    assert "'sied' was unexpected" in faults(example.mode, scenario)[0]


def test_the_built_in_abilities_fit():
    assert [fault for ability in shipped("abilities").values() for fault in faults("ability", ability)] == []
