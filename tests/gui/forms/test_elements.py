"""The forms of steps, resources and everything else, filled in and run."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QListWidget, QTableView, QWidget

import headrace

MODEL = """
format: 1
attributes: {kind: {options: [plain, fancy]}}
schedules: {early: {active: [daily 00:00-00:05]}, late: {active: [daily 00:20-01:00]}}
functions: {curve: {points: [[0, 0], [1, 1]]}}
distributions: {observed: {values: [1]}}
events: {bell: {at: [daily 06:00]}}
targets: {quick: {within: 1 h}}
milestones: {busy: "false"}
statistics: {sizes: {type: tally}}
resources: {clerk: {}, spare: {}}
generators:
  source: {type: interarrival, every: 1, count: 2, limit: 2, to: work}
steps:
  work: {duration: 10, needs: clerk, to: done}
  done: {type: end}
  lost: {type: end, outcome: discarded}
"""
LONGEST = "transactions.cycle.max"


@pytest.fixture
def form(form, open_text):
    open_text(MODEL)
    form.select("steps", "work")
    return form


def paste(form, where, text):
    QApplication.clipboard().setText(text)
    form.click(where, "Paste from a spreadsheet")


def test_needs_several_at_once_and_alternatives(form):
    form.click("needs", "Or instead")
    form.pick("needs", "spare", "resource", 1)
    assert form.get("needs") == ["clerk", "spare"]
    assert form.run()(LONGEST) == 10
    form.click("needs", "And also", 1)
    form.create("needs", "New resource…", "room", "3", "resource", 2)
    form.type("needs", "2", "units", 2)
    assert form.get("needs") == ["clerk", {"spare": "1", "room": "2"}]
    assert form.run()("resources.room.utilization") == pytest.approx(2 / 3)
    form.pick("needs", "No resource", "resource", 0)
    assert form.get("needs") == {"spare": "1", "room": "2"}


def test_overflow(form):
    form.click("overflow", "Add overflow")
    form.duration("overflow.0.after", "3", "minutes")
    form.pick("overflow.0.needs", "spare")
    assert form.run()(LONGEST) == 13
    form.click("overflow", "Remove this overflow")
    assert form.get("overflow") is None


def test_set_up_wrap_up_and_loads(form):
    form.click("setup")
    form.pick("setup.by", "kind")
    form.type("setup.duration", "4")
    form.type("after", "2")
    assert form.run()(LONGEST) == 4 + 10 + 2 + 10
    form.click("batch")
    assert form.run()(LONGEST) == 4 + 10
    form.click("setup")
    assert form.run()(LONGEST) == 10


def test_keep_and_release(form):
    form.click("keep", "Add resource")
    form.pick("keep", "clerk")
    form.select("steps", "done")
    form.pick("type", "Delay")
    form.type("duration", "5")
    form.click("release", "Add resource")
    form.pick("release", "clerk")
    assert form.run()(LONGEST) == 2 * 15


def test_queue_limit_and_order(form):
    form.pick("order", "Last in, first out")
    assert form.get("order") == "lifo"
    form.pick("order", "Smallest value first")
    form.pick("order", "Transaction number", "subject")
    form.type("queue_limit", "0")
    form.pick("on_reject", "lost")
    assert form.run()("transactions.discarded") == 1
    assert form.get("order") == "id()"


def test_chances_are_percentages(form):
    form.pick("type", "Decision")
    form.pick("branches.0.rule", "By chance")
    form.type("branches.0.chance", "12.5")
    form.click("branches", "Add branch")
    form.pick("branches.1.to", "lost")
    assert form.get("branches") == [{"to": "done", "chance": "0.125"}, {"to": "lost"}]
    assert "That leaves it 87.5%." in [each.text() for each in form.controls("branches", QLabel)]
    form.type("branches.0.chance", "")
    assert form.run()("transactions.discarded") == 2
    form.click("branches", "Move up")
    assert form.shown("branches.1.chance") == ["0"]


def test_a_schedule_asks_finish_or_pause(form):
    form.select("resources", "clerk")
    with pytest.raises(KeyError):
        form.field("at_shift_end")
    form.type("count", "2")
    form.pick("schedule", "early")
    assert form.run()(LONGEST) == 24 * 60 + 5
    form.click("at_shift_end", "Finish it on overtime")
    form.type("overtime_per_hour", "60")
    assert form.run()(LONGEST) == 10
    assert form.run()("resources.clerk.cost") == 2 * 5


def test_shifts_and_a_grid(form):
    form.select("resources", "clerk")
    form.pick("schedule", "early")
    form.pick("staffing", "Shifts that add up")
    form.click("shifts", "Add shift")
    form.pick("shifts.1.schedule", "late")
    assert form.run()(LONGEST) == 20 + 5 + 10
    form.pick("staffing", "A grid, by interval")
    assert form.field("counts").isVisible()
    assert form.run()(LONGEST) == 20


def test_failures(form):
    form.select("resources", "clerk")
    form.click("failures")
    form.duration("failures.between", "15", "minutes")
    form.type("failures.repair", "7")
    assert form.run()(LONGEST) == 27


def test_changing_the_unit_converts_bare_numbers(form):
    form.select("clock")
    form.pick("unit", "Seconds")
    assert form.run()(LONGEST) == 20 * 60
    form.pick("unit", "Another length…")
    QTest.keyClick(form.type("unit", "20 s"), Qt.Key.Key_Return)
    assert form.run()(LONGEST) == 20 * 3


def test_the_clock_and_an_event(form):
    form.select("clock")
    form.type("start", "2027-01-09 05:00")  # a Saturday
    form.type("zone", "Asia/Tokyo")
    form.select("events", "bell")
    form.pick("at", "Sundays")
    form.type("at", "7:30")
    form.click("do", "Add action")
    form.pick("do", "Print a line")
    form.type("do", "ring")
    form.select("run")
    form.duration("length", "2", "days")
    form.run()
    assert [line.time for line in form.printed] == [26.5 * 60]


def test_renaming_an_option_follows_through(form):
    form.session.document.set_value(("steps", "work", "duration"), "kind == plain ? 1 : 2")
    form.select("attributes", "kind")
    form.type("options", "fancy free")  # on the way, it is the other option's name
    assert form.session.document.tree["steps"]["work"]["duration"] == 'kind == "fancy free" ? 1 : 2'
    form.pick("initial", "A mix by percentage")
    form.type("initial", "0", "fancy free")
    assert form.run()(LONGEST) == 4


def test_a_number_becomes_an_attribute_with_options(form):
    form.session.document.set_value(("attributes", "size"), "0")
    form.select("attributes", "size")
    form.type("initial", "")
    assert form.session.selection.current == ("attributes", "size")
    form.click("options", "Add option")
    form.type("options", "small")
    assert form.problems() == []
    assert form.shown("initial") == ["One option", "small"]


@pytest.mark.parametrize(
    "copied",
    [
        "x\ty\n0\t2\n10\t4,5\n",
        "0\t2\r\n\r\n10\t4.5\r\n",
        "Curve\n\nx;y\n0;2\n10;4,5",
        "Y\tX\n2\t0\n4.5\t10",
    ],
)
def test_points_are_pasted(form, copied):
    form.select("functions", "curve")
    paste(form, "points", copied)
    form.session.document.set_value(("steps", "work", "duration"), "curve(4)")
    assert form.run()(LONGEST) == 2 * 3


def test_a_paste_that_is_not_numbers_changes_nothing(form):
    form.select("distributions", "observed")
    paste(form, "values", "minutes\n4\n5\nabout six\n7\n")
    assert form.get("values") == ["1"]
    assert any("about six" in label.text() for label in form.controls("values", QLabel))


@pytest.mark.qt_log_level_fail("WARNING")  # Qt warns when it is handed an editor that has gone
@pytest.mark.qt_log_ignore("This plugin does not support")
def test_weights_are_typed_and_rows_deleted(form):
    form.select("distributions", "observed")
    paste(form, "values", "4\n6\n8\n")
    form.pick("type", "Weighted values")
    table = form.controls("values", QTableView)[0]
    table.setFocus()
    table.setCurrentIndex(table.model().index(0, 1))
    for weight in "101":
        QTest.keyClick(table, weight)
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
        form.settle()
    table.setCurrentIndex(table.model().index(0, 0))
    QTest.keyClick(table, Qt.Key.Key_Delete)
    assert (form.get("values"), form.get("weights")) == (["6", "8"], ["0", "1"])
    assert form.problems() == []
    assert form.field("values").chart.heading.entries[0][0] == "Mean 8"


def test_a_target_a_milestone_and_a_report(form):
    form.select("targets", "quick")
    form.duration("within", "15", "minutes")
    form.select("milestones", "busy")
    form.pick("when", "Work in progress")
    form.pick("when", "is", "test")
    form.type("when", "1")
    form.select("report")
    form.click("by", "Add attribute")
    form.pick("by", "kind")
    mean = form.run()
    assert (mean("targets.quick.share"), mean("milestones.busy.time")) == (0.5, 10)
    assert mean("transactions.completed[kind=plain]") == 2


def test_a_sub_process_offers_and_makes_steps_of_its_own(form):
    form.create("inside", "New step…", "Back office")
    form.create("to", "New step…", "file")
    form.select("steps", "back_office")
    assert form.get("type") == "subprocess"
    form.pick("start", "file")
    with pytest.raises(AssertionError):
        form.pick("start", "done")


def test_a_resource_lists_where_it_is_used(form):
    form.select("resources", "clerk")
    form.click(form.panel.form, "Where it is used")
    uses = form.controls(form.panel.form, QListWidget)[0]
    assert [uses.item(row).text() for row in range(uses.count())] == ["Step work › Needs"]
    QTest.mouseClick(uses.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(20, 8))
    assert form.session.selection.current == ("steps", "work")


def test_a_long_list_of_branches_is_shown_a_part_at_a_time(form, session):
    branches = [{"to": "done", "chance": "0.04"}] * 25
    session.document.set_value(("steps", "pick"), {"type": "decision", "branches": branches})
    form.select("steps", "pick")
    form.click("branches", "Show more (10 of 25 shown)")
    assert len(form.controls("branches", QWidget, "steps.pick.branches.19.to")) == 1
    form.pick("branches.24.to", "lost")
    assert form.get("branches.24.to") == "lost"


def test_a_new_schedule_is_given_its_hours_and_nonsense_is_refused(form, session):
    form.select("resources", "clerk")
    form.create("schedule", "New schedule…", "Nights", "Daily 10 pm to 6 am")
    schedules = session.document.tree["schedules"]
    assert schedules["nights"] == {"label": "Nights", "active": ["daily 22:00-06:00"]}
    form.create("schedule", "New schedule…", "Sometimes", "now and then")
    assert session.document.tree["schedules"] == schedules
    assert any("unknown day" in label.text() for label in form.panel.findChildren(QLabel))


def test_the_unit_picker_and_a_typed_unit_never_disagree(form, open_text):
    open_text("format: 1\nrun: {length: 8 h}")
    form.select("run")
    form.type("length", "120 d", "number")
    assert (form.get("length"), form.shown("length", "unit")) == ("120 d", ["days"])
    form.pick("length", "weeks", "unit")
    assert (form.get("length"), form.shown("length", "number")) == ("120 wk", ["120"])


def test_a_mistake_comes_without_advice_about_yaml(form, session):
    session.document.set_value(("steps", "work", "duration"), "sqrt(2")
    form.select("steps", "work")
    (said,) = form.problems("duration")
    assert "never closed" in said
    assert "quotes" not in said


def test_a_payback_is_picked_and_brings_its_outlay(form, open_text):
    open_text("""format: 1
run: {length: 10 d}
generators: {g: {type: interarrival, every: 1 d, to: work}}
steps: {work: {}}
measures: {sales: {formula: 50 * transactions.completed}, payback: {formula: "0"}}
""")
    form.select("measures", "payback")
    form.click("formula", "Function")
    search = QApplication.activePopupWidget().focusWidget()
    QTest.keyClicks(search, "rise sales")
    QTest.keyClick(search, Qt.Key.Key_Return)
    twice = {"generators.g.every": "12 h", "variables.outlay": "1000"}
    form.session.document.set_value(("scenarios", "twice"), twice, "Add")
    compared = headrace.compare(form.session.document.model, workers=1)
    assert compared.scenarios["twice"]["measures.payback"].mean == pytest.approx(20 * 1440)
