"""Timings of Headrace. Run `python -m benchmarks [TOPIC ...]` from the top of a checkout."""
