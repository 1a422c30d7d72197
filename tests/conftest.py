"""Settings for every test: no display needed, and the same examples on every run."""

import os

from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


def pytest_report_header():
    from headrace.kernel import COMPILED

    return f"kernel: {'compiled' if COMPILED else 'interpreted'}"
