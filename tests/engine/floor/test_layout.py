"""Every model has a floor, whatever it leaves out or gets wrong."""

import math
from importlib.resources import files
from itertools import combinations
from xml.etree import ElementTree

import pytest

import headrace
from headrace import limits
from headrace.checks import find_problems
from headrace.diagram.geometry import Box
from headrace.editing.floor.changing import steadied, with_points
from headrace.editing.floor.things import things_on
from headrace.floor import floor_of, laid_out
from headrace.floor.shapes import Line, Text, shapes_of
from headrace.floor.svg import shape_svg
from headrace.model.document import Document, parse_document
from headrace.model.edits import as_text, set_value
from tests.properties.random_models import random_model

WARD = """
format: 1
run: {length: 60}
variables: {beds: 5}
attributes: {kind: {options: [well, ill]}}
resources: {nurse: {count: 2}, bed: {count: beds}}
generators: {door: {type: interarrival, every: 5, to: admit}}
steps:
  admit: {duration: 2, needs: {nurse: 1, bed: 1}, keep: [bed], to: stay}
  stay: {type: delay, duration: 9, to: home}
  home: {type: end}
"""


def floor_from(text):
    document = parse_document(text)
    return floor_of(document.tree, headrace.checks.check(document))


def floor_svg(floor):
    parts = (shape_svg(shape, floor.pictures) for shape in shapes_of(floor))
    return f"<svg>{''.join(parts)}</svg>"


def example(name):
    return headrace.load(files("headrace_resources") / "examples" / f"{name}.yaml")


def furniture(floor):
    """The boxes of all seats, areas and stores."""
    boxes = [store.box for store in floor.stores.values()]
    for own in floor.written.steps.values():
        boxes += [Box.through(*area) for area in (own.waiting, own.working) if area]
    for name, seating in floor.resources.items():
        seats = seating.seats[: floor.survey.crews[name].count]
        boxes += [Box.at(seat, (seating.size, seating.size)) for seat in seats]
    return boxes


def overlapping(boxes):
    return [(a, b) for a, b in combinations(boxes, 2) if a.grown(-0.01).overlaps(b)]


@pytest.mark.parametrize("seed", range(24))
def test_a_random_model_has_room_for_everything(seed):
    tree = as_text(random_model(seed))
    floor = floor_of(tree)
    assert (floor.steps.keys(), floor.generators.keys()) == (
        tree["steps"].keys(),
        tree["generators"].keys(),
    )
    rooms = [Box.through(*room.corners) for room in floor.written.rooms]
    assert not overlapping(rooms)
    assert not overlapping(furniture(floor))
    assert all(any(room.encloses(box) for room in rooms) for box in furniture(floor))
    assert all(floor.bounds.encloses(room) for room in rooms)
    assert laid_out(floor.tree) is floor.tree


def test_each_unit_has_a_seat_even_if_a_variable_counts_them():
    floor = floor_from(WARD)
    assert [len(each.seats) for each in floor.resources.values()] == [2, 5]
    assert [(each.icon, each.walks) for each in floor.resources.values()] == [
        ("account-heart", True),
        ("bed", False),
    ]
    assert "stay" not in floor.written.steps  # patients stay in their beds


def test_members_are_named_under_their_first_seats():
    wards = WARD.replace("{count: beds}", "{members: {East: {count: 3}, West: {count: 2}}}")
    floor = floor_from(wards)
    across = {each.text: each.at[0] for each in shapes_of(floor) if isinstance(each, Text)}
    assert [across["East"], across["West"]] == [floor.resources["bed"].seat(n)[0] for n in (1, 4)]


def test_further_units_are_seated_in_the_room_of_the_others():
    drawn = "floor: {rooms: [{corners: [[0, 0], [9, 9]]}], resources: {bed: {seats: [[1, 1]]}}}"
    floor = floor_from(WARD + drawn)
    seats = floor.resources["bed"].seats
    assert seats[0] == (1, 1)
    assert len(seats) == 5
    assert all(map(Box(0, 0, 9, 9).holds, seats))
    assert not overlapping(furniture(floor))


def test_places_without_positions_are_as_far_apart_as_their_paths_say():
    paths = """
- {between: [a, b], length: 30}
- {between: [b, c], length: 40}
- {between: [c, a], length: 50}
"""
    at = floor_from(f"{WARD}places: {{a: {{at: [7, 7]}}, b: {{}}, c: {{}}}}\npaths: {paths}").places
    assert at["a"] == (7, 7)
    sides = [math.dist(at[one], at[other]) for one, other in ("ab", "bc", "ca")]
    assert sides == pytest.approx([30, 40, 50], abs=1)


def test_work_and_members_are_beside_the_places_that_they_belong_to():
    floor = floor_from("""
format: 1
run: {length: 60}
attributes: {centre: {options: [saw, lathe]}}
places: {saw: {at: [0, 0]}, lathe: {at: [90, 0]}}
resources:
  truck: {pace: 1, members: {a: {home: lathe}, b: {home: saw, count: 2}, c: {home: lathe}}}
  turner: {}
generators: {jobs: {type: interarrival, every: 5, place: saw, to: carry}}
steps:
  carry: {type: move, place: centre, needs: truck, to: which}
  which: {type: decision, branches: [{to: turn, when: centre == lathe}, {}]}
  turn: {label: Lathe, duration: 1, needs: turner}
""")
    assert [x > 45 for x, _ in floor.resources["truck"].seats] == [True, False, False, True]
    assert floor.steps["turn"].at == (90, 0)
    assert floor.resources["turner"].seats[0][0] > 45


def test_a_walk_keeps_to_doors_and_corridors():
    floor = floor_from(
        WARD
        + """
floor:
  rooms: [{corners: [[0, 0], [8, 8]]}, {corners: [[22, 20], [30, 28]]}]
  corridors: [[[0, 9], [40, 9]], [[21, 9], [21, 40]]]
  doors: [[4, 8], [22, 24]]
"""
    )
    way = ((1, 1), (4, 8), (4, 9), (21, 9), (21, 24), (22, 24), (29, 27))
    assert floor.walk((1, 1), (29, 27)) == way
    assert floor.walk((29, 27), (1, 1)) == way[::-1]
    assert floor.walk((1, 1), (7, 7)) == ((1, 1), (7, 7))


def test_icon_and_colour_follow_an_attribute():
    drawn = "floor: {transactions: {icon_by: kind, icons: {ill: bed}, colours: {Ill: red}}}"
    looks = floor_from(WARD + drawn).transactions
    assert [looks.icon_for(each) for each in ("well", "ill")] == ["human-male", "bed"]
    assert [looks.colour_for(each) for each in ("well", "ill")] == ["blue", "red"]


@pytest.mark.parametrize(
    "wrong",
    [
        "floor: nothing",
        "floor: {rooms: 3, steps: [1], size: -1, plan: {picture: x}, walls: [[], [[0, 0]]]}",
        "floor: {rooms: [{corners: [[0, 0], [1e99, x]]}]}",
        "floor: {resources: {bed: {seats: [[1]], icon: '?'}}}",
        "floor: {corridors: [[], [[0, 0], [0, 0]]]}",
        "floor: {stocks: {gone: {}}, steps: {gone: {at: [1, 1]}}}",
        "floor: {size: 0.01, rooms: [{corners: [[0, 0], [9e6, 9e6]]}]}",
        "places: {a: {at: here}, b: 3}\npaths: [{between: [a, gone]}, 4, {between: [a, a]}]",
        "places: {a: {}}\nstocks: {s: 1}",
    ],
)
def test_a_model_with_mistakes_still_has_a_floor(wrong):
    floor = floor_of(parse_document(WARD + wrong).tree)
    assert len(floor.resources["nurse"].seats) == 2
    assert floor.walk((0, 0), (30, 30))[-1] == (30, 30)
    assert ElementTree.fromstring(floor_svg(floor)).findall("{*}path")


def test_a_faulty_icon_colour_or_picture_is_named_but_stops_no_run():
    drawn = "floor: {resources: {bed: {icon: cot2, colour: beige}}, pictures: {p: 'file:///p.png'}}"
    problems = find_problems(parse_document(WARD + drawn))
    assert {(each.severity, each.path[1:]) for each in problems if each.path[0] == "floor"} == {
        ("warning", ("resources", "bed", "icon")),
        ("warning", ("resources", "bed", "colour")),
        ("warning", ("pictures", "p")),
    }


def test_the_svg_holds_users_text_only_as_text():
    tree = parse_document(WARD).tree
    hostile = '"><script>alert(1)</script>'
    drawn = {
        "labels": [{"text": hostile, "at": [0, 0]}],
        "rooms": [{"corners": [[0, 0], [5, 5]], "colour": hostile}],
        "plan": {"picture": "p", "corners": [[0, 0], [9, 9]]},
        "pictures": {"p": f"data:image/png;base64,{hostile}"},
    }
    svg = ElementTree.fromstring(floor_svg(floor_of(set_value(tree, ("floor",), drawn))))
    assert hostile in [each.text for each in svg]
    assert not svg.findall(".//{*}script")
    assert "script" not in svg.find("{*}image").get("href")


@pytest.mark.parametrize("name", ["clinic", "emergency_department", "factory_cell"])
def test_an_examples_floor_is_whole_and_changes_no_result(name):
    model = example(name).with_values({"run.length": "2 d", "run.warmup": "0"})
    tree = model.document.tree
    assert laid_out(tree, model) is tree
    assert not overlapping(furniture(floor_of(tree, model)))
    bare = headrace.checks.check(Document(set_value(tree, ("floor",), None)))
    with_floor, without = (headrace.Simulation(each) for each in (model, bare))
    for simulation in (with_floor, without):
        simulation.run()
    assert repr(with_floor.measures()) == repr(without.measures())
    assert {pin.show for pin in model.spec.floor.pins} <= {*without.gauges, *without.measures()}


def test_another_unit_of_one_member_takes_no_other_members_seat():
    shop = """
places: {saw: {at: [0, 0]}, lathe: {at: [40, 0]}}
floor: {size: 1, resources: {bed: {seats: [[0, 3], [40, 3]]}}}
"""
    members = "{members: {saw: {count: 2}, lathe: {}}}"
    seats = floor_from(WARD.replace("{count: beds}", members) + shop).resources["bed"].seats
    assert (seats[0], seats[2]) == ((0, 3), (40, 3))
    assert 1 < math.dist(*seats[:2]) < 3


def test_a_store_whose_entry_is_faulty_is_laid_out_afresh():
    tree = parse_document(WARD + "stocks: {pills: {}}\nfloor: {stocks: {pills: {a: 1}}}").tree
    assert min(floor_of(tree).stores["pills"].box.size) > 1


def test_members_keep_their_seats_in_a_scenario():
    text = (
        WARD.replace("{count: beds}", "{members: {low: {count: 2}, high: {}}}")
        + """
floor: {size: 1, resources: {bed: {seats: [[0, 0], [9, 0], [40, 0]]}}}
scenarios: {swap: {resources.bed.members.low.count: 1, resources.bed.members.high.count: 2}}
"""
    )
    model = floor_from(text).survey.model.scenario("swap")
    seats = floor_of(model.document.tree, model).resources["bed"].seats
    assert seats[:2] == ((0, 0), (40, 0))
    assert math.dist(seats[2], (40, 0)) == pytest.approx(1.6)


def test_a_bed_that_a_move_needs_stays_put_and_the_porter_walks():
    floor = floor_from("""
format: 1
places: {hall: {at: [0, 0]}, ward: {at: [20, 0]}}
resources: {porter: {}, bed: {}}
generators: {g: {type: interarrival, every: 1, limit: 1, place: hall, to: go}}
steps: {go: {type: move, place: ward, pace: 1, needs: {bed: 1, porter: 1}}}
""")
    assert [floor.resources[name].walks for name in ("porter", "bed")] == [True, False]


SHOP = """
format: 1
run: {length: 60}
places: {saw: {at: [0, 0]}, lathe: {at: [10, 60]}}
resources: {machines: {members: {saw: {}, lathe: {}}}, packer: {}}
generators: {jobs: {type: interarrival, every: 5, to: pack}}
steps: {pack: {duration: 1, needs: packer}}
"""


def test_machines_look_like_their_names_and_the_building_is_beside_a_deep_site():
    floor = floor_from(SHOP)
    assert floor.resources["machines"].style("saw").icon == "saw-blade"
    x, y = floor.resources["packer"].seats[0]
    assert x > 10 and y < 60


def test_no_machine_is_put_in_a_corridor():
    floor = floor_from(SHOP + "floor: {size: 1, corridors: [[[0, -20], [0, 20]]]}")
    assert abs(floor.resources["machines"].seats[0][0]) > 1


def test_on_a_plan_moving_one_seat_leaves_the_rest_automatic():
    floor = floor_from(SHOP + "floor: {plan: {picture: none, corners: [[-9, -9], [70, 70]]}}")
    seat = next(each for each in things_on(floor) if each.path[2:] == ("machines", "seats", 0))
    moved = steadied(floor, floor.survey.tree, lambda t: with_points(t, [seat.moved(3, 0)]), [seat])
    assert (set(moved["floor"]), set(moved["floor"]["resources"])) == (
        {"plan", "resources"},
        {"machines"},
    )


def walls_of(**written):
    shapes = shapes_of(floor_of({"floor": as_text({"size": 1, **written})}))
    lines = (each for each in shapes if isinstance(each, Line) and each.opacity == 1)
    return [[round(number, 9) for point in each.points for number in point] for each in lines]


def test_a_door_opens_only_the_walls_that_it_touches_at_any_angle():
    """A door is 1.5 wide, and these are 5, 6 and 10 along a wall of 10."""
    doors = [[3, 4], [3.6 + 0.32, 4.8 - 0.24], [6, 8], [1, 4], [-0.3, -0.41]]
    assert walls_of(walls=[[[0, 0], [6, 8]], [[9, 0], [9, 8]]], doors=doors) == [
        [0, 0, 2.55, 3.4],
        [4.05, 5.4, 5.55, 7.4],
        [9, 0, 9, 8],
    ]


def test_a_list_beyond_its_limit_is_not_drawn_and_the_rest_is(monkeypatch):
    monkeypatch.setattr(limits, "FLOOR_ENTRIES", 1)
    written = {"walls": [[[0, 0], [9, 0]]], "doors": [[2, 0], [5, 0]]}
    assert walls_of(**written) == [[0, 0, 9, 0]]
    assert [each.kind for each in things_on(floor_of({"floor": as_text(written)}))] == ["wall"]


def test_a_resource_stands_where_it_works_and_not_where_it_is_booked():
    booked = WARD.replace("to: admit}", "to: list}")
    booked += "  list: {type: book, needs: bed, slot: 5, to: admit}\n"
    assert floor_from(booked).survey.crews["bed"].host == "admit"


FOUNDRY = """
format: 1
run: {length: 60}
places: {gate: {at: [0, 0]}, hall: {at: [40, 0]}, yard: {at: [40, 30]}}
resources: {dock: {}, checker: {}, forklift: {pace: 2}}
stocks: {sand: {initial: 5}}
generators: {trucks: {type: interarrival, every: 5, place: gate, to: park}}
steps:
  park: {duration: 1, needs: [dock, checker], keep: dock, to: unload}
  unload: {type: move, place: hall, needs: forklift, to: weigh}
  weigh: {duration: 1, needs: checker, to: fill}
  fill: {duration: 1, needs: checker, takes: {sand: 1}, to: trim}
  trim: {duration: 1, needs: checker, to: stamp}
  stamp: {duration: 1, needs: checker, to: cool}
  cool: {type: conveyor, length: 50, pace: 1, pitch: 1, place: yard}
"""


def test_rooms_and_stores_are_nearer_to_their_own_place_than_to_any_other():
    """The dock is kept throughout, but work that is done elsewhere still needs a room."""
    floor = floor_from(FOUNDRY)
    nearest = {
        room.label: min(
            floor.places,
            key=lambda name: math.dist(floor.places[name], Box.through(*room.corners).centre),
        )
        for room in floor.written.rooms
    }
    at_hall = dict.fromkeys(("weigh", "fill", "trim", "stamp", "cool", "sand"), "hall")
    assert nearest == {"park": "gate", "forklift": "gate"} | at_hall


def test_a_belt_runs_from_one_place_to_the_other():
    floor = floor_from(FOUNDRY)
    assert floor.steps["cool"].line == ((40, 0), (40, 30))
    belt = Box(39.5, 0, 40.5, 30)
    assert not any(Box.through(*room.corners).overlaps(belt) for room in floor.written.rooms)


def test_a_kanbans_steps_stand_by_the_store_that_they_fill():
    kanban = "sand: {initial: 5, reorder: {at: 2, quantity: 3, to: dig}}"
    model = FOUNDRY.replace("sand: {initial: 5}", kanban)
    floor = floor_from(model + "  dig: {duration: 1, to: sift}\n  sift: {duration: 1}\n")
    assert not floor.written.corridors  # which an annex would have
    for step in ("dig", "sift"):
        centre = floor.steps[step].working.centre
        assert min(floor.places, key=lambda name: math.dist(floor.places[name], centre)) == "hall"


def test_the_search_for_room_among_crowded_places_grows_in_proportion(monkeypatch):
    compared, overlaps = [], Box.overlaps
    monkeypatch.setattr(Box, "overlaps", lambda *boxes: compared.append(1) or overlaps(*boxes))

    def for_each_place(side):
        grid = [divmod(number, side) for number in range(side**2)]
        places = {f"p{x}_{y}": {"at": [str(20 * x), str(20 * y)]} for x, y in grid}
        steps = {place + n: {"place": place, "needs": "r"} for place in places for n in "ab"}
        compared.clear()
        floor_of({"format": "1", "places": places, "resources": {"r": {}}, "steps": steps})
        return len(compared) / len(places)

    assert for_each_place(20) < 1.5 * for_each_place(10)
