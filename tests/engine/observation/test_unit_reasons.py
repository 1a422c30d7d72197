"""The answers that name a person or a machine, each at a moment worked out by hand."""

import pytest

from headrace.observation.census import Census
from headrace.observation.phrases import Phrases
from headrace.observation.reasons import Reasons
from tests.engine.observation.test_reasons import paused, task, why

SHIFTS = "schedules: {tuesday: {active: [Tue 08:00-17:00]}}\n"


@pytest.mark.parametrize(
    ("resource", "expected"),
    [
        ("", "Senior is busy at a until 00:10"),
        (", schedule: tuesday", "Senior is off duty until Tue 08:00"),
        (", breaks: {during: daily 00:00-01:00, duration: 20}", "Senior is on a break until 00:20"),
        (", absence: 1", "Senior is absent"),
        (", failures: {name: jam, between: 2, repair: 30}", "Senior is down for jam until 00:32"),
    ],
)
def test_one_member_and_the_cause(resource, expected):
    answer = why(SHIFTS + task("members: {senior: {}}" + resource), 5, 3)
    assert answer.reason.split(";")[0] == expected


def test_each_of_several_members():
    members = "members: {senior: {}, junior: {speed: 0.5}, locum: {schedule: tuesday}}"
    answer = why(SHIFTS + task(members), 5, 3)
    assert answer.reason == "Both nurses are busy; it is first in the queue."
    assert answer.details == (
        "Senior is busy at a until 00:10.",
        "Junior is busy at a until 00:20.",
        "Locum is off duty until Tue 08:00.",
    )


def test_a_unit_without_a_name_has_its_number():
    answer = why(
        task("count: 2, breaks: {during: daily 00:00-01:00, duration: 20, at_once: 1}"), 5, 2
    )
    assert answer.reason.startswith("1 nurse is on a break until 00:20, and the other is busy;")
    assert "Nurse 1 is on a break until 00:20." in answer.details


@pytest.mark.parametrize(
    ("work", "part"),
    [
        ("phases: [{duration: 5, needs: operator}]", "phase 1"),
        (
            "duration: 5, setup: {by: kind, initial: old, duration: 3, needs: operator}",
            "its set-up",
        ),
    ],
)
def test_a_machine_that_waits_for_its_operator(work, part):
    text = f"""{SHIFTS}
attributes: {{kind: {{options: [new, old]}}}}
resources: {{mill: {{}}, operator: {{members: {{setter: {{schedule: tuesday}}}}}}}}
steps: {{a: {{needs: mill, {work}}}}}"""
    first, second = why(text, 1, 1), why(text, 1, 2)
    assert first.reason == "Setter is off duty until Tue 08:00; it is first in the queue."
    assert f"It holds mill until {part} can start." in first.details
    assert "Mill in use: 1 waiting for operator at a." in second.details


def test_a_unit_of_a_resource_with_a_plural_label():
    simulation = paused(task("count: 2, label: Operators"), 1)
    unit = simulation.view.resources["nurse"].everyone.units[1]
    assert Phrases(simulation).unit(unit) == "Operator 2"


def test_units_held_for_a_larger_job():
    generators = """generators:
  first: {type: interarrival, every: 1000 h, limit: 1, to: small}
  second: {type: interarrival, every: 1000 h, start_after: 1, limit: 1, to: large}
  third: {type: interarrival, every: 1000 h, start_after: 2, limit: 1, to: small}"""
    text = """
resources: {nurse: {count: 2}}
steps: {small: {duration: 10, needs: nurse}, large: {duration: 10, needs: {nurse: 2}}}"""
    reason = why(text, 5, 3, generators).reason
    assert reason.startswith("The free nurse is being held for #2, which needs several at large;")


def test_passed_over_by_choose():
    generators = "generators: {g: {type: interarrival, every: 1, limit: 4, to: a}}"
    answer = why(task("count: 1", ", choose: -id()"), 11, 2, generators)
    assert answer.reason == "The only nurse is busy; the next of 2 is chosen by '-id()'."
    assert "It was passed over for #4, which came later." in answer.details


def test_the_badge_of_a_task_that_keeps_its_beds_counts_them():
    generators = "generators: {g: {type: interarrival, every: 1000 h, count: 33, limit: 33, to: a}}"
    text = """
resources: {bed: {count: 58}}
steps:
  a: {duration: 1, needs: bed, keep: bed, to: stay}
  stay: {type: delay, duration: 100, to: home}
  home: {duration: 1, needs: bed, release: bed}"""
    census = Census(paused(text, 50, generators))
    census.update(in_full=True)
    assert census.crowds["steps", "a"].badge == "33/58"
    assert census.crowds["steps", "home"].badge == "0/58"


def test_a_unit_has_the_number_that_results_and_logs_give_it():
    simulation = paused(task("members: {senior: {}, junior: {count: 2}}"), 5)
    units = simulation.view.resources["nurse"].everyone.units
    assert list(map(Phrases(simulation).unit, units)) == ["senior", "junior 2", "junior 3"]
    assert simulation.results().parts["resources.nurse"]["unit"] == ["junior 2", "junior 3"]


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        (
            "a: {needs: mill, phases: [{duration: 10, needs: op}]}",
            "The only unit of op is busy; it is first in the queue.",
        ),
        (
            "a: {needs: mill, to: b},"
            " b: {duration: 9, needs: op, queue_limit: 0, when_full: block}",
            "B cannot start it yet, and has no room for a queue; it is next to be let in.",
        ),
    ],
)
def test_a_step_answers_for_those_who_are_stuck_inside_it(steps, reason):
    reasons = Reasons(paused(f"resources: {{mill: {{count: 6}}, op: {{}}}}\nsteps: {{{steps}}}", 5))
    assert reasons.queue("a") == "Nobody is waiting to start. 5 began, and cannot go on."
    assert reasons.why(reasons.first_at("a")).reason == reason
