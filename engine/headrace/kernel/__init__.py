"""The simulation kernel: plain typed Python, which `packaging/build_kernel.py` compiles."""

from headrace.compiled import use_build

COMPILED = use_build(__name__, __path__)
