"""Overtime rates that may not be what was meant."""

import pytest

from tests.models import model_of


def warnings(member, **resource):
    staff = {"members": {"Ann": member, "Bob": {}}, "at_shift_end": "finish"} | resource
    tree = {
        "resources": {"staff": staff},
        "generators": {"g": {"type": "interarrival", "every": 1, "limit": 1, "to": "work"}},
        "steps": {"work": {"duration": 1, "needs": "staff"}},
    }
    return [each.message for each in model_of(tree).warnings]


def test_a_member_on_another_rate_who_gets_the_resource_s_overtime_is_named():
    (message,) = warnings({"cost_per_hour": 45}, cost_per_hour=120, overtime_per_hour=180)
    assert message.startswith("is also paid to 'Ann', whose")


@pytest.mark.parametrize(
    ("member", "resource"),
    [
        ({"overtime_per_hour": 60}, {"cost_per_hour": 120, "overtime_per_hour": 180}),
        ({}, {"cost_per_hour": 45, "overtime_per_hour": 180}),
        ({}, {"cost_per_hour": 120}),
        ({}, {"overtime_per_hour": 180}),  # a flat rate for all
    ],
)
def test_otherwise_nothing_is_said(member, resource):
    assert not warnings({"cost_per_hour": 45} | member, **resource)


def test_a_member_s_overtime_rate_needs_overtime():
    found = warnings({"overtime_per_hour": 60}, at_shift_end="pause")
    assert found == ["has no effect without 'at_shift_end: finish'"]
