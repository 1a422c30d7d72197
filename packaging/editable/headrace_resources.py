"""Gives a checkout's `resources/` the name that a wheel installs it under."""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from resources import *  # noqa: F403
else:
    _package = Path(__file__).resolve().parents[2] / "resources" / "__init__.py"
    _spec = spec_from_file_location(__name__, _package)
    sys.modules[__name__] = module_from_spec(_spec)
    _spec.loader.exec_module(sys.modules[__name__])
