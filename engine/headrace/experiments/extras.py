"""Libraries that only some studies need."""

from importlib import import_module
from typing import Any

from headrace.errors import InputError


def import_extra(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise InputError(
            f"this needs the {module} package, which comes with Headrace's [{extra}] extra:"
            f" pip install {module}"
        ) from error
