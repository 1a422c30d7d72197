import pytest

from headrace.kernel import COMPILED

slow = pytest.mark.skipif(not COMPILED, reason="too slow for the interpreted kernel")
