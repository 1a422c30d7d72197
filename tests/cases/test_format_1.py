"""The cases hold every key of format 1, so no later version can drop one unnoticed."""

from pydantic import BaseModel

from headrace.checks import check
from headrace.model.document import dump_tree, parse_document
from headrace.model.walk import MODEL, describe
from tests.cases.test_cases import CASES, FOLDER

TEXTS = [case["model"] for case in CASES.values() if "model" in case and "error" not in case]


def declaration(cls, name):
    """A key that several classes inherit counts once."""
    owner = next(base for base in cls.__mro__ if name in vars(base).get("__annotations__", {}))
    return f"{owner.__name__}.{name}"


def declared(shape):
    for field in describe(shape.cls) if shape.cls else []:
        yield declaration(shape.cls, field.name)
        yield from declared(field.shape)
    for inner in filter(None, [shape.item, *shape.variants.values()]):
        yield from declared(inner)


def used(value):
    if isinstance(value, BaseModel):
        for name in value.model_fields_set & type(value).model_fields.keys():
            yield declaration(type(value), name)
            yield from used(getattr(value, name))
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from used(item)


def test_every_key_is_in_a_case():
    models = (check(parse_document(text, FOLDER / "model.yaml")) for text in TEXTS)
    in_cases = {key for model in models for key in used(model.spec)}
    assert sorted(set(declared(MODEL)) - in_cases) == []


def test_saving_a_case_loses_nothing():
    for text in TEXTS:
        tree = parse_document(text).tree
        assert parse_document(dump_tree(tree)).tree == tree
