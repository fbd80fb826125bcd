"""Write the JSON Schemas of the files that people write: python packaging/generate.py schemas"""

import json
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from battlemap.controller.script import Script
from battlemap.rules.grid.definitions.ability import Ability
from battlemap.rules.grid.definitions.short_spells import EFFECT_KEYS, ShortKeys
from battlemap.rules.grid.scenario.reading import GridScenario
from battlemap.rules.locations.scenario.reading import LocationScenario
from battlemap.rules.war.specs import WarScenario

FOLDER = Path(__file__).resolve().parents[2] / "docs" / "schemas"
MODELS: dict[str, type[BaseModel]] = {
    "grid": GridScenario,
    "locations": LocationScenario,
    "war": WarScenario,
    "ability": Ability,
    "script": Script,
}
# What else a reader takes, by the name of the function that reads it.
_ALSO = {
    "_armour": "string",
    "_challenge_rating": "number",
    "_commander": "boolean",
    "_dice": "integer",
    "_range": "string",
    "_several": "string",
}
# Keys that the bestiary or a ready-made machine fills in.
_FILLED_IN = {name: {"cr"} for name in ("CreatureEntry", "HeadsEntry")}
_FILLED_IN |= {name: {"kind", "ac", "hp"} for name in ("MachineEntry", "ArmyMachine")}


class _AsWritten(GenerateJsonSchema):
    """What a file may hold, where pydantic would describe what it is read into."""

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> JsonSchemaValue:
        found = super().function_before_schema(schema)
        also = _ALSO.get(reader := getattr(schema["function"]["function"], "__name__", ""))
        if reader == "_one_table":
            return {"anyOf": [found, found["items"]]}
        return {"anyOf": [found, {"type": also}]} if also else found

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        found, name = super().model_schema(schema), schema["cls"].__name__
        if name in _FILLED_IN:
            found["required"] = [key for key in found["required"] if key not in _FILLED_IN[name]]
        found["additionalProperties"] = False
        return {"anyOf": [found, {"type": "string"}]} if getattr(schema["cls"], "main_key", "") else found

    def dataclass_schema(self, schema: core_schema.DataclassSchema) -> JsonSchemaValue:
        if schema["cls"].__name__ == "Picture":
            return {"type": "string", "description": "A picture file beside this one"}
        return super().dataclass_schema(schema)

    def generate_inner(self, schema: Any) -> JsonSchemaValue:
        """pydantic words the length of a list that has a reader of its own as if it were text."""
        found = super().generate_inner(schema)
        if any(each.get("type") == "array" for each in (found, *found.get("anyOf", ()))):
            return {key.replace("Length", "Items"): value for key, value in found.items()}
        return found

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schema_of(model: type[BaseModel]) -> dict[str, Any]:
    schema = model.model_json_schema(schema_generator=_AsWritten)
    if spell := (known := schema.get("$defs", {})).get("Spell"):
        # A spell may be written in the short form, with no `effects`.
        short = ShortKeys.model_json_schema(schema_generator=_AsWritten)
        spell["properties"] |= short["properties"] | {
            k: known["Effect"]["properties"][k] for k in EFFECT_KEYS
        }
        spell["required"].remove("effects")
    return {"$schema": _AsWritten.schema_dialect} | schema


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, model in MODELS.items():
        (FOLDER / f"{name}.json").write_text(json.dumps(schema_of(model), indent=1) + "\n", encoding="utf-8")
