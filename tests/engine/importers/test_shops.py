"""Shops built from routings. The times expected are sums of the sheets' cells."""

import shutil
from pathlib import Path

import pytest

import headrace
from headrace.checks import check
from headrace.errors import InputError
from headrace.importers import shops
from headrace.model.document import Document, parse_document
from headrace.model.yaml.writing import dump_tree
from headrace.tables import inspect_file, parse_pasted

ERP = Path(__file__).parents[2] / "docs" / "files" / "erp.xlsx"
ROUTING = """Part No,Family,Op No,Work Centre,Setup (min),Run (min/pc),Lot Size
P-1,casing,20,CNC mill,5,2,10
P-1,casing,10,Next,15,1,10
P-2,shaft,10,cnc mill ,0,3,4"""


def built(routing, one_step=False, unit="min", **others):
    sheets = [
        shops.Sheet(name, parse_pasted(text)) for name, text in ({"r": routing} | others).items()
    ]
    return shops.build_shop(sheets, shops.guess_routing(sheets[0].table), unit, one_step=one_step)


def figures(draft, part, lots=1, path=None):
    """Of a run in which some lots of one part arrive at 0."""
    tree = {key: value for key, value in draft.tree.items() if key != "run"}
    orders = {"every": "1", "count": str(lots), "limit": str(lots), "on_create": f'part = "{part}"'}
    tree["generators"] = {"orders": tree["generators"]["orders"] | orders}
    simulation = headrace.Simulation(check(Document(tree, path)))
    simulation.run()
    return simulation.replication().measures


def said(draft):
    return "\n".join(map(str, draft.remarks))


@pytest.mark.parametrize("is_linked", [True, False])
def test_a_workbook_becomes_a_shop(tmp_path, is_linked):
    file, model = Path(shutil.copy(ERP, tmp_path)), tmp_path / "shop.yaml"
    sheets = shops.sheets_of(file, inspect_file(file), tmp_path if is_linked else None)
    draft = shops.build_shop(sheets, shops.guess_routing(sheets[0].table), None, model)
    assert [each.get("file") for each in draft.tree["tables"].values()] == 3 * [
        "erp.xlsx" if is_linked else None
    ]
    assert len(draft.tree["resources"]) == 6
    assert not check(Document(draft.tree, model)).warnings
    casing = (15 + 15 + 15 + 5) + 20 * (1.8 + 1.7 + 2.1 + 2.8)
    carried = (100 + 80 + 55 + 25) / 60  # from stores to drill, saw, grind and drill
    assert figures(draft, "P-1001", path=model)["run.end_time"] == pytest.approx(casing + carried)
    assert "lots set out from 'stores'" in said(draft)


def test_operations_go_by_their_numbers_and_centres_may_have_any_name():
    measures = figures(built(ROUTING), "P-1", lots=2)
    assert measures["run.end_time"] == 25 + 25 + 25
    assert measures["steps.next_2.wait.max"] == 25


def test_arrivals_keep_the_busiest_centre_at_four_fifths():
    # The mill has 25 + 12 minutes for every two lots, and a change of 8 or 4 for every other lot.
    draft = built(ROUTING, c="From,casing,shaft\ncasing,,8\nshaft,4,")
    assert draft.tree["generators"]["orders"]["every"] == "exponential(mean=26.88 min)"
    assert figures(draft, "P-2")["run.end_time"] == 8 + 12


@pytest.mark.parametrize(
    ("heading", "cell", "minutes"),
    [
        ("Run (h)", "0.5", 300),
        ("run_hours", "0.5", 300),
        ("Run time", "2", 20),
        ("Run time", "0:01:30", 15),
        ("Run (min/lot)", "7", 7),
        ("Run (h/100 pcs)", "2", 12),
    ],
)
def test_a_run_time_is_read_as_its_heading_says(heading, cell, minutes):
    draft = built(f"Item,Machine,{heading},Batch size\nA,saw,{cell},10")
    assert figures(draft, "A")["run.end_time"] == pytest.approx(minutes)


def test_a_list_of_centres_gives_their_machines():
    draft = built(ROUTING, centres="Work centre,Machines\nCNC mill,2")
    assert figures(draft, "P-2", lots=2)["run.end_time"] == 12


def test_staff_attend_the_centres_that_they_are_skilled_at():
    draft = built(
        ROUTING,
        centres="Work centre,Machines\nCNC mill,3",
        staff="Operator,Skills,Shift\nMiller,CNC mill; forklift,Early\nPacker,packing,Late",
    )
    assert figures(draft, "P-2", lots=3)["run.end_time"] == 36
    assert "nobody has the skill 'Next'" in said(draft)
    assert "Placeholder: Early" in said(draft)


def test_a_routings_set_up_counts_as_set_up():
    measures = figures(built(ROUTING), "P-1", lots=2)
    assert measures["resources.cnc_mill.setup"] == 2 * 5
    assert measures["resources.cnc_mill.working"] == 2 * 25
    routing = "Part,Machine,Setup,Run\nA,saw,5,1\nB,saw,7,2"
    for one_step, saw in ((False, "resources.saw"), (True, "resources.machines")):
        measures = figures(built(routing, one_step), "B")
        assert (measures[f"{saw}.setup"], measures[f"{saw}.oee"]) == (7, 2 / (7 + 2))
    measures = figures(built(routing, centres="Machine,MTBF (h),MTTR (h)\nsaw,1000000,1"), "B")
    assert (measures["run.end_time"], measures["resources.saw.oee"]) == (7 + 2, 2 / 9)
    measures = figures(built(routing, changes="From,A,B\nA,0,30\nB,20,0"), "B")
    assert (measures["resources.saw.setup"], measures["run.end_time"]) == (30 + 7, 30 + 7 + 2)


@pytest.mark.parametrize("one_step", [False, True])
def test_changeovers_and_distances_may_be_lists(one_step):
    draft = built(
        ROUTING,
        one_step,
        changes="From family,To family,Hours\ncasing,shaft,0.5\nshaft,casing,1",
        ways="From,To,Distance (m)\nGate,Next,60\nNext,CNC mill,120",
    )
    assert figures(draft, "P-2")["run.end_time"] == 3 + 30 + 12
    assert figures(draft, "P-1")["run.end_time"] == 1 + 25 + 2 + 25
    assert shops.count_centres(draft.tree) == 2


def test_one_step_serves_all_centres_with_their_machines_and_staff():
    centres = "Work centre,Machines\nCNC mill,3"
    staff = "Operator,Skills\nMiller,CNC mill\nSetter,CNC mill; Next"
    draft = built(ROUTING, True, centres=centres, staff=staff)
    assert list(draft.tree["steps"]) == ["next", "done", "machine"]
    assert figures(draft, "P-2", lots=3)["run.end_time"] == 2 * 12
    with pytest.raises(InputError, match="attend only some"):
        built(ROUTING, True, staff="Operator,Skills\nMiller,CNC mill")


def test_demand_gives_the_rate_and_mix_of_lots():
    draft = built(ROUTING, demand="Part,Demand per week\np-1,700\nP-2,840")
    orders = draft.tree["generators"]["orders"]
    assert orders["every"] == f"exponential(mean={7 * 1440 // (70 + 210)} min)"
    assert orders["on_create"] == "part = mixFrom(demand[part].lots)"
    assert draft.tree["tables"]["demand"]["rows"] == [["P-1", "70"], ["P-2", "210"]]


def test_a_book_of_orders_is_replayed_with_its_quantities_and_due_dates():
    orders = """Order,Part,Qty,Release date,Due date
1,P-2,20,2027-03-01 08:00,2027-03-01 09:30
2,P-2,40,2027-03-01 08:30,2027-03-01 10:30"""
    results = headrace.run(check(Document(built(ROUTING, orders=orders).tree)), replications=1)
    assert results["run.end_time"].mean == 8 * 60 + 3 * (20 + 40)
    assert results["targets.on_time.share"].mean == 0.5


def test_a_lot_waits_for_its_materials():
    draft = built(
        ROUTING,
        bill="Parent,Component,Qty per\nP-2,Bar,2",
        items="Item,On hand,Reorder point,Order qty,Lead time (h)\nBar,8,0,8,2",
    )
    assert figures(draft, "P-2", lots=2)["run.end_time"] == 120 + 12
    assert figures(draft, "P-1")["run.end_time"] == 50


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("From,casing,cover\ncasing,0,1\ncover,1,0", "a row and a column for 'shaft'"),
        ("From,casing,shaft\ncasing,0,\nshaft,1,0", "column 'shaft' in table 'other' is blank"),
        ("Parent,Component\nP-2,Bar", "needs a sheet of items"),
        ("Operator,Skills\nMiller,a\nmiller,b", "repeats 'miller'"),
        ("From,To,Minutes\ncasing,shaft,5", "no row from 'shaft' to 'casing'"),
        ("Part,Demand\nP-1,5", "what the demand is for"),
        ("Part,Annual demand\nP-9,5", "no routing for 'P-9'"),
        (
            "Part,Order date\nP-1,2027-03-01\nP-1,soon\nP-2,2027-03-02",
            "row 3 of column 'Order date'",
        ),
        ("Part,Annual demand\nP-1,5\n,6\nP-2,5", "column 'Part' in table 'other' is blank"),
        ("Week,Sales\n1,2", "no matrix of times"),
    ],
)
def test_a_sheet_that_cannot_be_used_is_listed(sheet, cause):
    draft = built(ROUTING, other=sheet)
    (remark,) = [each for each in draft.remarks if each.about == "other"]
    assert remark.kind == "Not carried over"
    assert cause in remark.text
    assert figures(draft, "P-2")["run.end_time"] == 12


@pytest.mark.parametrize(
    ("routing", "cause"),
    [
        ("Part,Machine,Cost per hour\nA,saw,60", "say which column holds the run time"),
        ("Part,Machine,Run (pcs/h)\nA,saw,0", "is 0, and must be above 0"),
        (
            "Part,Machine,Run\nA,saw,1\n,mill,2\nA,saw,1",
            "row 3 of column 'Part' in table 'r' is blank",
        ),
        ("Part,Machine,Run\nA,saw,1\nA,mill,-2", "row 3 of column 'Run'"),
    ],
)
def test_routings_that_cannot_be_used_are_refused(routing, cause):
    with pytest.raises(InputError, match=cause):
        built(routing)


def test_a_line_runs_at_the_rates_in_its_routing():
    draft = built(
        "SKU,Machine,Rate (packs/min),Batch size\nCola,Filler,600,24000\nCola,Packer,500,24000"
    )
    assert figures(draft, "Cola")["run.end_time"] == pytest.approx(40 + 48)
    assert draft.tree["generators"]["orders"]["every"] == "exponential(mean=60 min)"  # 48 is 80%


def test_centres_served_by_one_step_keep_their_own_breakdowns():
    routing = "Part,Machine,Run\nA,Saw,1\nA,Mill,1\nA,Drill,1\nA,Bench,1"
    centres = "Machine,MTBF (h),MTTR (min)\nSaw,20,30\nMill,10,45\nDrill,20,30\nBench,,"
    draft = built(routing, True, centres=centres)
    kinds = check(parse_document(dump_tree(draft.tree))).spec.resources["machines"].failures
    assert [(kind.members, kind.repair) for kind in kinds] == [
        (["Saw", "Drill"], "exponential(mean=30 min)"),
        (["Mill"], "exponential(mean=45 min)"),
    ]


def test_the_other_sheets_are_known_by_what_they_hold():
    draft = built(
        "Equipment type,Bay,Std hours\nGearbox,Strip,1.5\nGearbox,Fitting,4\nPump,Strip,1",
        bays="Where,No. of bays,MTBF (h),MTTR (min)\nStrip,2,200,30\nFitting,3,,",
        arisings="Kind,Arisings per week\nGearbox,7\nPump,14",
        spares="Stock code,Qty on hand,Min,Max,Lead time (days)\nBRG-1,40,20,80,5",
        usage="For,Takes,Qty\nGearbox,BRG-1,4",
    )
    assert "Not carried over" not in said(draft)
    assert draft.tree["generators"]["orders"]["every"] == "exponential(mean=480 min)"
    strip, fitting = draft.tree["resources"].values()
    assert (strip["count"], fitting) == ("2", {"label": "Fitting", "count": "3"})
    assert check(parse_document(dump_tree(draft.tree))).spec.resources["strip"].failures
    assert "mean=30 min" in strip["failures"]["repair"]
    assert figures(draft, "Gearbox")["stocks.materials.final"] == 40 - 4
