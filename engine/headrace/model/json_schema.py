"""The schema as JSON Schema, which gives a text editor completion and help for a model file.

An editor's YAML reader guesses types and Headrace's does not, so any scalar will do for text.
"""

import inspect
from typing import Any

from headrace.model import walk
from headrace.model.schema import FORMAT
from headrace.model.schema.fields import Code, Part
from headrace.model.walk import FieldInfo, Shape

_Schema = dict[str, Any]

_SCALAR: _Schema = {"type": ["string", "number", "boolean", "null"]}


def json_schema() -> _Schema:
    classes: dict[str, _Schema] = {}
    _schema(walk.MODEL, classes)
    model = classes.pop("Spec")
    model["properties"]["format"]["enum"] = [FORMAT, str(FORMAT)]
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "Headrace model"}
    return heading | model | {"definitions": dict(sorted(classes.items()))}


def _schema(shape: Shape, classes: dict[str, _Schema]) -> _Schema:
    full = _full_form(shape, classes)
    if shape.short is None:
        return full
    if shape.kind == "list":
        return {"anyOf": [full, full["items"]]}
    return {"anyOf": [full, _SCALAR, *([{"type": "array"}] if shape.cls else [])]}


def _full_form(shape: Shape, classes: dict[str, _Schema]) -> _Schema:
    if shape.cls:
        if shape.cls.__name__ not in classes:
            classes[shape.cls.__name__] = _class(shape.cls, classes)
        return {"$ref": f"#/definitions/{shape.cls.__name__}"}
    if shape.kind == "variant":
        return _by_type(shape, classes)
    if shape.kind == "either":
        return {"anyOf": [_schema(each, classes) for each in shape.variants.values()]}
    if shape.item is None:
        return _scalar(shape)
    item = _schema(shape.item, classes)
    if shape.kind == "map":
        return {"type": ["object", "null"], "additionalProperties": item}
    pair = {"minItems": 2, "maxItems": 2} if shape.kind == "pair" else {}
    return {"type": ["array", "null"], "items": item} | pair


def _scalar(shape: Shape) -> _Schema:
    if shape.kind == "choice":
        return {"enum": [*shape.choices, None]}
    if shape.kind == "flag":
        return {"enum": [True, False, "yes", "no", "on", "off", None]}
    if shape.kind == "number":
        return {"type": ["integer" if shape.whole else "number", "string"]}
    if shape.kind == "any" or (isinstance(shape.marker, Code) and shape.marker.kind == "value"):
        return {}
    return _SCALAR | ({"examples": list(shape.choices)} if shape.choices else {})


def _by_type(shape: Shape, classes: dict[str, _Schema]) -> _Schema:
    cases = []
    for name, variant in shape.variants.items():
        test: _Schema = {"properties": {"type": {"const": name}}}
        if walk.resolved(shape, {}) is not variant:
            test |= {"type": "object", "required": ["type"]}
        cases.append({"if": test, "then": _schema(variant, classes)})
    needs_type = {"required": ["type"]} if walk.resolved(shape, {}) is shape else {}
    return {"properties": {"type": {"enum": list(shape.variants)}}, "allOf": cases} | needs_type


def _class(cls: type[Part], classes: dict[str, _Schema]) -> _Schema:
    fields = walk.describe(cls)
    required = [info.key for info in fields if info.required]
    schema: _Schema = {
        "type": "object" if required else ["object", "null"],
        "properties": {info.key: _field(info, classes) for info in fields},
        "additionalProperties": cls.model_config.get("extra") == "allow",
    }
    described = {"description": inspect.cleandoc(cls.__doc__)} if cls.__doc__ else {}
    return described | schema | ({"required": required} if required else {})


def _field(info: FieldInfo, classes: dict[str, _Schema]) -> _Schema:
    notes: _Schema = {"title": info.title} | ({"description": info.help} if info.help else {})
    if isinstance(info.default, str | int | float):
        notes["default"] = info.default
    schema = _schema(info.shape, classes)
    return notes | ({"allOf": [schema]} if "$ref" in schema else schema)  # $ref hides its siblings
