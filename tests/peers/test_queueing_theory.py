import pytest

from benchmarks.queueing_theory import KNOWN_QUEUES
from benchmarks.validation import simulate


@pytest.mark.parametrize("queue", KNOWN_QUEUES, ids=lambda queue: queue.title)
def test_figures_agree_with_the_exact_ones(queue):
    results = simulate(queue, length=12_000, workers=1)
    for title, (measure, exact) in queue.exact.items():
        estimate = results[measure]
        assert estimate.half_width < 0.15 * exact, title
        assert estimate.mean == pytest.approx(exact, abs=2 * estimate.half_width), title
