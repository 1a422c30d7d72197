"""Stock, filled in by its forms."""

from PySide6.QtWidgets import QComboBox

from headrace_gui.forms.policy_sketch import PolicySketch, sketch

MODEL = """format: 1
attributes: {product: {options: [pump]}}
tables:
  items: {columns: [name], rows: [[bolt]]}
  bom: {columns: [parent, part], rows: [[pump, bolt]]}
stocks:
  gloves: {}
  parts: {items: {table: items, item: name}, bill: {table: bom, product: parent, item: part}}
steps: {work: {}}
"""


def test_a_task_takes_an_amount_and_the_parts_of_a_product(form, open_text):
    open_text(MODEL)
    form.select("steps", "work")
    form.pick("gives", "gloves", "stock")
    form.type("gives", "2.5", "amount")
    form.pick("takes", "parts", "stock")
    form.pick("takes", "The parts of product", "which")
    assert form.get("gives") == {"gloves": "2.5"}
    assert form.get("takes") == {"parts": {"parts_of": "product"}}


def test_the_sketch_rises_by_a_lot_after_the_position_reaches_the_reorder_point():
    on_hand, position, point = sketch(20, 50, None, True, False).series
    assert (min(position.values), max(position.values), point.values[0]) == (20, 70, 20)
    assert on_hand.values[2] - on_hand.values[1] == 50
    assert on_hand.x[1] > position.x[1]


SHOP = """format: 1
attributes: {part: {options: [A, B]}}
places: {stores: {at: [0, 0]}}
tables:
  routing: {columns: [part], rows: [[A], [B]]}
  items: {columns: [Part No, On hand, Order qty], rows: [[B, 3, 20]]}
stocks: {shelf: {initial: 10}}
generators: {orders: {type: interarrival, every: 1, limit: 1, place: stores, to: next}}
steps: {next: {type: route, table: routing, by: part, each: work}, work: {duration: 1, to: next}}
"""


def test_kanban_for_a_table_of_items_is_completed_from_the_headings_and_the_route(form, open_text):
    open_text(SHOP)
    form.select("stocks", "shelf")
    form.click("reorder")
    form.pick("reorder.to", "next")
    assert "all take the route of 'A'" in form.problems("reorder.to")[0]
    form.click("items")
    form.pick("items.table", "items")
    assert form.session.document.tree["stocks"]["shelf"] == {
        "reorder": {"at": "5", "to": "next", "place": "stores", "item_attribute": "part"},
        "items": {
            "table": "items",
            "item": "Part No",
            "initial": "On hand",
            "quantity": "Order qty",
        },
    }
    assert form.problems() == []


def test_a_level_to_order_up_to_takes_the_place_of_the_quantity(form, open_text):
    open_text(SHOP)
    form.select("stocks", "shelf")
    form.click("reorder")
    form.type("reorder.up_to", "40")
    assert form.get("reorder") == {"at": "5", "lead_time": "1 h", "up_to": "40"}


def test_only_what_can_name_an_item_is_offered(form, open_text):
    open_text(MODEL.replace("attributes: {", "attributes: {weight: 0, bit: {options: [bolt]}, "))
    form.select("steps", "work")
    form.pick("takes", "parts", "stock")
    form.pick("takes", "Always bolt", "which")
    assert form.get("takes") == {"parts": {"item": '"bolt"'}}
    (which,) = form.controls("takes", QComboBox, "which")
    assert [which.itemText(row) for row in range(which.count())] == [
        "The item named by bit", "Always bolt", "The item named by what is typed…",
        "The parts of product", "The parts of what is typed…",
    ]  # fmt: skip


def test_numbers_and_a_policy_that_columns_give_are_shown_as_such(form, open_text):
    open_text("""format: 1
tables: {items: {columns: [name, Have, Min, Lot], rows: [[bolt, 9, 3, 20]]}}
stocks: {parts: {items: {table: items, item: name, initial: Have, at: Min, quantity: Lot}}}
""")
    form.select("stocks", "parts")
    assert form.field("initial").text() == "By item, from “Have”"
    assert form.field("reorder").isChecked()
    assert form.field("reorder.at").text() == "By item, from “Min”"
    form.type("reorder.cost", "5")
    assert form.get("reorder") == {"cost": "5"}
    form.click("reorder")
    assert not form.field("reorder").isChecked()
    items = {"table": "items", "item": "name", "initial": "Have"}
    assert form.session.document.tree["stocks"]["parts"] == {"items": items}


def test_the_sketch_is_next_to_the_numbers_that_it_follows(form, open_text):
    open_text(MODEL.replace("gloves: {}", "gloves: {reorder: {at: 20, quantity: 50}}"))
    form.select("stocks", "gloves")
    view = form.panel.findChild(PolicySketch).view
    rows = (form.field("reorder.up_to"), view, form.field("reorder.review"))
    tops = [each.mapTo(form.panel, each.rect().topLeft()).y() for each in rows]
    assert view.isVisible() and tops == sorted(tops)
