"""From a checked model to the kernel's objects for one replication, and back to figures."""

from headrace.compiled import use_build

use_build(__name__, __path__)
