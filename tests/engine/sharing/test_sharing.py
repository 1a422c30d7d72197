import html
import itertools
import re
from importlib.resources import files
from pathlib import Path

import pytest

import headrace
from headrace.cli import main
from headrace.dashboard import Dashboard
from headrace.diagram.plain_words import in_words
from headrace.experiments import compare
from headrace.reports.assumptions import assumptions_of
from headrace.sharing import budget
from headrace.sharing.budget import USUAL_BYTES
from headrace.sharing.changes import changes_of
from headrace.sharing.grid import likeliest_settings
from tests.jobs.marks import slow
from tests.models import model_of, text_of

DESK = {
    "run": {"length": "2 h", "replications": 2},
    "resources": {"clerk": {"count": 2}},
    "generators": {"g": {"type": "interarrival", "every": "exponential(mean=5)", "to": "serve"}},
    "steps": {"serve": {"duration": 8, "needs": "clerk"}},
    "scenarios": {"third": {"label": "Third clerk", "resources.clerk.count": 3}},
}
CLERKS, MINUTES = "resources.clerk.count", "steps.serve.duration"


def with_controls(controls):
    return model_of(DESK | {"dashboard": {"controls": controls}})


def test_settings_come_once_each_with_the_likeliest_first():
    model = with_controls({CLERKS: {"from": 1, "to": 4}, MINUTES: {"from": 2, "to": 20, "step": 2}})
    settings = list(likeliest_settings(Dashboard(model)))
    pairs = [(int(each.get(CLERKS, 2)), int(each.get(MINUTES, 8))) for each in settings]
    assert sorted(pairs) == list(itertools.product(range(1, 5), range(2, 21, 2)))
    assert pairs[0] == (2, 8)
    assert set(pairs[1:5]) == {(1, 8), (3, 8), (2, 6), (2, 10)}
    assert {(4, 8), (2, 2), (2, 20)} <= set(pairs[:8])


def test_no_cell_of_a_table_and_no_file_name_reaches_the_page(tmp_path):
    (tmp_path / "SECRETfile.csv").write_text(
        "who,part,at\nSECRETann,SECRETx,1\nSECRETbo,SECRETy,2\n"
    )
    (tmp_path / "SECRETother.csv").write_text("who,part,at\nSECRETcy,SECRETx,1\n")
    secretive = {
        "run": {"length": "2 h"},
        "attributes": {"who": '""', "part": '""', "minutes": 0},
        "tables": {
            "orders": {"file": "SECRETfile.csv"},
            "ops": {"columns": ["part", "minutes"], "rows": [["SECRETx", 7.654321]], "key": "part"},
            "staff": {
                "columns": ["name", "skills", "n"],
                "rows": [["SECRETdee", "SECRETskill", 1]],
            },
        },
        "distributions": {"seen": {"values": [1.654321, 2.654321]}},
        "resources": {
            "fitter": {
                "members_from": {"table": "staff", "name": "name", "skills": "skills", "count": "n"}
            }
        },
        "generators": {"g": {"type": "table", "table": "orders", "at": "at", "to": "route"}},
        "steps": {
            "route": {"type": "route", "table": "ops", "by": "part", "each": "fit", "to": "pack"},
            "fit": {"duration": "minutes", "needs": "fitter", "to": "route"},
            "pack": {"duration": "seen()", "needs": "fitter"},
        },
        "report": {"by": "who"},
        "scenarios": {
            "other": {"tables.orders.file": "SECRETother.csv"},
            "cell": {"tables.ops.cells.SECRETx.minutes": 5.654321},
            "rows": {"tables.ops.rows": [["SECRETy", 3.654321]]},
        },
    }
    (tmp_path / "model.yaml").write_text(text_of(secretive))
    assert (
        main(["share", str(tmp_path / "model.yaml"), "-o", str(tmp_path / "page.html"), "--advice"])
        == 0
    )
    page = (tmp_path / "page.html").read_text("utf-8")
    assert re.findall(rf"(?i).{{0,60}}(?:secret|654321|{tmp_path.name}|\.csv|\.yaml)", page) == []
    assert "has no route in the table" in page
    assert "Other data in orders" in page

    choice = {"tables.orders.file": {"values": ["SECRETfile.csv", "SECRETother.csv"]}}
    pinned = secretive | {"scenarios": {}, "dashboard": {"controls": choice}}
    pinned["floor"] = {"transactions": {"colour_by": "who"}}
    (tmp_path / "model.yaml").write_text(text_of(pinned))
    headrace.share(headrace.load(tmp_path / "model.yaml"), tmp_path / "page.html", speed=9)
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "Material Design Icons" in page
    assert ("SECRET" in page, "Data set 2" in page) == (False, True)


def test_assumptions_are_in_plain_words():
    duration = "kind == big ? triangular(min=3, mode=5, max=10) : lognormal(mean=1 h, sd=5)"
    timetable = {"type": "timetable", "counts": [1, 4, 2], "interval": "8 h", "to": "serve"}
    timetable["spread"] = "poisson"
    model = model_of(
        DESK
        | {
            "attributes": {"kind": {"options": ["big", "small"]}},
            "generators": {"g": timetable | {"on_create": "kind = mix(big, 1, small, 3)"}},
            "steps": {
                "serve": {
                    "duration": duration,
                    "needs": {"clerk": 2},
                    "note": "Timed.",
                    "preempt": "age()>=9 && kind == big",
                }
            },
        }
    )
    found = {each.title: each for group in assumptions_of(model).values() for each in group}
    assert [words for _, words in found["g"].facts] == [
        "7 in 1 d; 1 to 4 in each 8 h",
        "at random",
        "kind is big or small, in the proportions 1:3",
    ]
    assert dict(found["serve"].facts) == {
        "Duration": "for big, 3 min to 10 min, most often 5 min;"
        " otherwise 1 h on average (give or take 5 min)",
        "Needs": "clerk (2)",
        "Interrupts": "its time so far is at least 9 and kind is big",
    }
    assert found["serve"].note == "Timed."
    assert changes_of(model, "third") == ["clerk: 3, in place of 2"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("!present(clerk)", "Clerk is away"),
        ("idle(clerk) > 2", "the number of Clerk free is over 2"),
        ('free(clerk, "tax") == 0', "no Clerk is free for tax"),
        ("max(0, due_at - time()) // late", "until due at"),
        ("2 * (1 h + uniform(min=1 h, max=2 h))", "2 × (1 h + 1 h to 2 h)"),
        ("to == rehab && queue(rehab) > 0", "to is rehab and the queue at Rehab stay is over 0"),
        ("getHourOfDay() >= 20", "hour of day is at least 20"),
        ("weibull(shape=2, scale=9 h)", "weibull of shape 2 and scale 9 h"),
        ("exponential(rate=3 / 1 h)", "at random, 3 in 1 h on average"),
        ("times[kind].run_time", "run time from the table times"),
        ("let a = 1; a + 1", "by a rule of the model's own"),
    ],
)  # fmt: skip
def test_no_expression_is_left_as_code(code, words):
    tree = {"resources": {"clerk": {"label": "Clerk"}}, "tables": {"times": {}}}
    tree["steps"] = {"rehab": {"label": "Rehab stay"}}
    assert in_words(tree, code, "min") == words


def test_a_dispatch_rule_is_named_and_uses_are_not_minutes():
    model = headrace.load(Path(__file__).parents[3] / "resources/examples/pump_plant.yaml")
    assert changes_of(model, "critical_ratio") == ["Machine › Who goes first: critical ratio"]
    assert "every: 500 uses" in str(assumptions_of(model)["People and equipment"])


def test_the_hospitals_assumptions_name_its_case_mix_and_the_same_surgeon():
    model = headrace.load(Path(__file__).parents[3] / "resources/examples/theatres.yaml")
    found = {e.title: dict(e.facts) for group in assumptions_of(model).values() for e in group}
    assert "Urgency is Routine, Urgent or Two Week Wait" in found["Referrals"]["On creation"]
    assert found["Operate"]["Needs"] == "Surgeon (the same as before) and Theatre"
    assert found["Operate"]["Patience"].startswith("what is left of Theatre lists, less operation")


def test_a_change_of_hours_says_only_what_differs():
    hours = {"schedules": {"open": {"active": ["Mon-Fri 09:00-17:00"]}}}
    option = {"saturday": {"schedules.open.active": ["Tue-Sat 09:00-17:00"]}}
    assert changes_of(model_of(DESK | hours | {"scenarios": option}), "saturday") == [
        "open: also Sat 09:00-17:00; no longer Mon 09:00-17:00"
    ]
    option = {"late": {"schedules.open.active": ["Mon-Thu 09:00-21:00", "Fri 09:00-17:00"]}}
    assert changes_of(model_of(DESK | hours | {"scenarios": option}), "late") == [
        "open: also Mon-Thu 17:00-21:00"
    ]


def test_a_model_with_no_dashboard_gets_its_scenarios_as_a_control(tmp_path):
    headrace.share(model_of(DESK), tmp_path / "page.html", seconds=1)
    controls = re.search("<form.*</form>", (tmp_path / "page.html").read_text("utf-8"), re.DOTALL)
    assert re.findall("<option>(.*?)</option>", controls[0]) == ["Base", "Third clerk"]


def test_advice_and_actual_figures_are_on_the_page(tmp_path):
    # Six arrive at once. Two clerks make them wait 0, 0, 8, 8, 16 and 16 minutes; three, half that.
    crowd = {"g": {"type": "interarrival", "every": "9 h", "count": 6, "to": "serve"}}
    actuals = {"figures": [{"measure": "steps.serve.wait.mean", "value": 20}]}
    board = {"controls": {}, "tiles": ["steps.serve.wait.mean"]}
    model = model_of(DESK | {"generators": crowd, "actuals": actuals, "dashboard": board})
    headrace.share(model, tmp_path / "page.html", advice=True, seconds=1)
    page = (tmp_path / "page.html").read_text("utf-8")
    assert re.search(r"“clerk: one more \(3\)”. It lowers .* from 8 min by 4 min", page)
    assert "agrees with 0 of 1 actual figure. It is too low" in page


def test_the_page_judges_actual_figures_as_calibration_does(tmp_path):
    # A single draw from 0 to 10 has a deviation of 2.9, so 19 in 20 lie below about 11.
    one = {"g": {"type": "interarrival", "every": "9 h", "to": "serve"}}
    model = model_of(
        DESK
        | {
            "run": {"length": "8 h", "replications": 2},
            "generators": one,
            "steps": {"serve": {"duration": "uniform(min=0, max=10)"}},
            "actuals": {"figures": [{"measure": "transactions.cycle.mean", "value": 15}]},
            "scenarios": {},
            "dashboard": {"controls": {}},
        }
    )
    headrace.share(model, tmp_path / "page.html", seconds=1)
    assert "agrees with 0 of 1 actual figure." in (tmp_path / "page.html").read_text("utf-8")


def test_a_setting_that_cannot_run_is_left_out_and_told_of(tmp_path):
    model = with_controls({MINUTES: {"values": ["8", "9", "10 - id()"]}})
    (remark,) = headrace.share(model, tmp_path / "page.html", seconds=1)
    assert "cannot run with 1 setting" in remark
    assert "10 - id()" not in html.unescape((tmp_path / "page.html").read_text("utf-8"))


@slow
def test_the_emergency_departments_page_is_under_10_mb(tmp_path):
    path = files("headrace_resources") / "examples" / "emergency_department.yaml"
    headrace.share(headrace.load(path), tmp_path / "page.html", 2, settings=1, workers=1)
    assert (tmp_path / "page.html").stat().st_size + USUAL_BYTES < 10e6  # with all its settings


def test_the_page_is_the_same_on_workers(tmp_path):
    for name, here in (("a.html", True), ("b.html", False)):
        how = {"workers": 1, "in_process": here}
        headrace.share(model_of(DESK), tmp_path / name, settings=2, speed=5, seconds=3, **how)
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()


@pytest.mark.parametrize("stage", ["Running the options", "replications each", "Recording"])
def test_cancelling_keeps_the_old_page(tmp_path, stage):
    (path := tmp_path / "page.html").write_text("old")
    told = []

    def cancel():
        return any(stage in each.stage for each in told)

    assert (
        headrace.share(model_of(DESK), path, speed="6 s", progress=told.append, cancel=cancel)
        is None
    )
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")
    assert [each.fraction for each in told] == sorted(each.fraction for each in told)


@pytest.mark.parametrize(
    ("name", "choices", "message"),
    [
        ("page.pdf", {}, "must end in .html"),
        ("page.html", {"settings": 2001}, "from 1 to 2,000"),
        ("page.html", {"speed": "1 s", "end": "2 h"}, "the most is 1 h"),
    ],
)
def test_a_bad_choice_is_refused(tmp_path, name, choices, message):
    with pytest.raises(headrace.InputError, match=message):
        headrace.share(model_of(DESK), tmp_path / name, **choices)


@pytest.mark.parametrize(
    ("runs", "asked", "expected"),
    [
        (10_000, (None, None), (40, 20)),  # everything fits
        (20 + 39 * 15, (None, None), (40, 15)),  # replications give way first
        (20 + 19 * 10, (None, None), (20, 10)),  # and then settings
        (20 + 4 * 5, (None, None), (5, 5)),  # but each control moves both ways
        (20 + 19 * 10, (40, None), (40, 10)),
        (20 + 10 * 20, (None, 20), (11, 20)),
    ],
)
def test_the_work_is_fitted_to_a_budget(monkeypatch, runs, asked, expected):
    controls = {CLERKS: {"from": 1, "to": 4}, MINUTES: {"from": 2, "to": 20, "step": 2}}
    model = model_of(DESK | {"scenarios": {}, "dashboard": {"controls": controls}})
    monkeypatch.setattr(budget, "_work_of", lambda *_: budget._USUAL_VISITS / (runs + 0.5))
    found = budget.budget_for(Dashboard(model), compare(model, 20, workers=1), *asked)
    assert (min(found.settings, 40), found.replications) == expected


def test_a_page_says_when_its_settings_have_fewer_replications(monkeypatch, tmp_path):
    monkeypatch.setattr(budget, "_USUAL_VISITS", 1)
    model = with_controls({CLERKS: {"from": 1, "to": 4}}).with_values({"run.replications": 6})
    remarks = headrace.share(model, page := tmp_path / "page.html", seconds=1, workers=1)
    assert "has 4 of the model's 6 replications" in remarks[0]
    assert "rests on 4 runs" in page.read_text("utf-8")


def test_the_options_are_the_scenarios_that_the_dashboard_offers(tmp_path):
    dream = {"label": "No work at all", MINUTES: 0}
    tree = DESK | {"scenarios": DESK["scenarios"] | {"dream": dream}}
    tree["dashboard"] = {"controls": {"scenario": {"values": ["base", "third"]}}}
    headrace.share(model_of(tree), tmp_path / "page.html", seconds=1, in_process=True)
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "Third clerk" in page and "No work at all" not in page


def test_the_assumptions_tell_of_due_dates_mixes_and_paces_with_their_units():
    drawn = "part = mixFrom(demand[part].lots)\ndue = time() + 2 d"
    model = model_of(
        {
            "attributes": {"part": {"options": ["a"]}, "due": 0},
            "tables": {"demand": {"key": "part", "columns": ["part", "lots"], "rows": [["a", 1]]}},
            "targets": {"on_time": {"due": "due"}},
            "generators": {
                "g": {
                    "type": "interarrival",
                    "every": 1,
                    "limit": 1,
                    "on_create": drawn,
                    "to": "belt",
                }
            },
            "steps": {"belt": {"type": "conveyor", "length": 20, "pace": 0.3, "pitch": 1}},
        }
    )
    found = {
        each.title: dict(each.facts) for group in assumptions_of(model).values() for each in group
    }
    assert (
        found["g"]["On creation"]
        == "part is in the proportions of the table demand; due is 2 d from then"
    )
    assert found["belt"] == {"Length": "20 m", "Pace": "0.3 m/s", "Pitch": "1 m"}
    assert found["on_time"] == {"Due by": "due"}


def test_a_goal_that_every_option_meets_does_not_lead_the_page(tmp_path):
    """In a run of two hours, nobody can take a day."""
    headrace.share(model_of(DESK | {"targets": {"day": {"within": "1 d"}}}), tmp_path / "p.html")
    page = (tmp_path / "p.html").read_text("utf-8")
    assert "Cycle time" in re.findall(r'class="lead">(.*?)</p>', page)[0]
    assert not re.search(r">[^<]*could have missed", page)
