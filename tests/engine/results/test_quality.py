"""`rejects_at`, and the quality in a machine's OEE. Each figure is arithmetic."""

import pytest

import headrace
from headrace import InputError, editing
from headrace.diagram.drawing import Drawing
from headrace.editing.clipboard import excerpt
from headrace.reports.unit_tables import resource_tables
from tests.engine.results.test_resource_parts import jobs, means
from tests.models import model_of

SCRAP = {"type": "end", "outcome": "discarded"}


def sort(when, to="scrap", otherwise=None):
    rest = {"to": otherwise} if otherwise else {}
    return {"type": "decision", "branches": [{"when": when, "to": to}, rest]}


def line(press=(), work=(), steps=(), **more):
    """A part every 6 minutes takes 5, and each tenth is scrapped: 20 parts in all."""
    work = {"duration": 5, "needs": "press", "to": "check"} | dict(work)
    return {
        "run": {"length": 120},
        "resources": {"press": {"rejects_at": "scrap", **dict(press)}, **more.pop("others", {})},
        "generators": jobs(6),
        "steps": {
            "work": {key: value for key, value in work.items() if value},
            "check": sort("id() % 10 == 0"),
            "scrap": SCRAP,
        }
        | dict(steps),
    } | more


def quality(tree, suffix=""):
    return pytest.approx(means(tree, "press", "quality", suffix)[0])


def test_scrap_lowers_the_oee_of_a_machine_that_never_stops():
    figures = means(line(), "press", "availability performance quality oee")
    assert figures == pytest.approx([1, 5 / 6, 0.9, 0.75])


def test_a_reject_is_the_unit_s_that_made_it():
    tree = line({"members": {"odd": {}, "even": {}}})  # they take turns
    assert means(tree, "press", "quality oee", "[member=odd]") == pytest.approx([1, 5 / 12])
    assert means(tree, "press", "quality oee", "[member=even]") == pytest.approx([0.8, 1 / 3])
    assert quality(line({"count": 2}), "[unit=2]") == 0.8


def test_units_that_work_together_share_their_rejects():
    tree = line({"count": 2}, {"needs": {"press": 2}})
    assert [quality(tree, unit) for unit in ("", "[unit=1]", "[unit=2]")] == [0.9] * 3


def test_a_unit_that_finished_nothing_has_no_quality():
    assert means(line({"count": 2, "pick": "first"}), "press", "quality oee", "[unit=2]") == [
        None,
        0,
    ]


@pytest.mark.parametrize(("warmup", "expected"), [(59, 9 / 11), (60, 0.9)])
def test_a_part_finished_in_the_warm_up_is_neither(warmup, expected):
    # The tenth is finished at 59 and scrapped at 61, and the twentieth at 119 and 121.
    cool = {"cool": {"type": "delay", "duration": 2, "to": "check"}}
    tree = line(work={"to": "cool"}, steps=cool, run={"length": 122, "warmup": warmup})
    assert quality(tree) == expected


def test_a_run_without_a_length():
    tree = line(work={"after": 1}, run={}, generators=jobs(6, limit=10))
    assert means(tree, "press", "quality oee") == pytest.approx([0.9, 0.9])


@pytest.mark.parametrize(("needs", "expected"), [("bench", 18 / 20), ("press", 18 / 22)])
def test_rework_and_then_scrap_is_one_reject_for_each_finish(needs, expected):
    rework = {"duration": 0.5, "needs": needs, "to": "scrap"}
    steps = {"check": sort("id() % 10 == 0", "rework"), "rework": rework}
    tree = line({"rejects_at": ["rework", "scrap"]}, steps=steps, others={"bench": {}})
    assert quality(tree) == expected


def test_a_part_that_it_never_worked_on_is_not_its_reject():
    # Each takes over the object of a good part that has left.
    generators = jobs(6) | {"strays": jobs(6, start_after=5.5)["g"] | {"to": "scrap"}}
    assert quality(line(steps={"check": {"type": "end"}}, generators=generators)) == 1


def test_each_member_of_a_load_counts():
    assert quality(line(work={"batch": {"min": 4, "max": 4}})) == 0.9


def test_each_member_of_a_scrapped_batch_counts():
    # Of four batches of five, the one that begins with the sixth part.
    steps = {"box": {"type": "batch", "size": 5, "to": "check"}, "check": sort("id() == 6")}
    assert quality(line(work={"to": "box"}, steps=steps)) == 0.75


def test_each_branch_answers_for_its_own_work():
    # Four pieces of each lot are made before any is checked, and two of them are scrapped.
    steps = {
        "cut": {"type": "split", "copies": 4, "to": "work"},
        "cool": {"type": "delay", "duration": 3.5, "to": "check"},
        "check": sort("seen % 2 == 0") | {"on_enter": "seen += 1"},
    }
    generators = {"g": jobs(10, limit=3)["g"] | {"to": "cut"}}
    work = {"duration": 1, "to": "cool"}
    assert quality(line((), work, steps, generators=generators, variables={"seen": 0})) == 0.5


def test_work_on_a_branch_is_rejected_after_the_join():
    steps = {
        "both": {"type": "split", "to": ["work", "join"]},
        "join": {"type": "join", "to": "check"},
    }
    generators = {"g": jobs(6)["g"] | {"to": "both"}}
    assert quality(line(work={"to": "join"}, steps=steps, generators=generators)) == 0.9


@pytest.mark.parametrize("own", ["press", "jig"])
def test_phases_are_one_finish(own):
    other = {"needs": "jig" if own == "press" else "press"}
    phases = [{"duration": 1, **other}, {"duration": 3}, {"duration": 1, **other}]
    work = {"duration": None, "needs": own, "phases": phases}
    assert quality(line({"count": 2}, work, others={"jig": {}})) == 0.9


def test_wrap_ups_repairs_and_set_ups_are_no_finishes():
    # The press also sets up and repairs a saw, which has jobs of its own.
    saw = {"failures": {"between": 30, "repair": 0.1, "needs": "press"}}
    setup = {"by": "part", "duration": 0.1, "needs": "press"}
    steps = {
        "check": sort("id() % 10 == 0", otherwise="cut"),
        "cut": {"duration": 1, "needs": "saw", "setup": setup},
    }
    more = {"others": {"saw": saw}, "attributes": {"part": "id()"}}
    assert quality(line((), {"after": 0.1}, steps, **more)) == 0.9


def test_the_step_may_be_inside_a_sub_process_and_is_not_reached_by_being_named():
    steps = {"check": {"type": "subprocess", "start": "scrap"}, "spare": SCRAP}
    steps["scrap"] = SCRAP | {"inside": "check"}
    model = model_of(line({"rejects_at": ["scrap", "spare"]}, steps=steps))
    assert [each.path for each in model.warnings] == [("steps", "spare")]
    assert headrace.run(model)["resources.press.quality"].mean == 0


def test_unlimited_units_have_no_oee():
    with pytest.raises(InputError, match="cannot each have an OEE"):
        model_of(line({"count": "infinity"}))


@pytest.mark.parametrize("written", ["scrap", ["scrap"]])
def test_the_step_is_renamed_deleted_and_left_out_of_a_copy(written):
    tree = model_of(line({"rejects_at": written})).document.tree
    renamed = editing.rename(tree, "steps", "scrap", "bin")
    assert model_of(renamed).spec.resources["press"].rejects_at == ["bin"]
    assert not editing.remove_element(tree, "steps", "scrap")["resources"]["press"]
    assert not excerpt(Drawing(tree), [("steps", "work")], [])["resources"]["press"]
    both = excerpt(Drawing(tree), [("steps", "work"), ("steps", "scrap")], [])
    assert both["resources"]["press"]["rejects_at"] == ["scrap"]


@pytest.mark.parametrize("steps", [[], ["scrap"]])
def test_the_table_says_when_quality_is_taken_as_100_percent(steps):
    tree = line({"rejects_at": steps, "failures": {"between": 500, "repair": 1}})
    tables = resource_tables(headrace.run(model_of(tree)))
    (table,) = [each for each in tables if each.title == "Machines"]
    assert ("taken as 100%" in table.note) == (not steps)


def lots(task, **more):
    """Two lots in each hour: 40 minutes of work with a tenth spoilt, then 10 with half."""
    return {
        "run": {"length": 600, **more.pop("run", {})},
        "attributes": {"minutes": 0, "spoilt": 0},
        "resources": {"press": {}, "setter": {}},
        "generators": {
            "large": {"type": "interarrival", "every": 60, "to": "stamp",
                      "on_create": "minutes = 40; spoilt = 0.1"},
            "small": {"type": "interarrival", "every": 60, "to": "stamp",
                      "on_create": "minutes = 10; spoilt = 0.5"},
        },
        "steps": {"stamp": {"needs": {"press": 1, "setter": 1}, "scrap": "spoilt", **task}},
    } | more  # fmt: skip


@pytest.mark.parametrize(
    ("task", "run"),
    [
        ({"duration": "minutes"}, {}),
        ({"duration": "minutes"}, {"warmup": 120}),
        ({"phases": [{"duration": "minutes / 2"}, {"duration": "minutes / 2"}]}, {}),
        ({"duration": "minutes", "setup": {"by": "minutes", "duration": 2}}, {}),
    ],
)
def test_scrap_weighs_each_lot_by_its_work_and_only_at_the_first_resource(task, run):
    results = headrace.run(model_of(lots(task, run=run)))
    assert results["resources.press.quality"].mean == pytest.approx(1 - (4 + 5) / 50)
    assert results["resources.press.oee"].mean == pytest.approx((50 - 9) / 60)
    assert "resources.setter.oee" not in results.measures


def test_scrap_and_rejects_multiply():
    tree = lots({"duration": "minutes", "to": "check"})
    tree["resources"]["press"] = {"rejects_at": "bin"}
    branches = [{"to": "bin", "when": "id() % 4 == 0"}, {"to": "good"}]
    tree["steps"] |= {"check": {"type": "decision", "branches": branches}}
    tree["steps"] |= {"bin": {"type": "end"}, "good": {"type": "end"}}
    quality = headrace.run(model_of(tree))["resources.press.quality"].mean
    assert quality == pytest.approx(0.82 * 0.75)


def test_a_share_scrapped_above_one_is_an_error():
    with pytest.raises(headrace.RunError, match=r"steps.stamp.scrap.*40 is not from 0 to 1"):
        headrace.run(model_of(lots({"duration": 1, "scrap": "minutes"})))
