"""People and machines, built by clicks and keys. Each figure is worked out by hand."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QLabel

from headrace.errors import InputError
from headrace.model.document import parse_document
from headrace_gui.forms.editors.cells import CellDialog
from headrace_gui.forms.editors.members import MembersEditor
from headrace_gui.forms.expression.edit import ExpressionEdit
from headrace_gui.forms.logic.members import read_pasted
from headrace_gui.forms.roster import RosterRow

MODEL = """
format: 1
clock: {start: 2027-01-04 00:00}
run: {replications: 1}
schedules: {day: {label: Day shift, active: daily 08:00-16:00}}
attributes: {kind: {options: [hip, knee]}, size: 0, work: 0 min, promised: 0 min}
resources: {staff: {count: 2}, helper: {}}
tables:
  jobs:
    columns: [at, kind, size, work, promised]
    rows: [[0, hip, 1, 10, 999], [1, knee, 2, 40, 70], [2, hip, 2, 20, 60], [3, knee, 1, 5, 80]]
generators: {g: {type: table, table: jobs, at: at, to: first}}
steps:
  first: {duration: 10, needs: staff, on_exit: 'traceln(id())'}
"""
TEAM = {"Senior": {"skills": ["hip", "knee"]}, "Junior": {"skills": ["hip"], "speed": "0.5"}}


@pytest.fixture
def form(form):
    form.session.document.replace(parse_document(MODEL).tree)
    return form


def put(form, path, value):
    form.session.document.set_value(tuple(path.split(".")), value)


def paste(form, text):
    QApplication.clipboard().setText(text)
    form.click("members", "Paste from a spreadsheet")


def said(form, where):
    return " ".join(label.text() for label in form.controls(where, QLabel))


def type_cell(editor, row, column, text):
    table = editor.table
    table.setFocus()
    table.setCurrentIndex(table.model().index(row, column))
    QTest.keyClick(table, text[0])
    QTest.keyClicks(table.focusWidget(), text[1:])
    QTest.keyClick(table.focusWidget(), Qt.Key.Key_Return)
    QApplication.processEvents()


def test_pasted_members_and_a_skill_from_an_attribute(form):
    form.select("resources", "staff")
    form.pick("staffing", "Named members")
    assert form.get("members") == {"Member 1": {"count": "2"}}
    paste(
        form,
        "Theatre staff\n\nSpeed\tName\tSkills\tBadge\n\tSenior\thip; knee\t7\n50%\tJunior\thip\n",
    )
    assert form.get("members") == TEAM
    assert "Left out: the column 'Badge'" in said(form, "members")
    form.select("steps", "first")
    form.pick("needs", "With skill…", "which")
    form.pick("needs", "The value of kind", "skill")
    # The senior does 1, 2 and 4, until 30; the junior does 3, from 2 to 22.
    assert form.run()("run.end_time") == 30
    form.pick("needs", "knee", "skill")
    assert form.get("needs") == {"staff": {"skill": "knee"}}
    assert form.run()("run.end_time") == 40
    form.pick("needs", "Any skill", "skill")
    assert form.get("needs") == "staff"


def test_members_are_typed_into_the_grid_and_a_new_name_is_followed(form):
    put(form, "resources.staff", {"members": TEAM})
    put(form, "steps.first.needs", {"staff": {"skill": "junior"}})
    put(form, "scenarios.more", {"resources.staff.members.Junior.count": "2"})
    form.select("resources", "staff")
    grid = form.field("members")
    type_cell(grid, 1, 0, "senior")
    assert "two members are called" in said(form, "members")
    type_cell(grid, 1, 0, "Trainee")
    type_cell(grid, 2, 1, "x")
    assert list(form.get("members")) == ["Senior", "Trainee", "Member 1"]
    assert form.session.document.tree["steps"]["first"]["needs"] == {"staff": {"skill": "Trainee"}}
    assert form.problems("members")[0].startswith("Member 1, Units: ")
    assert list(form.session.document.tree["scenarios"]["more"]) == [
        "resources.staff.members.Trainee.count"
    ]
    form.click("members", "Show all columns")
    large = grid.findChild(QDialog).findChild(MembersEditor)
    large.table.edit(large.cells.index(0, 3))
    form.pick(large.table.findChild(QComboBox), "Day shift")
    assert form.get("members.Senior.schedule") == "day"


@pytest.mark.parametrize(
    "text",
    [
        "Ward A\t24\tmedical\tDay Shift\t1.5\t12.5\n",
        "\ufeffWard A \t24,0\tmedical\tDAY\t1,5\t€ 12,50\r\n\t\t\r\n",
        "NAME,Count,Skill,Rota,Speed,Cost per hour (£)\nWard A,24,medical,day,1.5,£12.50\nTotal,24",
        "Rate;Speed;Schedule;Skills;Units;Member\n12,5;1,5;day;medical;24;Ward A",
        "Ward A,24,medical,day,1.5,12.5",
        "Ward\xa0A\t24\tmedical\tday\t1.5\t12.5",
        "Skills\nWard\tBeds\tSkill 1\tSkill 2\tShift\tSpeed\tRate\n"
        "Ward A\t24\t\tmedical\tday\t1.5\t12.5",
    ],
)
def test_a_paste_is_read_however_it_is_written(text):
    rows = read_pasted(text, parse_document(MODEL).tree).rows
    assert rows == [dict(enumerate(["Ward A", "24", "medical", "day", "1.5", "12.5"]))]


def test_an_overtime_rate_is_pasted(form):
    form.select("resources", "staff")
    form.pick("staffing", "Named members")
    paste(form, "Name\tOvertime rate (£/h)\tRate\nAnn\t67.5\t45\n")
    assert form.get("members") == {"Ann": {"cost_per_hour": "45", "overtime_per_hour": "67.5"}}


def test_a_paste_without_headings_keeps_the_columns_that_it_always_had(form):
    put(form, "places.ward", {"at": ["0", "0"]})
    form.select("resources", "staff")
    form.pick("staffing", "Named members")
    paste(form, "Ann\t\t\t\t\t45\tward\t1.2\n")
    assert form.get("members") == {"Ann": {"cost_per_hour": "45", "home": "ward", "pace": "1.2"}}


def test_members_from_a_table_starts_with_the_staff_list_and_its_columns(form):
    put(form, "tables.team", {"columns": ["Nurse", "Skills", "Rate"], "rows": [["Al", "hip", "9"]]})
    form.select("resources", "staff")
    form.pick("staffing", "Members from a table")
    columns = {"name": "Nurse", "skills": "Skills", "cost_per_hour": "Rate"}
    assert form.get("members_from") == {"table": "team"} | columns


@pytest.mark.parametrize("field", ["duration", "needs", "until"])
def test_choosing_a_typed_expression_puts_the_cursor_in_its_box(form, field):
    put(form, "steps.hold", {"type": "gate", "until": "size > 1"})
    form.select("steps", "hold" if field == "until" else "first")
    if field == "needs":
        form.pick("needs", "With skill…", "which")
    form.pick(
        field, "Typed expression", {"duration": "way", "needs": "skill"}.get(field, "subject")
    )
    assert isinstance(form.panel.window().focusWidget(), ExpressionEdit)


def test_a_pasted_skill_is_spelt_as_it_would_be_typed():
    assert read_pasted("Ann\t1\tSa\u0308ge\xa02", {}).rows == [{0: "Ann", 1: "1", 2: "Säge 2"}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a\t1\nb\ttwo", "row 2, under Units: 'two' is not a number"),
        ("a\t1.5", "not a whole number"),
        ("a\t1\t\tnight", "under Schedule: unknown schedule 'night'"),
        ("a\t1\t\t\t0", "under Speed"),
        ("a\t1\t\t\t1,250", "two ways"),
        ("a\t1\t\t\t\t\t7", "under Home: unknown place"),
        ("a\t1\t\t\t\t\t\t\t\t7", "10 columns"),
        (" \n", "no rows"),
        ("Name\tMon\tTue\na\t08:00-12:00\tEarly", "row 2, under Tuesday: 'Early' is neither"),
        ("Name\tMon\tTue\na\tOFF\t", "row 2 has no hours"),
    ],
)
def test_a_bad_cell_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read_pasted(text, parse_document(MODEL).tree)


def test_a_rota_with_a_column_for_each_day_gives_each_member_its_hours(form):
    put(form, "resources.staff", {"members": TEAM})
    form.select("resources", "staff")
    paste(
        form,
        "Radiographer\tHours\tMon\tTues\tWednesday\n"
        "Senior\t37.5\t08:00-12:00, 13:00-17:00\tOFF\t08:00-12:00, 13:00-17:00\n"
        "Junior\t20\t-\t9am-1pm\n",
    )
    schedules = form.session.document.tree["schedules"]
    hours = {
        name: schedules[each["schedule"]]["active"] for name, each in form.get("members").items()
    }
    assert hours == {
        "Senior": ["Mon,Wed 08:00-12:00", "Mon,Wed 13:00-17:00"],
        "Junior": ["Tue 09:00-13:00"],
    }


def test_a_refused_paste_changes_nothing_and_a_large_one_runs(form):
    put(form, "resources.staff", {"members": TEAM})
    form.select("resources", "staff")
    paste(form, "Smith, J\nsmith, j")
    assert "Nothing was pasted" in said(form, "members") and form.get("members") == TEAM
    paste(form, "\n".join(f"Machine {n}\t1\tskill {n % 20}" for n in range(500)))
    assert form.run()("resources.staff.scheduled") == 500 * 13


@pytest.mark.parametrize(("which", "end"), [("The same as before", 20), ("Someone else", 30)])
def test_the_same_person_or_another(form, which, end):
    put(form, "resources.staff", {"members": TEAM, "pick": "first"})
    put(form, "generators.g.limit", "1")
    put(form, "steps.first.to", "second")
    put(form, "steps.second", {"duration": "10", "needs": "staff"})
    form.select("steps", "second")
    form.pick("needs", which, "which")
    assert form.run()("run.end_time") == end


def test_an_amount_from_an_attribute(form):
    form.select("steps", "first")
    form.pick("needs", "As many as an attribute says…", "which")
    form.pick("needs", "size", "amount")
    assert form.run()("resources.staff.busy") == (1 + 2 + 2 + 1) * 10
    form.pick("needs", "A fixed number", "amount")
    assert form.get("needs") == "staff"


def test_a_break_and_absence_are_run_and_shown_in_the_roster(form):
    put(form, "run.length", "1 d")
    put(form, "resources.staff.schedule", "day")
    form.select("resources", "staff")
    form.click("breaks", "Add break")
    form.duration("breaks.0.duration", "45", "minutes")
    assert form.run()("resources.staff.on_break") == 2 * 45
    form.pick("breaks.0.during", "Day shift")
    assert form.get("breaks.0.during") == "day"
    form.pick("breaks.0.during", "These hours")
    form.type("absence", "100")
    assert form.run()("resources.staff.absent") == 2 * 480
    form.click(form.panel.form, "Roster of the first week")
    roster, hour = form.panel.findChild(RosterRow), 3_600_000_000
    [line] = roster.strips.lines
    assert (line.duty[1], line.breaks[1]) == ((32 * hour, 40 * hour), (36 * hour, 38 * hour))
    assert "45 min" in roster.words.text() and "Absence: 100%" in roster.words.text()


def test_a_second_kind_of_stoppage_counts_uses(form):
    put(form, "resources.staff", {"failures": {"between": "1000", "repair": "1"}})
    put(form, "scenarios.frail", {"resources.staff.failures.between": "500"})
    form.select("resources", "staff")
    form.click(form.field("failures").parentWidget(), "Add kind of stoppage")
    form.pick("failures.1.basis", "Uses")
    assert form.shown("failures.1.between") == ["Fixed", "100"]
    form.type("failures.1.between", "3", "number")
    form.pick("failures.1.needs", "helper", "resource")
    figure = form.run()
    assert (figure("run.end_time"), figure("resources.helper.busy")) == (4 * 10 + 30, 30)
    form.click("failures", "Move up")
    scenario = form.session.document.tree["scenarios"]["frail"]
    assert scenario == {"resources.staff.failures.1.between": "500"}


def test_a_stoppage_is_given_to_a_member_from_a_list(form):
    put(form, "resources.staff", {"members": TEAM, "failures": {"between": "5", "repair": "1"}})
    form.select("resources", "staff")
    form.click("failures.members", "Choose a member")
    form.pick("failures.members", "Junior", "member")
    form.click(form.panel.form, "Roster of the first week")
    assert "Failure of Junior: 1, after every 5." in form.panel.findChild(RosterRow).words.text()
    figure = form.run()
    assert figure("resources.staff.down[member=Senior]") == 0
    assert figure("resources.staff.down[member=Junior]") > 0


def test_scenarios_follow_the_stoppages_that_outlast_a_member(form):
    whose = (["Senior"], ["Senior", "Junior"])
    kinds = [{"members": members, "between": "50", "repair": "1"} for members in whose]
    put(form, "resources.staff", {"members": TEAM, "failures": kinds})
    put(form, "scenarios.frail", {"resources.staff.failures.1.between": "5"})
    form.select("resources", "staff")
    form.field("members").commit({"Junior": TEAM["Junior"]})
    tree = form.session.document.tree
    assert tree["resources"]["staff"]["failures"] == [kinds[1] | {"members": ["Junior"]}]
    assert tree["scenarios"]["frail"] == {"resources.staff.failures.0.between": "5"}


def test_phases_take_over_the_duration(form):
    form.select("steps", "first")
    form.click("phases", "Add phase")
    form.pick("phases.1.needs", "helper", "resource")
    assert form.get("duration") is None
    assert form.run()("resources.helper.busy") == 4 * 5
    form.click("phases", "Remove this phase", 1)
    form.click("phases", "Remove this phase")
    assert (form.get("duration"), form.get("phases")) == ("10", None)


def test_a_set_up_with_a_setter_and_a_first_product(form):
    put(form, "resources.staff.count", "1")
    form.select("steps", "first")
    form.click("setup")
    form.pick("setup.by", "kind")
    form.pick("setup.needs", "helper", "resource")
    form.pick("setup.initial", "knee")
    assert form.run()("resources.helper.busy") == 4 * 10


@pytest.mark.parametrize(
    ("rule", "attribute", "order"),
    [
        ("Earliest due date", "promised", "1324"),
        ("Shortest first", None, "1432"),
        ("Critical ratio", "promised", "1234"),  # at 10: 60/40, 50/20, 70/5; at 50: 10/20, 30/5
        ("Same family first", "kind", "1324"),
    ],
)
def test_dispatch_rules(form, rule, attribute, order):
    put(form, "resources.staff.count", "1")
    put(form, "steps.first.duration", "work")
    form.select("steps", "first")
    form.pick("dispatch", rule, "rule")
    if attribute:
        form.pick("dispatch", attribute, "attribute")
    assert form.shown("dispatch", "rule") == [rule]
    form.run()
    assert "".join(line.text.strip() for line in form.printed) == order
    form.pick("dispatch", "No ready-made rule", "rule")
    assert form.get("order") is form.get("choose") is None


@pytest.mark.parametrize("rule", ["Earliest due date", "Critical ratio", "Same family first"])
def test_a_rule_makes_the_attributes_that_it_needs(form, rule):
    put(form, "steps.first.duration", "uniform(min=10, max=10.001)")
    form.select("steps", "first")
    form.pick("dispatch", rule, "rule")
    form.click("dispatch")
    assert form.shown("dispatch", "rule") == [rule] and not form.session.document.problems
    assert form.run()("resources.staff.busy") == pytest.approx(40, abs=0.01)


def test_a_duration_for_each_piece(form):
    form.select("steps", "first")
    form.duration("duration", "3", "minutes")
    form.pick("duration", "So much for each piece", "way")
    form.pick("duration", "size", "subject")
    assert form.run()("resources.staff.busy") == (1 + 2 + 2 + 1) * 3
    form.select("steps", "second")
    form.select("steps", "first")
    assert form.shown("duration", "way") == ["So much for each piece", "Fixed"]
    put(form, "steps.second.duration", "size * 45 s")
    form.select("steps", "second")
    assert form.shown("duration", "way") == ["So much for each piece", "Fixed"]


def test_a_critical_ratio_of_dates(form):
    put(form, "attributes.due_date", "date()")
    put(form, "steps.first.on_enter", "due_date = timeToDate(promised)")
    put(form, "resources.staff.count", "1")
    form.select("steps", "first")
    form.pick("dispatch", "Critical ratio", "rule")
    form.run()
    assert "".join(line.text.strip() for line in form.printed) == "1324"


def test_a_condition_asks_whether_the_same_person_is_on_duty(form):
    put(form, "run.length", "1 h")
    put(form, "schedules.early", {"active": "daily 00:00-00:30"})
    put(form, "resources.staff", {"schedule": "early"})
    put(form, "generators.g.limit", "1")
    put(form, "steps.first.to", "wait")
    put(form, "steps.wait", {"type": "gate", "until": "true"})
    form.select("steps", "wait")
    form.pick("until", "Its own unit of…", "subject")
    form.pick("until", "staff", nth=1)
    form.pick("until", "is away", "test")
    assert form.run()("transactions.cycle.mean") == 30
    form.pick("until", "Time left in the session of…", "subject")
    form.pick("until", "early", nth=1)
    form.pick("until", "is at most", "test")
    form.type("until", "5", "number")
    assert form.run()("transactions.cycle.mean") == 25


def test_a_pasted_rota_makes_its_schedules(form):
    put(form, "run.length", "1 wk")
    form.select("resources", "staff")
    form.pick("staffing", "Named members")
    rota = (
        "Name\tSessions\nA\tMon,Wed 08:30-12:30, 13:30-17:30\nB\tTue 9am to 1pm\nC\tTue 09:00-13:00"
    )
    paste(form, rota + "\nD\tdaily 08:00-16:00")
    used = [member["schedule"] for member in form.get("members").values()]
    assert used == ["a_hours", "b_hours", "b_hours", "day"]
    assert form.run()("resources.staff.scheduled") == (16 + 4 + 4 + 56) * 60
    paste(form, "Name\tHours\nA\tMonday 9-5")
    assert "row 2, under Schedule: '9-5' does not say am or pm" in said(form, "members")

    grid = form.field("members")
    grid.table.edit(grid.cells.index(3, 3))
    form.create(grid.table.findChild(QComboBox), "New schedule…", "Saturdays", "Sat 09:00-10:00")
    assert form.run()("resources.staff.scheduled") == (16 + 4 + 4 + 1) * 60


@pytest.mark.parametrize(("skill", "turned_away"), [("knee", 3), ("The value of kind", 2)])
def test_a_condition_counts_the_idle_with_a_skill(form, skill, turned_away):
    put(form, "resources.staff", {"members": TEAM, "pick": "first"})
    branches = [{"to": "away", "when": "true"}, {"to": "first"}]
    put(form, "steps.ask", {"type": "decision", "branches": branches})
    put(form, "steps.away", {"type": "end"})
    put(form, "generators.g.to", "ask")
    form.select("steps", "ask")
    form.pick("branches.0.when", "Idle units with a skill…", "subject")
    form.pick("branches.0.when", "staff", "resource")
    form.pick("branches.0.when", skill, "skill")
    form.pick("branches.0.when", "is", "test")
    form.type("branches.0.when", "0", "number")
    # The first takes the senior, who alone does knees. The junior is left for the other hip.
    assert form.run()("steps.away.entered") == turned_away
    form.select("steps", "first")
    form.select("steps", "ask")
    assert form.shown("branches.0.when", "skill") == [skill]
    put(form, "steps.ask.label", "Ask")
    assert form.shown("branches.0.rule") == ["On a condition"]


def test_going_to_a_members_field_or_a_variable_lets_its_value_be_typed(form):
    put(form, "resources.staff", {"members": TEAM})
    put(form, "variables.price", "0")
    for path in (
        ("resources", "staff", "members", "Junior", "count"),
        ("variables", "price", "initial"),
    ):
        form.session.selection.reveal(path)
        form.settle()
        QTest.keyClick(QApplication.focusWidget(), "3")
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
        form.settle()
    tree = form.session.document.tree
    assert tree["resources"]["staff"]["members"]["Junior"]["count"] == "3"
    assert "3" in tree["variables"]["price"]


def test_hours_in_a_table_of_members_become_schedules(form):
    rows = [["A", "Mon 09:00-12:00"], ["B", "mon 09:00-12:00"], ["C", "Day shift"]]
    put(form, "tables.rota", {"columns": ["who", "when"], "rows": rows})
    put(form, "run.length", "1 d")
    put(form, "resources.staff", {"members_from": {"table": "rota", "name": "who"}})
    form.select("resources", "staff")
    form.pick("members_from.schedule", "when")
    assert form.problems("members_from.schedule")
    form.click(form.field("members_from.schedule").parentWidget(), "Make schedules of these hours")
    assert form.run()("resources.staff.scheduled") == (3 + 3 + 8) * 60
    form.click(form.panel.form, "Roster of the first week")
    lines, hour = form.panel.findChild(RosterRow).strips.lines, 3_600_000_000
    assert [(line.title, line.duty[0]) for line in lines] == [
        ("A, B", (9 * hour, 12 * hour)),
        ("C", (8 * hour, 16 * hour)),
    ]
    form.pick("staffing", "Named members")
    assert list(form.get("members")) == ["A", "B", "C"] and not form.get("members_from")
    assert form.run()("resources.staff.scheduled") == (3 + 3 + 8) * 60


def test_a_table_gives_the_members_and_the_skill_that_each_kind_needs(form):
    rows = [["hip", "MRI", "1"], ["knee", "CT", "0"]]
    put(form, "tables.exams", {"key": "kind", "columns": ["kind", "on", "missed"], "rows": rows})
    rows = [["CT", "1"], ["MRI", "2"]]
    put(form, "tables.rooms", {"key": "Scanner", "columns": ["Scanner", "Units"], "rows": rows})
    put(form, "steps.first.duration", "work")
    form.select("resources", "staff")
    form.pick("staffing", "Members from a table")
    form.pick("members_from.table", "rooms")
    assert form.get("members_from.name") == "Scanner"
    form.select("steps", "first")
    form.pick("needs", "With skill…", "which")
    form.pick("needs", "From a table…", "skill")
    form.pick("needs", "exams", "table")
    form.pick("needs", "on", "column")
    assert form.get("needs") == {"staff": {"skill": "exams[kind].on"}}
    assert form.run()("resources.staff.working[member=CT]") == 40 + 5


def test_a_branch_is_taken_by_the_chance_that_a_table_gives_each_kind(form):
    rows = [["hip", "1"], ["knee", "0"]]
    put(form, "tables.exams", {"key": "kind", "columns": ["kind", "missed"], "rows": rows})
    put(form, "steps.comes", {"type": "decision", "branches": [{"to": "first"}, {"chance": "0.1"}]})
    put(form, "generators.g.to", "comes")
    put(form, "steps.first.duration", "work")
    form.select("steps", "comes")
    form.pick("branches.1.rule", "By a chance that varies")
    form.click("branches.1.when", "From a table…")
    dialog = form.panel.findChild(CellDialog)
    form.pick(dialog, "exams", "table")
    form.pick(dialog, "missed", "column")
    form.click(dialog, "Use it")
    assert form.get("branches.1.when") == "randomTrue(exams[kind].missed)"
    assert form.run()("resources.staff.working") == 40 + 5


def test_staff_stay_on_by_picks_alone(form, open_text):
    open_text(MODEL.replace("{count: 2}", "{schedule: day, at_shift_end: finish}"))
    form.select("resources", "staff")
    form.click("stays_while", "Add condition")
    form.pick("stays_while", "Work in progress")
    assert form.get("stays_while") == "wip() > 0"
