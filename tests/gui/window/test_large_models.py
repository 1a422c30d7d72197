"""Finding one's way about a large model, and editing much of it at once."""

import gc
from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QPushButton, QTextEdit

from benchmarks.window import tangled_model
from headrace.diagram.drawing import Drawing
from headrace.diagram.geometry import Box
from headrace.diagram.shapes import KINDS
from headrace.editing.new_elements import add_copy, add_element
from headrace_gui.forms import PropertyPanel
from headrace_gui.forms.group import GroupHeading
from headrace_gui.tabs.canvas.names import Names
from headrace_gui.widgets.dropdown import Dropdown
from headrace_gui.widgets.searching import Choice, SearchList

MODEL = """
format: 1
run: {length: 1 h}
resources: {nurse: {count: 2}, bed: {count: 2}, chart: {count: 2}}
variables: {seen: 0}
generators: {g: {type: interarrival, every: 10 min, to: a}}
steps:
  a: {label: Admit, duration: 5 min, needs: {bed: 1, nurse: 1}, keep: bed, to: b}
  b: {label: Check bloods, duration: 8 min, needs: chart, keep: chart, cost: 2, to: c}
  c: {label: Review, duration: 5 min, release: [bed, chart], cost: 2, on_exit: seen += 1, to: d}
  d: {type: delay, duration: 1 min}
"""
A, B, C, D = (("steps", name) for name in "abcd")
ENTER, LEFT = Qt.Key.Key_Return, Qt.MouseButton.LeftButton


def type_into_popup(window, command, words):
    window.menus.actions[command].trigger()
    box = QApplication.activePopupWidget().focusWidget()
    QTest.keyClicks(box, words)
    QTest.keyClick(box, ENTER)


def pick(dropdown, words):
    texts = map(dropdown.itemText, range(dropdown.count()))
    dropdown.setCurrentIndex(next(at for at, text in enumerate(texts) if words in text))
    dropdown.activated.emit(dropdown.currentIndex())


def test_every_name_of_fifty_steps_is_shown_and_none_of_five_hundred_overlap(window):
    tree = tangled_model(50)
    for step in tree["steps"].values():
        step["label"] = "Anaesthetic review"
    window.session.document.replace(tree)
    view = window.workspace.diagram
    QApplication.processEvents()
    fitted = view.picture.names_at(view.zoom).placed
    assert {" ".join(fitted["steps", name].lines) for name in tree["steps"]} == {
        "Anaesthetic review"
    }
    for node, name in fitted.items():
        at = Box(*(side / view.zoom for side in name.box))
        others = (shape for shape in view.drawing.shapes.values() if shape.node != node)
        assert name.is_inside or not any(at.overlaps(shape.box) for shape in others)
    for placed in (fitted, Names(Drawing(tangled_model(500)), 0.1).placed):
        assert len(placed) > 30
        assert not any(a.box.overlaps(b.box) for a, b in combinations(placed.values(), 2))


def test_the_overview_comes_when_some_is_out_of_view_and_a_click_goes_there(window):
    window.session.document.replace(tangled_model(50))
    view = window.workspace.diagram
    assert not view.overview.isVisible()
    view.set_zoom(1)
    assert view.overview.isVisible()
    QTest.mouseClick(view.overview, LEFT, pos=QPoint(1, 1))
    assert view.visible_box().centre == pytest.approx(view.drawing.bounds[:2], abs=3)
    window.menus.actions["overview"].trigger()
    assert not view.overview.isVisible()


def test_the_selection_shows_its_bands_and_its_users(window, open_text):
    open_text(MODEL)
    view, selection = window.workspace.diagram, window.session.selection
    for selected, bands in ((B, {"chart"}), (("resources", "bed"), {"bed"}), (D, set())):
        selection.select(selected)
        assert view.picture.stressed == bands
    selection.select(("resources", "bed"))
    assert view.users == {A, C}


def test_the_outline_is_searched(window, open_text):
    open_text(MODEL)
    outline = window.workspace.outline
    window.menus.actions["search"].trigger()
    QTest.keyClicks(window.focusWidget(), "BLOOD ch")
    assert [node for node, item in outline.items.items() if not item.isHidden()] == [B]
    QTest.keyClick(outline.search, ENTER)
    assert window.session.selection.paths == [B]
    outline.search.clear()
    assert not any(item.isHidden() for item in outline.items.values())


def test_typing_a_whole_name_goes_there_and_not_to_a_longer_one(window, open_text):
    open_text("format: 1\nresources: {filler: {}}\nsteps: {fill: {needs: filler}}\n")
    type_into_popup(window, "go_to", "fill")
    assert window.session.selection.paths == [("steps", "fill")]


def test_typing_goes_to_an_element_a_field_a_command_or_a_use(window, open_text):
    open_text(MODEL)
    workspace, selection = window.workspace, window.session.selection
    type_into_popup(window, "go_to", "view results")
    assert workspace.current_tab == "results"
    type_into_popup(window, "go_to", "bloods duration")
    assert (workspace.current_tab, selection.paths) == ("diagram", [B])
    assert workspace.properties.field((*B, "duration")).isAncestorOf(window.focusWidget())
    type_into_popup(window, "go_to", "seen")
    assert selection.paths == [("variables", "seen")]
    type_into_popup(window, "uses", "")
    assert selection.paths == [C]


def test_several_steps_are_edited_in_one_undo_step(window, open_text):
    open_text(MODEL)
    document, panel = window.session.document, window.workspace.properties
    before = document.tree

    def held(key):
        return [document.tree["steps"][name].get(key) for name in "abcd"]

    window.session.selection.select(A, B, C)
    duration = panel.field((*A, "duration"))
    mixed = duration.parent().mixed
    assert mixed.placeholderText() == "Mixed: 2 different values"
    assert not duration.isVisible()
    pick(mixed, "8 min")
    assert held("duration") == ["8 min", "8 min", "8 min", "1 min"]
    assert duration.isVisible() and not mixed.isVisible()
    document.undo_stack.undo()
    assert document.tree is before

    pick(panel.field((*A, "cost")).parent().mixed, "A new value")
    QTest.keyClicks(panel.field((*A, "cost")).findChild(QTextEdit), "15")
    assert held("cost") == ["15", "15", "15", None]
    document.undo_stack.undo()
    assert document.tree is before

    box = panel.field((*A, "setup"))
    assert isinstance(box, QCheckBox)
    box.click()
    assert [each is not None for each in held("setup")] == [True, True, True, False]
    box.click()
    assert held("setup") == [None] * 4


def test_steps_of_two_types_share_only_some_fields(window, open_text):
    open_text(MODEL)
    panel = window.workspace.properties
    window.menus.actions["select_all"].trigger()
    with pytest.raises(KeyError):
        panel.field((*A, "needs"))
    pick(panel.several.findChild(Dropdown), "3 steps of type Task")
    assert panel.field((*A, "needs"))
    window.session.selection.select(B)
    assert panel.header.name.isVisible() and panel.header.name.text() == "Check bloods"


def test_a_duplicate_is_clear_of_its_original_and_in_view(window, open_text):
    open_text(MODEL)
    view = window.workspace.diagram
    view.commands.add_note()
    view.renamer.commit()
    view.commands.duplicate()
    assert not view.drawing.notes[0].box.overlaps(view.drawing.notes[1].box)
    view.pick(A, B)
    view.commands.group()
    view.set_zoom(2)
    for original in (view.selected_nodes[0], C):
        view.pick(original)
        view.commands.duplicate()
        copy = view.drawing.shapes[view.selected_nodes[0]].box
        assert not copy.overlaps(view.drawing.shapes[original].box)
        assert view.visible_box().overlaps(copy)


@pytest.mark.parametrize(
    ("section", "type_"), [(section, type_) for section in KINDS for type_ in KINDS[section]]
)
def test_two_of_any_type_have_a_form_that_changes_nothing_by_being_shown(
    qtbot, session, section, type_
):
    tree, first = add_element(session.document.tree, section, type_)
    tree, second = add_copy(tree, section, first)
    session.document.replace(tree)
    qtbot.addWidget(panel := PropertyPanel(session))
    session.selection.select((section, first), (section, second))
    for heading in panel.form.findChildren(GroupHeading):
        heading.setChecked(True)
    assert panel.form.paths == session.selection.paths
    assert session.document.tree is tree


def test_a_full_collection_passes_over_the_code_of_the_app(window):
    code = type(window.workspace)
    assert not any(each is code for each in gc.get_objects())


def test_several_work_centres_are_given_phases_and_a_dispatch_rule_together(window, open_text):
    open_text("""format: 1
attributes: {due: time() + 1 d}
generators: {g: {type: interarrival, every: 1, limit: 1, to: a}}
steps:
  a: {capacity: 1, phases: [{duration: 2}, {duration: 3}], to: b}
  b: {capacity: 1, duration: 9}
""")
    document, panel = window.session.document, window.workspace.properties
    window.session.selection.select(A, B)
    panel.field((*A, "phases")).click()
    row = panel.field((*A, "dispatch")).parent()
    pick(row.rule, "Earliest due date")
    assert document.tree["steps"]["b"] == {
        "capacity": "1", "phases": [{"duration": "2"}, {"duration": "3"}], "order": "due"
    }  # fmt: skip
    next(b for b in row.findChildren(QPushButton) if "scenario" in b.text()).click()
    assert {"steps.a.choose", "steps.b.choose"} <= document.tree["scenarios"][
        "critical_ratio"
    ].keys()


def test_elements_that_match_come_before_the_fields_of_the_best(qtbot):
    texts = ["Resource Filler", "Step Fill", "Step Fill › Duration"]
    qtbot.addWidget(finder := SearchList(Choice(text, text) for text in texts))
    finder.search.setText("fill")
    assert [finder.list.item(row).text() for row in range(3)] == [texts[1], texts[0], texts[2]]
