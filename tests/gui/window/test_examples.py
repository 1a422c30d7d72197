import re
from itertools import combinations

import pytest

import headrace
from headrace.diagram.drawing import Drawing
from headrace.model.document import read_document
from headrace_gui.window.start_page import example_files

each_example = pytest.mark.parametrize("path", example_files(), ids=lambda path: path.stem)


@each_example
def test_an_example_runs_without_a_warning_about_its_model(path):
    model = headrace.load(path)
    assert list(model.warnings) == []
    simulation = headrace.Simulation(model)
    while not simulation.finished and simulation.events < 20_000:
        simulation.advance(max_events=2000)
    assert simulation.results()["transactions.completed"].mean > 0


@each_example
def test_an_example_says_where_its_figures_are_from_and_is_tidily_drawn(path):
    tree = read_document(path).tree
    assert tree["name"]
    assert re.search("made.up|figures are from", tree["note"].lower())
    boxes = [shape.reach for shape in Drawing(tree).shapes.values() if not shape.is_frame]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_the_examples_use_all_six_generators():
    trees = [read_document(path).tree for path in example_files()]
    used = {each["type"] for tree in trees for each in tree["generators"].values()}
    assert used >= {
        "interarrival",
        "timetable",
        "completion",
        "demand",
        "event",
        "attribute_change",
    }
