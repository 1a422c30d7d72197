"""Stacked bars and histograms, in the printable report and the workbook."""

import io
import zipfile
from datetime import datetime, timedelta
from xml.etree import ElementTree

import pytest
import xlsxwriter

from headrace.model.quantities import round_up
from headrace.reports.chart import Chart, Series
from headrace.reports.drawing import chart_svg
from headrace.reports.sheet_charts import add_charts
from headrace.reports.sheets import Book

SERIES = [Series("work", [1, 3], mark="bars"), Series("wait", [2, 1], mark="bars")]
FLAT = Chart("bars", "Time", ["a", "b"], SERIES, stacked=True)
HISTOGRAM = Chart("xy", "Time", [0.0, 5.0, 10.0], SERIES, stacked=True)


def bars(chart):
    rects = ElementTree.fromstring(str(chart_svg(chart))).iter("rect")
    return [[float(each.get(key)) for key in ("x", "y", "width", "height")] for each in rects]


def test_a_stacked_bar_begins_where_the_one_before_ends():
    (x, y, width, _), _, (next_x, next_y, next_width, _), _ = bars(FLAT)
    assert (next_x, next_y, next_width) == pytest.approx((x + width, y, 2 * width), abs=0.3)


def test_a_histogram_stands_between_its_edges():
    (x, y, _, height), (right, _, _, taller), (above_x, above_y, _, above), _ = bars(HISTOGRAM)
    assert right > x == above_x
    assert (taller, above, above_y + above) == pytest.approx((3 * height, 2 * height, y), abs=0.3)


@pytest.mark.parametrize(("chart", "direction"), [(FLAT, "bar"), (HISTOGRAM, "col")])
def test_a_workbook_stacks_them_natively(chart, direction):
    with xlsxwriter.Workbook(content := io.BytesIO(), {"in_memory": True}) as workbook:
        add_charts(book := Book(workbook, lambda: None), book.sheet("Charts"), [chart])
    native = ElementTree.fromstring(zipfile.ZipFile(content).read("xl/charts/chart1.xml"))
    assert native.find(".//{*}grouping").get("val") == "stacked"
    assert native.find(".//{*}barDir").get("val") == direction
    assert [each.text for each in native.findall(".//{*}val//{*}v")] == ["1", "3", "2", "1"]


def test_round_steps():
    assert [round_up(value) for value in (0.03, 1, 2.1, 70)] == [0.05, 1, 5, 100]


def test_days_are_labelled_by_the_week():
    days = [datetime(2027, 1, 4) + timedelta(days=at) for at in range(35)]
    svg = ElementTree.fromstring(str(chart_svg(Chart("xy", "", days, [Series("", [1] * 35)]))))
    labels = [each.text for each in svg.iter("text") if each.get("text-anchor") == "middle"]
    assert labels == ["4 Jan", "11 Jan", "18 Jan", "25 Jan", "1 Feb"]


@pytest.mark.parametrize(("least", "foot"), [(0.98, "98%"), (0.5, "0%"), (1, "0%")])
def test_only_shares_that_are_nearly_all_leave_zero_out(least, foot):
    chart = Chart("xy", "", [1.0, 2.0], [Series("", [least, 1])], "share")
    assert next(ElementTree.fromstring(str(chart_svg(chart))).iter("text")).text == foot
