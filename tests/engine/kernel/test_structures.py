"""The kernel's data structures against plain lists and sorting."""

import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from headrace.kernel.base.agenda import FINISHES, SLOT_MASK, Agenda, Heap, Timer
from headrace.kernel.base.context import NEVER, Context
from headrace.kernel.base.levels import Level, Tally
from headrace.kernel.base.lines import Line, Ticket
from headrace.kernel.base.percentiles import Durations
from headrace.kernel.base.sizes import Sizes
from headrace.kernel.base.timeline import Timeline
from headrace.kernel.core.verdicts import Judge, Verdicts

DAY = 86_400_000_000


@given(st.lists(st.none() | st.tuples(st.integers(0, 6), st.integers(0, 99)), max_size=200))
def test_a_heap_gives_the_earliest_then_the_lowest_key(moves):
    heap, expected = Heap(), []
    for move in moves + [None] * len(moves):
        if move:
            heap.push(*move)
            expected = sorted([*expected, move])
        elif expected:
            assert (heap.due, heap.key) == expected.pop(0)
            heap.pop()
        assert heap.size() == len(expected)
    assert heap.due == NEVER


def test_cancelled_timers_are_swept_out_and_the_rest_keep_their_order():
    agenda = Agenda()
    timers = [Timer() for _ in range(9000)]
    for index, timer in enumerate(timers):
        agenda.register(timer)
        agenda.set(timer, index * 7919 % 9000, FINISHES, index)
    for timer in timers:
        if timer.due % 10:
            agenda.cancel(timer)
    assert agenda.population.size() <= 3 * 900
    dues = []
    while (event := agenda.earliest())[0] != NEVER:
        dues.append(timers[event[1] & SLOT_MASK].due)
        agenda.population.pop()
    assert dues == list(range(0, 9000, 10))


@given(st.lists(st.integers(0, 50) | st.tuples(st.integers(0, 2), st.integers(0, 4)), max_size=120))
def test_a_line_is_by_priority_then_value_then_arrival_whoever_leaves(moves):
    line, expected = Line(), []
    for order, move in enumerate(moves):
        if isinstance(move, tuple):
            ticket = Ticket()
            ticket.priority, ticket.sort, ticket.order = float(move[0]), float(move[1]), order
            line.add(ticket)
            expected = sorted([*expected, ticket], key=lambda t: (-t.priority, t.sort, t.order))
        elif expected:
            line.remove(expected.pop(move % len(expected)))
        assert line.head() is (expected[0] if expected else None)
        assert line.size == len(expected)


def test_a_judge_remembers_little_more_than_those_not_yet_due():
    judge, verdicts = Judge(), Verdicts()
    for now in range(20_000):
        judge.count(verdicts, now % 4 == 0, now + 99, now)
    early = judge.not_yet_due(19_999)[verdicts]
    assert (verdicts.hits, early.hits, early.misses) == (5000, 25, 75)
    assert len(judge.entries) < 500


@pytest.mark.parametrize("size", [1, 10, 4096, 4097, 60_000])
def test_percentiles_are_within_one_percent(size):
    values = np.maximum(0, np.random.default_rng(size).lognormal(15, 3, size) - 1e5).round()
    sampler = Durations()
    for value in values.tolist():
        sampler.add(int(value))
    exact = np.percentile(values, [5, 50, 90, 95], method="inverted_cdf")
    assert sampler.percentiles([5, 50, 90, 95]) == pytest.approx(exact.tolist(), rel=0.01)


def test_a_repeated_value_is_its_own_percentile():
    sampler = Durations()
    for index in range(20_000):
        sampler.add(300_000_000 if index % 4 else 420_000_000)
    assert sampler.percentiles([50, 90]) == [300e6, 420e6]


def test_a_large_mean_does_not_swamp_a_small_spread():
    tally = Tally()
    for offset in (1, 2, 3, 4):
        tally.add(1e15 + offset)
    assert tally.deviation() == pytest.approx(math.sqrt(5 / 3))


def test_a_level_can_be_read_at_the_last_move_after_later_changes():
    context = Context(1.0, 1, 1)
    level = Level(context, 2.0)
    context.last_move = 10
    for context.now, value in ((15, 5.0), (40, 1.0)):
        level.set(value)
    assert level.total(10) == 20
    assert level.total(50) == 2 * 15 + 5 * 25 + 10


def every_third_day(start, end):
    days = range(start // DAY // 3 * 3, end // DAY + 1, 3)
    spans = [(max(day * DAY, start), min((day + 2) * DAY, end)) for day in days]
    return [(low, high) for low, high in spans if low < high]


@given(st.lists(st.tuples(st.integers(-200, 400), st.integers(1, 200)), max_size=6))
def test_a_timeline_answers_the_same_whatever_it_was_asked_before(questions):
    timeline = Timeline(every_third_day, NEVER)
    for day, days in questions:
        active = [other for other in range(day, day + 2 * days + 3) if other % 3 < 2]
        assert timeline.is_active(day * DAY) == (day % 3 < 2)
        assert timeline.next_change(day * DAY) == (day + (2 if day % 3 == 0 else 1)) * DAY
        assert timeline.after_active(day * DAY, days * DAY) == (active[days - 1] + 1) * DAY
        within = sum(other < day + days for other in active)
        assert timeline.active_between(day * DAY, (day + days) * DAY) == within * DAY


@pytest.mark.parametrize("kinds", [1, 3, 200])
def test_sizes_know_the_largest_of_those_that_remain(kinds):
    dice, sizes, present = random.Random(kinds), Sizes(), []
    for _ in range(3000):
        if present and dice.random() < 0.5:
            size = dice.choice([max(present), dice.choice(present)])
            present.remove(size)
            sizes.remove(size)
        else:
            present.append(dice.randint(1, kinds) / 2)
            sizes.add(present[-1])
        assert sizes.largest == max(present, default=0)
        assert sizes.count == present.count(sizes.largest)
        assert len(sizes.heap) <= 2 * kinds + 9
