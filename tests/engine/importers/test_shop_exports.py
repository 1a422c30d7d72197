"""Shops from sheets as ERP systems and planners save them. The times are sums of their cells."""

import pytest

import headrace
from headrace.checks import check
from headrace.errors import InputError
from headrace.importers import shops
from headrace.model.document import Document
from headrace.tables import parse_pasted
from tests.engine.importers.test_shops import built, figures, said

HEAD = "Part,Op,Centre,Setup (min),Run (min),Lot size\n"
PLAIN = HEAD + "A,10,Saw,30,1,10\nA,20,Mill,15,3,10\nB,10,Mill,15,2,5"
ALONE = (30 + 10 * 1) + (15 + 10 * 3)  # minutes for a lot of A


def timed(setup, run, saw, mill, above="", below=""):
    head = f"{above}Part,Op,Centre,{setup},{run},Lot size\n{below}"
    return f"{head}A,10,Saw,{saw},10\nA,20,Mill,{mill},10"


SAME = {
    "a unit beside each": "Material,Activity,Work ctr,Base qty,Setup,Unit,Machine,Unit,Lot size"
    "\nA,0010,Saw,100,0.5,H,100,MIN,10\nA,0020,Mill,1,15,MIN,180,S,10",
    "one column of units": timed("Setup", "Run,Time UoM", "1800,60,sec", "0.25,0.05,HR"),
    "a title": timed("Setup", "Run", "1800,60", "900,180", above="All times in seconds\n\n"),
    "short headings": timed("C/O (h)", "C/T (sec)", "0.5,60", "0.25,180"),
    "clocks": timed("Setup (h:mm)", "Run (mm:ss)", "0:30,1:00", "0:15,3:00"),
    "UPH": timed("Setup (min)", "UPH", "30,60", "15,20"),
    "an hour": timed("Setup (min)", "Pieces an hour", "30,60", "15,20"),
    "a rate in the units": timed("Setup", "Run", "30,60", "15,20", below=",,,min,pcs/h,pcs\n"),
    "100 in the units": timed("Setup", "Run", "30,100", "15,300", below=",,,(min),(min/100),\n"),
    "a thousand": timed("Setup (min)", "Run (min per thousand)", "30,1000", "15,3000"),
    "1.000": timed("Setup (min)", "Run (min/1.000 pcs)", "30,1000", "15,3000"),
    "cavities": timed("Setup (min)", "Cycle (s),Cavities", "30,240,4", "15,360,2"),
    "cavities in a rate": timed("Setup (min)", "Pcs/h,Cavities", "30,60,4", "15,20,2"),
    "named once": HEAD + "A,10,Saw,30,1,10\n,20,Mill,15,3,\nB,10,Mill,15,2,5",
    "named above": HEAD + "A,,,,,10\n,10,Saw,30,1,\n,20,Mill,15,3,\nB,,,,,5\n,10,Mill,15,2,",
    "totals": HEAD + "A,10,Saw,30,1,10\nA,20,Mill,15,3,10\nA,99,Total,45,4,10\n"
    "B,10,Mill,15,2,5\nTotal B,,,15,2,\nC,10,Saw,1,1,1",
    "numbered rows": "Item,Part No,Operation,Seq,Centre,Setup (min),Run (min),Std lot qty\n"
    "1,A,Face,20,Mill,15,3,10\n2,A,Cut,10,Saw,30,1,10",
    "an alternative": "Part,Op,Alt,Centre,Setup (min),Run (min),Lot size\n"
    "A,10,N,Saw,30,1,10\nA,20,N,Mill,15,3,10\nA,20,Y,Old mill,25,4,10",
    "out of use": "Part,Centre,Setup (min),Run (min),Lot size,Status\n"
    "A,Saw,30,1,10,Active\nA,Mill,15,3,10,Active\nA,Old mill,25,4,10,Obsolete",
    "a second routing": "Part,Alt routing,Op,Centre,Setup (min),Run (min),Lot size\n"
    "A,2,10,Laser,5,1,10\nA,1,10,Saw,30,1,10\nA,1,20,Mill,15,3,10",
}


@pytest.mark.parametrize("routing", SAME.values(), ids=SAME)
def test_a_lot_takes_as_long_however_its_routing_is_written(routing):
    draft = built(routing, unit=None)
    assert figures(draft, "A")["run.end_time"] == pytest.approx(ALONE)
    assert list(draft.tree["resources"]) in (["saw", "mill"], ["mill", "saw"])


@pytest.mark.parametrize(
    ("routing", "cause"),
    [
        (timed("Setup hrs", "Run", "0.5,1", "0.25,3"), "nothing says what 'Run' is in"),
        (timed("Setup", "Run", "1,1", "1,3", above="Set-ups in hours\n\n"), "nothing says"),
        (timed("Setup (h)", "Run (pcs/shift)", "1,1", "1,3"), "hours are worked in a shift"),
        (timed("Setup (h)", "Pcs Hr", "1,1", "1,3"), "a rate or a time"),
        (timed("Setup (h)", "Run rate", "1,1", "1,3"), "a rate or a time"),
        (timed("Setup (h)", "Run (total h)", "1,1", "1,3"), "what .* is for"),
        (timed("Setup (h/pc)", "Run (h)", "1,1", "1,3"), "for a whole lot"),
        (timed("Setup (h)", "Run (h),Alt", "1,1,N", "1,3,Y"), "row 3 .* is ticked"),
        (timed("Setup (h)", "Run (h/M)", "1,1", "1,3"), "write the M"),
        (timed("Setup (h)", "Run", "1,1:30", "1,3:00"), "h:mm or mm:ss"),
        (timed("Setup (h)", "Run (mm:ss)", "1,1:30:00", "1,0:45:00"), "holds hours and minutes"),
        (timed("Setup (h)", "Std,Std format", "1,60,PH", "1,3,MP"), "row 2 .* holds 'PH'"),
        (timed("Setup (h)", "Run,Unit", "1,60,min", "1,3,"), "row 3 of column 'Unit' is blank"),
        (PLAIN + "\nA,20,Old mill,25,4,10", "row 5 .* repeats the operation in row 3"),
        (PLAIN + "\nB,20,Saw/deburr,25,4,10", "row 5 .* may be a choice of centres"),
        (PLAIN + "\nB,10,Mill,15,2,5", "row 5 .* repeats the operation in row 4"),
        (PLAIN + "\nB,10A,Saw,1,1,5\nB,last,Saw,1,1,5", "row 6 .* 'last', which is not a number"),
        (HEAD + "A,10,Saw,1,1,1\nA,M5,Mill,1,1,1", "row 3 .* 'M5', which is not a number"),
        (PLAIN + "\nB,20,Mi-ll,25,4,10", "row 5 .* row 3 spells another way"),
    ],
)
def test_times_that_could_be_wrong_are_refused(routing, cause):
    with pytest.raises(InputError, match=cause):
        built(routing, unit=None)


def test_the_unit_of_bare_times_leaves_a_heading_its_own():
    draft = built(timed("Setup hrs", "Run", "0.5,60", "0.25,180"), unit="s")
    assert figures(draft, "A")["run.end_time"] == pytest.approx(ALONE)
    assert "A lot of 10 of 'A' takes 40 min at 'Saw'" in said(draft)


def test_part_numbers_that_are_equal_only_as_numbers_stay_apart():
    draft = built("Part,Centre,Run (min)\n100.1,Saw,1\n100.10,Saw,2")
    assert figures(draft, "100.10")["run.end_time"] == 2


@pytest.mark.parametrize(
    "matrix",
    [
        "Changeovers in hours\n\nFrom,A,B\nA,0,0.5\nB,2,0",
        "Hours,A,B\nA,0,0.5\nB,2,0",
        "To \\ From (min),A,B\nA,0,120\nB,30,0",
        "From,To,Hours,Remarks\nA,B,0.5,clean\nB,A,2,new jaws",
    ],
)
def test_changeovers_keep_their_unit_and_direction(matrix):
    assert figures(built(PLAIN, unit=None, c=matrix), "B")["run.end_time"] == 30 + 15 + 5 * 2


def test_shifts_are_not_machines():
    draft = built(PLAIN, centres="Centre,No. of shifts,No. of machines\nSaw,3,1\nMill,2,4")
    assert [each["count"] for each in draft.tree["resources"].values()] == ["1", "4"]


def test_a_skills_matrix_says_who_can_work_where():
    draft = built(
        PLAIN, centres="Centre,Machines\nMill,2", staff="Operator,Saw,Mill\nAnn,X,\nBo,0,3"
    )
    assert figures(draft, "B", lots=2)["run.end_time"] == 2 * 25


def test_a_quantity_in_the_routings_does_not_replace_an_orders():
    routing = "Part,Centre,Run (min),Quantity\nA,Saw,2,1"
    draft = built(routing, orders="Part,Qty ordered,Start date\nA,30,2027-03-01")
    assert headrace.run(check(Document(draft.tree)), replications=1)["run.end_time"].mean == 60


BAR = "Item,On hand,Reorder point,Order qty,Lead time (days)\nBar,1000,0,1000,2"


@pytest.mark.parametrize("one_step", [False, True])
def test_a_part_that_goes_into_another_is_made_first(one_step):
    draft = built(PLAIN, one_step, items=BAR, bill="Parent,Component,Qty\nA,B,2\nB,Bar,3")
    assert not check(Document(draft.tree)).warnings
    measures = figures(draft, "A")
    # 20 are wanted, and one more lot of 5 takes the stock above 0. They go round together.
    assert measures["run.end_time"] == (15 + 25 * 2) + ALONE
    assert measures["stocks.made_parts.final"] == 5
    assert measures["stocks.materials.final"] == 1000 - 25 * 3
    # Only A is ordered. Each lot brings the mill 45 minutes, and four lots of B at 25.
    orders = draft.tree["generators"]["orders"]
    assert orders["every"] == f"exponential(mean={(45 + 4 * 25) / 0.8:.4g} min)"
    assert "sold" in orders["on_create"]


def test_a_made_part_is_stocked_as_the_items_say():
    items = BAR + "\nB,30,10,40,\nA,0,,,"
    draft = built(PLAIN, items=items, bill="Parent,Component,Qty\nA,B,2\nB,Bar,3\nA,Bar,1")
    measures = figures(draft, "A")
    assert measures["stocks.made_parts.final"] == 30 - 20 + 40
    assert measures["stocks.materials.final"] == 1000 - 10 - 40 * 3
    assert measures["run.end_time"] == (15 + 40 * 2) + 45  # A reaches the mill behind B


def test_an_assembly_with_no_routing_stands_for_its_components():
    draft = built(PLAIN, items=BAR, bill="Parent,Component,Qty\nA,Kit,2\nKit,Bar,3\nA,Bar,1")
    assert figures(draft, "A")["stocks.materials.final"] == 1000 - 10 * (2 * 3 + 1)


@pytest.mark.parametrize(
    ("bill", "cause"),
    [
        ("Part,Level,Component,Qty\nA,1,B,2\nA,2,Bar,6", "as in 'Qty per' or 'Total qty'"),
        ("Level,Item,Qty per\n0,A,1\n2,Bar,1", "row 3 of column 'Level' in table 'bill' is more"),
        ("Level,Item,Qty per\n0,A,1\ntop,Bar,1", "row 3 of column 'Level' in table 'bill' is no"),
        ("Level,Item,Qty per\n0,A,\n1,B,1\n2,Bar,1\n0,B,\n1,Bar,2", "rows 3 and 5 give one"),
        ("Parent,Component,Total qty\nA,B,2\nB,Bar,6", "the number for one of each parent"),
        ("Parent,Component,Qty\nA,B,2\nB,A,1", "goes into itself"),
        ("Parent,Component,Qty\nA,Bolt,2", "nor a row among the items, for 'Bolt'"),
    ],
)
def test_a_bill_that_cannot_be_used_is_listed(bill, cause):
    assert cause in said(built(PLAIN, items=BAR, bill=bill))


def test_a_row_of_short_words_is_not_taken_for_units():
    with pytest.raises(InputError, match=r"row 2 .* holds 'tbd'"):
        built("Part,Centre,Run (min)\nA,Saw,tbd\nB,Saw,2\nC,Saw,3")


def test_other_sheets_may_have_a_row_of_units():
    items = "Item,On hand,Reorder point,Order qty,Lead time\n,pcs,pcs,pcs,hours\nBar,0,0,10,2"
    draft = built(PLAIN, items=items, bill="Parent,Component,Qty\n,,pcs\nA,Bar,1")
    assert figures(draft, "A")["run.end_time"] == 120 + ALONE


def test_parts_are_made_for_a_book_of_orders_and_carried():
    draft = built(
        PLAIN,
        bill="Parent,Component,Qty\nA,B,1",
        orders="Part,Qty,Release date,Due date\nA,4,2027-03-01 00:00,2027-03-01 02:00",
        ways="From,To,Distance (m)\nGate,Saw,60\nSaw,Mill,120",
    )
    results = headrace.run(check(Document(draft.tree)), replications=1)
    made = 3 + 15 + 5 * 2  # from the gate to the mill, where one lot of B is made
    assert results["transactions.cycle.mean"].mean == made + 1 + (30 + 4) + 2 + (15 + 4 * 3)
    assert results["targets.on_time.share"].mean == 1


def test_a_dash_in_a_row_of_units_is_no_unit():
    table = parse_pasted("Part,Demand per week\n,-\nA,700")
    assert (table.rows, any(table.units.values())) == ([("A", 700)], False)


@pytest.mark.parametrize(
    "numbers",
    [
        ("10", "10A", "10B", "100"),
        ("0010", "0010a", "0020", "0100"),
        ("9", "10D", "10H", "10S"),
        ("OP5", "OP10", "OP10A", "OP100"),
        ("10", "10-2", "10-10", "20"),
    ],
)
def test_operations_may_have_letters(numbers):
    """Each loses half, so the pieces that a centre works on tell its place."""
    rows = [f"A,{number},C{at},1,50%" for at, number in enumerate(numbers)]
    draft = built("\n".join(["Part,Operation,Centre,Run (min),Scrap", *reversed(rows)]))
    assert not check(Document(draft.tree)).warnings
    measures = figures(draft, "A", lots=2)
    assert [measures[f"resources.c{at}.busy"] for at in range(4)] == [32, 16, 8, 4]
    assert measures["run.end_time"] == 2 * 16 + 8 + 4 + 2
    assert [measures[f"steps.c{at}.wait.max"] for at in range(4)] == [16, 0, 0, 0]


CHOICES = {
    "rows": HEAD + "A,10,Mill 1,10,2,10\nA,10,Mill 2,10,2,10\nB,10,Mill 2,5,1,5",
    "a cell": HEAD + "A,10,Mill 1 / Mill 2,10,2,10\nB,10,Mill 2,5,1,5",
    "words": HEAD + "A,10,Mill 1 or Mill 2,10,2,10\nB,10,Mill 2,5,1,5",
    "commas": HEAD + 'A,10,"Mill 1, Mill 2",10,2,10\nB,10,Mill 2,5,1,5',
    "a column": "Part,Centre,Alt work centre,Setup (min),Run (min),Lot size\n"
    "A,Mill 1,Mill 2,10,2,10\nB,Mill 2,-,5,1,5",
}


@pytest.mark.parametrize("one_step", [False, True])
@pytest.mark.parametrize("routing", CHOICES.values(), ids=CHOICES)
def test_an_operation_may_have_a_choice_of_centres(routing, one_step):
    draft = built(routing, one_step, centres="Centre,Machines\nMill 1,1\nMill 2,2")
    assert not check(Document(draft.tree)).warnings
    assert shops.count_centres(draft.tree) == 2
    assert figures(draft, "A", lots=6)["run.end_time"] == 6 / 3 * 30
    assert figures(draft, "B", lots=6)["run.end_time"] == 6 / 2 * 10
    # Three machines share 30 + 10 minutes for every two lots.
    every = draft.tree["generators"]["orders"]["every"]
    assert every == f"exponential(mean={40 / 3 / 2 / 0.8:.4g} min)"


def test_a_choice_of_centres_needs_somebody_who_can_work_the_one_that_is_taken():
    others = {
        "centres": "Centre,Machines\nMill 1,1\nMill 2,2",
        "staff": "Operator,Skills\nAnn,Mill 1\nBo,Mill 1\nCy,Mill 2",
    }
    assert figures(built(CHOICES["rows"], **others), "A", lots=6)["run.end_time"] == 6 / 2 * 30
    with pytest.raises(InputError, match="the staff go by skills"):
        built(CHOICES["rows"], True, **others)


def test_rows_whose_times_differ_only_in_their_units_are_no_choice():
    with pytest.raises(InputError, match="repeats the operation"):
        built("Part,Op,Centre,Run,Unit\nA,10,Saw,1,min\nA,10,Mill,1,h")


def test_a_centre_may_have_a_stroke_in_its_name():
    assert len(built(HEAD + "A,10,Wash/dry,1,1,1\nA,20,3100/01,1,1,1").tree["resources"]) == 2


INDENTED = {
    "levels": "Level,Part No,Qty per\n0,A,\n1,Kit,2\n2,Bar,3\n1,Bar,1\n0,B,1\n1,Kit,1\n2,Bar,3",
    "dots": "Level,Item,Part No,Qty per\n0,,A,1\n.1,10,Kit,2\n..2,10,Bar,3\n.1,20,Bar,1",
    "an outline": "Level,Component,Qty per\n1,A,1\n1.1,Kit,2\n1.1.1,Bar,3\n1.2,Bar,1",
    "products": "Product,Level,Component,Qty per\nA,1,Kit,2\nA,2,Bar,3\nA,1,Bar,1\n"
    "B,1,Kit,1\nB,2,Bar,3",
    "parents": "Parent,Level,Component,Qty per\nA,1,Kit,2\nKit,2,Bar,3\nA,1,Bar,1\n"
    "B,1,Kit,1\nKit,2,Bar,3",
    "totals": "Level,Item,Total qty\n0,A,1\n1,Kit,2\n2,Bar,6\n1,Bar,1\n0,B,1\n1,Kit,1\n2,Bar,3",
    "both": "Level,Item,Ext qty,Qty per\n0,A,1,1\n1,Kit,2,2\n2,Bar,6,3\n1,Bar,1,1",
    "a plain list": "Parent,Level,Component,Qty\nA,1,Kit,2\nA,1,Bar,1\nKit,2,Bar,3",
}


@pytest.mark.parametrize("bill", INDENTED.values(), ids=INDENTED)
def test_a_bill_may_be_indented(bill):
    draft = built(PLAIN, items=BAR, bill=bill)
    assert figures(draft, "A")["stocks.materials.final"] == 1000 - 10 * (2 * 3 + 1)


def test_a_product_of_which_several_are_listed():
    bill = "Level,Item,Total qty\n0,A,100\n1,Kit,200\n2,Bar,600\n1,Bar,100"
    assert figures(built(PLAIN, items=BAR, bill=bill), "A")["stocks.materials.final"] == 1000 - 70
