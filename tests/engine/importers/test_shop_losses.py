"""Scrap, yield and efficiency in routings, and columns of units. The loads are arithmetic."""

import pytest

import headrace
from headrace.checks import check
from headrace.errors import InputError
from headrace.model.document import Document
from tests.engine.importers.test_shops import built, figures, said


def routing(heading, saw, mill, run="Run (min)"):
    """The mill's row comes first, though it is the later operation."""
    head = f"Part,Op,Centre,Setup (min),{run},Lot size,{heading}"
    return f"{head}\nA,20,Mill,15,3,72,{mill}\nA,10,Saw,30,1,72,{saw}"


def loads(draft):
    measures = figures(draft, "A")
    return pytest.approx([measures[f"resources.{each}.busy"] for each in ("saw", "mill")])


@pytest.mark.parametrize(
    "cells",
    [
        ("Scrap %", "10", "20"),
        ("Scrap", "10%", "20%"),
        ("Scrap %", "10%", "20%"),
        ("Scrap rate", "0.1", "0.2"),
        ("Yield (%)", "90", "80"),
        ("Yield", "0.9", "0.8"),
        ("Scrap %,Yield %", "10,90", "20,80"),
    ],
)
def test_more_pieces_are_started_for_a_lot_of_good_ones(cells):
    draft = built(routing(*cells))
    assert loads(draft) == [30 + 100 * 1, 15 + 90 * 3]
    assert "For 100 good pieces of 'A', 138.9 are started" in said(draft)
    assert draft.tree["generators"]["orders"]["every"] == "exponential(mean=356.2 min)"  # 285 / 0.8


@pytest.mark.parametrize("one_step", [False, True])
def test_scrap_is_a_loss_of_quality_at_its_own_centre(one_step):
    draft = built(routing("Scrap %", 10, 20) + "\nA,30,Pack,5,1,72,0", one_step)
    model = check(Document(draft.tree))
    assert not model.warnings
    results = headrace.run(model, replications=1)
    for centre, quality in (("Saw", 0.9), ("Mill", 0.8)):
        name = f"machines.quality[member={centre}]" if one_step else f"{centre.lower()}.quality"
        assert results[f"resources.{name}"].mean == pytest.approx(quality)
    assert results["steps.done.entered"].mean > 0.99 * results["transactions.created"].mean - 10


def test_quality_goes_by_the_work_in_the_mix_and_not_by_its_lots():
    """A lot of A is 100 minutes with a tenth spoilt, and one of B is 10 with half spoilt."""
    sheet = "Part,Centre,Run (min),Lot size,Scrap %\nA,Saw,1,90,10\nB,Saw,1,5,50"
    orders = "Part,Release date\nA,2027-03-01\nB,2027-03-02"
    draft = built(sheet, orders=orders)
    results = headrace.run(check(Document(draft.tree)), replications=1)
    assert results["resources.saw.quality"].mean == pytest.approx(1 - (10 + 5) / (100 + 10))


def test_half_a_percent_is_not_a_half_and_a_blank_is_no_loss():
    assert loads(built(routing("Scrap %", "0.5", ""))) == [30 + 72 / 0.995, 15 + 72 * 3]


def test_a_cell_that_is_formatted_as_a_percentage():
    assert loads(built(routing("Scrap %", "10%", "0%"))) == [30 + 80, 15 + 72 * 3]


@pytest.mark.parametrize(("heading", "cell"), [("Scrap %", 0.2), ("Scrap %", 0.05), ("Scrap", 0.5)])
def test_scrap_that_could_be_a_hundred_times_as_much_is_refused(heading, cell):
    with pytest.raises(InputError, match=f"could be {cell}% or {100 * cell:g}%"):
        built(routing(heading, cell, 0))


def test_a_time_for_the_whole_lot_stays():
    assert loads(built(routing("Scrap %", 10, 20, "Run (min/lot)"))) == [31, 18]


def test_materials_go_into_every_piece_that_is_started():
    items, bill = "Item,On hand\nbar,1000", "Parent,Component,Quantity\nA,bar,2"
    measures = figures(built(routing("Scrap %", 10, 20), items=items, bill=bill), "A")
    assert measures["stocks.materials.final"] == pytest.approx(1000 - 2 * 100)


@pytest.mark.parametrize("changes", [{}, {"changes": "From,A,B\nA,0,9\nB,9,0"}])
@pytest.mark.parametrize("is_of_centres", [False, True])
def test_times_are_divided_by_efficiency(is_of_centres, changes):
    sheet = routing("Note" if is_of_centres else "Efficiency %", 80, 125) + "\nB,10,Saw,1,1,1,"
    centres = {"centres": "Work centre,Efficiency\nSaw,80%\nMill,125%"}
    assert loads(built(sheet, **centres, **changes)) == [102 / 0.8, 231 / 1.25]
    assert figures(built(sheet, True, **centres), "A")["run.end_time"] == pytest.approx(312.3)


@pytest.mark.parametrize(
    "cells", [("Scrap %", 100, 5), ("Scrap %", -1, 5), ("Yield", 0, 90), ("Yield", 101, 90)]
)
def test_an_impossible_share_is_refused(cells):
    with pytest.raises(InputError, match=r"row 3.*%, and must be"):
        built(routing(*cells))


def test_a_loss_that_is_not_carried_over_is_said_to_understate_loads():
    assert "understated by any further loss in 'Scrap qty'" in said(
        built(routing("Scrap qty", 1, 2))
    )


@pytest.mark.parametrize(
    ("run", "unit"),
    [("Run (min)", "H"), ("Run minutes", "sec"), ("Run (pcs/h)", "pcs/min"), ("Run (pcs/h)", "h")],
)
def test_a_column_of_units_may_not_contradict_a_heading(run, unit):
    with pytest.raises(InputError) as raised:
        built(f"Part,Centre,{run},UoM\nA,Saw,2,{unit}")
    assert all(f"'{each}'" in str(raised.value) for each in (run, unit, "UoM"))


@pytest.mark.parametrize("run", ["Run", "Run (h)"])
def test_a_column_of_units_may_be_for_only_one_of_the_times(run):
    draft = built(f"Part,Centre,Setup (min),{run},Time unit\nA,Saw,5,2,h")
    assert figures(draft, "A")["run.end_time"] == 125


def test_scrap_at_a_choice_of_centres_is_laid_only_at_the_one_that_did_the_work():
    sheet = "Part,Centre,Run (min),Scrap %\nA,Mill 2,1,0\nA,Mill 1 or Mill 2,1,10"
    measures = figures(built(sheet), "A")
    assert measures["resources.mill_1.quality"] == pytest.approx(0.9)
    assert measures["resources.mill_2.quality"] == 1
