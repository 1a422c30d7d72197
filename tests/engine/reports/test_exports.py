import csv
import json
import sqlite3
import zipfile
from contextlib import closing
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from python_calamine import CalamineWorkbook

import headrace
from headrace import InputError
from headrace.reports import FORMATS
from headrace.reports.composing import compose
from tests.engine.experiments.queues import queue
from tests.models import model_of

SCRIPT, FORMULA, RICH = "<script>alert(1)</script>", "=1+1", "<r><t>x</r>"
CYCLE = "transactions.cycle.mean"
VARY = {"steps.work.duration": [2, 4], "steps.work.note": [FORMULA, SCRIPT]}
MODEL = {
    "name": SCRIPT,
    "note": FORMULA,
    "run": {"length": "2 d", "replications": 2, "target": 5, "on_end": f'traceToDB("{FORMULA}")'},
    "attributes": {"tag": f'id() % 3 == 0 ? "{FORMULA}" : id() % 3 == 1 ? "{SCRIPT}" : "{RICH}"'},
    "resources": {"clerk": {"label": SCRIPT, "cost_per_hour": 10, "note": SCRIPT}},
    "generators": {"g": {"type": "interarrival", "every": 60, "to": "work"}},
    "steps": {"work": {"label": FORMULA, "duration": 6, "needs": "clerk"}},
    "milestones": {"noon": "time() >= 720", "never": "wip() > 5"},
    "report": {"interval": "12 h", "by": "tag"},
    "scenarios": {
        "quick": {"steps.work.duration": 4, "resources.clerk.cost_per_hour": 20},
        "quicker": {"steps.work.duration": 3, "resources.clerk.cost_per_hour": 60},
    },
    "experiments": {
        "sweep": {"vary": VARY},
        "search": {"vary": VARY, "minimize": CYCLE, "subject_to": f"{CYCLE} < 3 in every interval"},
    },
}


@pytest.fixture(scope="module")
def model():
    return model_of(MODEL)


@pytest.fixture(scope="module")
def outcomes(model):
    studies = {name: headrace.experiment(model, name) for name in ("sweep", "search")}
    return {"run": headrace.run(model), "compare": headrace.compare(model)} | studies


@pytest.fixture(scope="module")
def folder(model, outcomes, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    for name, outcome in outcomes.items():
        for extension in FORMATS:
            headrace.export(outcome, folder / f"{name}{extension}", model)
    return folder


KINDS = pytest.mark.parametrize("kind", ["run", "compare", "sweep", "search"])


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), set(), []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.texts.append(data.strip())


def sheet(path, name):
    workbook = CalamineWorkbook.from_path(path)
    return workbook.get_sheet_by_name(name, load_merged_cells=False).to_python()


@KINDS
def test_the_page_stands_alone_and_runs_nothing(folder, kind):
    page = Page(folder / f"{kind}.html")
    assert not page.tags & {"script", "link", "img", "r"}
    assert not page.attributes & {"src", "href"}
    assert "svg" in page.tags
    assert {SCRIPT, FORMULA, "Assumptions", "Definitions", "Seed", "The process"} <= set(page.texts)


@KINDS
def test_the_workbook_has_charts_and_no_formula(folder, kind):
    with zipfile.ZipFile(folder / f"{kind}.xlsx") as archive:
        parts = {n: archive.read(n) for n in archive.namelist() if n.endswith(".xml")}
    trees = {name: ElementTree.fromstring(text) for name, text in parts.items()}
    assert "xl/charts/chart1.xml" in parts
    for name, tree in trees.items():
        formulas = [node.text for node in tree.findall(".//{*}f")]
        assert all(name.startswith("xl/charts") and "Chart data" in text for text in formulas)


def test_the_workbook_holds_numbers_by_interval_and_text_as_text(folder):
    header, *rows = sheet(folder / "run.xlsx", "By interval")
    assert [row[header.index("Created")] for row in rows] == [12] * 4
    assert [row[header.index("Cycle time, mean (min)")] for row in rows] == [6] * 4
    assert rows[1][0].isoformat() == "2027-01-04T12:00:00"
    firsts = {str(row[0]).strip() for row in sheet(folder / "run.xlsx", "Summary")}
    assert {FORMULA, SCRIPT, RICH} <= firsts


@KINDS
def test_no_csv_cell_starts_a_formula(folder, kind):
    with (folder / f"{kind}.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = {cell for row in csv.reader(file) for cell in row}
    assert f"'{FORMULA}" in cells
    assert not any(cell.startswith("=") for cell in cells)


def test_every_format_gives_the_same_difference(folder):
    document = json.loads((folder / "compare.json").read_text("utf-8"))
    assert document["differences"]["quick"][CYCLE]["mean"] == -2
    assert document["group_differences"]["quick"][f"{CYCLE}[tag={FORMULA}]"]["mean"] == -2
    with closing(sqlite3.connect(folder / "compare.sqlite")) as database:
        query = (
            'SELECT difference FROM measures WHERE scenario = ? AND measure = ? AND "by" IS NULL'
        )
        assert database.execute(query, ("quick", CYCLE)).fetchall() == [(-2,)]
    header, *rows = sheet(folder / "compare.xlsx", "All measures")
    assert [row[header.index("difference")] for row in rows if row[:2] == ["quick", CYCLE]] == [-2]


def test_logged_rows_are_exported(folder, outcomes):
    (name,) = outcomes["run"].logs
    with closing(sqlite3.connect(folder / "run.sqlite")) as database:
        rows = database.execute(f'SELECT * FROM "{name}"').fetchall()
    assert [(row[0], FORMULA in row) for row in rows] == [(1, True), (2, True)]
    assert FORMULA in sheet(folder / "run.xlsx", f"Log {name}")[1]


def test_the_report_names_the_best_value_for_money(outcomes):
    # 2 minutes for 480 more, against 3 minutes for 2,400 more.
    statement = next(s for s in compose(outcomes["compare"], [CYCLE]).statements if "most" in s)
    assert statement.startswith("quick does most")
    assert "-0.4167 min for each 100" in statement


def test_milestones_are_shown_as_dates(folder):
    assert {"Mon 2027-01-04 12:00", "never", "0 of 2"} <= set(Page(folder / "run.html").texts)


def test_a_dataframe(outcomes):
    pytest.importorskip("pandas")
    frame = outcomes["run"].to_dataframe()
    assert frame[frame.by.isna()].set_index("measure")["mean"][CYCLE] == 6
    values = outcomes["sweep"].to_dataframe(replications=True)
    assert set(values[values.measure == CYCLE].value) == {2, 4}


@pytest.mark.parametrize("extension", FORMATS)
def test_an_empty_model_exports_and_replaces_an_old_file(tmp_path, extension):
    path = tmp_path / f"old{extension.upper()}"
    path.write_text("old")
    headrace.export(headrace.run(model_of({})), path)
    assert path.stat().st_size > 100


def test_a_bad_name_is_refused(outcomes, tmp_path):
    with pytest.raises(InputError, match=r"must end in \.xlsx"):
        headrace.export(outcomes["run"], tmp_path / "r.pdf")
    with pytest.raises(InputError, match="cannot be written"):
        headrace.export(outcomes["run"], tmp_path / "missing" / "r.csv")


def test_a_searchs_exports_state_the_winner(folder):
    assert "steps.work.duration,,,2,," in (folder / "search.csv").read_text("utf-8").splitlines()
    assert any(text.startswith("Duration: 2 min") for text in Page(folder / "search.html").texts)


def test_a_workbooks_bars_start_at_zero(folder):
    with zipfile.ZipFile(folder / "run.xlsx") as archive:
        names = [name for name in archive.namelist() if name.startswith("xl/charts/chart")]
        charts = [ElementTree.fromstring(archive.read(name)) for name in names]
    bars = [chart for chart in charts if chart.find(".//{*}barChart") is not None]
    assert {chart.find(".//{*}valAx/{*}scaling/{*}min").get("val") for chart in bars} == {"0"}


def test_a_searchs_limits_and_levels_are_named_in_words(folder):
    firsts = [row[0] for row in sheet(folder / "search.xlsx", "Summary")]
    assert "Cycle time, mean below 3 in every interval" in firsts
    assert f"{SCRIPT}: On duty" in sheet(folder / "search.xlsx", "By interval")[0]


def test_only_steps_with_something_to_tell_are_listed_as_queues():
    steps = {"a": {"duration": 9, "capacity": 1, "patience": 1, "to": "b"}, "b": {"type": "end"}}
    generators = {"g": {"type": "interarrival", "every": 5, "limit": 4, "to": "a"}}
    report = compose(headrace.run(model_of({"generators": generators, "steps": steps})))
    assert [row[0] for table in report.tables if table.title == "Queues" for row in table.rows] == [
        "a"
    ]


def test_a_sheet_too_large_keeps_its_main_measures_and_says_so(tmp_path, monkeypatch):
    for module in ("tables", "workbook"):
        monkeypatch.setattr(f"headrace.reports.{module}.SHEET_CELLS", 50)
    results = headrace.run(queue(length=10, report={"interval": 1}), 2)
    headrace.export(results, path := tmp_path / "out.xlsx")
    book = CalamineWorkbook.from_path(path)
    measures, intervals, summary = (
        book.get_sheet_by_name(title, load_merged_cells=False).to_python()
        for title in ("All measures", "By interval", "Summary")
    )
    names = [row[0] for row in measures]
    assert ("transactions.cycle.mean" in names, "steps.serve.wait.p95" in names) == (True, False)
    assert len(intervals) == 11
    assert all(f"sheet “{title}”" in str(summary) for title in ("All measures", "By interval"))
