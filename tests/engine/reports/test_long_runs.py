"""Reports of runs with many periods, whose last arrivals are still in the model."""

import headrace
from headrace.reports.content import Table
from headrace.reports.page import in_parts
from headrace.reports.result_charts import interval_chart
from tests.models import model_of


def stays(**more):
    """Every ten minutes, one comes for a minute and another for 150."""
    return model_of(
        {
            "generators": {
                "quick": {"type": "interarrival", "every": 10, "to": "visit"},
                "slow": {"type": "interarrival", "every": 10, "to": "stay"},
            },
            "steps": {"visit": {"duration": 1}, "stay": {"duration": 150}},
            **more,
        }
    )


def test_cycle_time_is_not_charted_where_only_the_quick_have_left():
    results = headrace.run(stays(run={"length": 445}, report={"interval": 100}))
    chart = interval_chart({"Mean": results}, "transactions.cycle.mean")
    assert list(chart.series[0].values) == [75.5, 75.5, 75.5, None, None]
    assert "unfinished are left out" in chart.note
    created = interval_chart({"Mean": results}, "transactions.created")
    assert list(created.series[0].values) == [20, 20, 20, 20, 10]


def test_a_table_that_is_too_wide_for_the_page_goes_on_below_with_every_column():
    """A column such as 1,000,001 takes 12 letters, so twenty need two parts and ten only one."""
    months, counts = [f"M{at}" for at in range(20)], list(range(1_000_001, 1_000_021))
    table = Table("Treated", ["Ward", *months], [["East", *counts]], "A note.")
    first, second = in_parts(table)
    assert (first.title, second.title) == ("Treated", "Treated, continued")
    assert (first.columns, second.columns) == (["Ward", *months[:10]], ["Ward", *months[10:]])
    assert (first.rows, second.rows) == ([["East", *counts[:10]]], [["East", *counts[10:]]])
    assert (first.note, second.note) == ("", "A note.")
    assert in_parts(first) == [first]
