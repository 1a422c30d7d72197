"""Where figures are on the floor, worked out by hand."""

import math

import numpy as np
import pytest

from headrace.checks import check
from headrace.floor import floor_of
from headrace.model.document import parse_document
from headrace.observation.floor.finding import figure_at, points_of, unit_text
from headrace.observation.floor.looks import TRANSACTION
from headrace.observation.floor.recording import record
from headrace.observation.floor.traffic import distances_of, traffic_of
from headrace.observation.floor.watch import FloorWatch
from headrace.observation.pace import pace_of
from headrace.observation.playback import Playback
from headrace.observation.stretch import Stretch

SECONDS = "format: 1\nclock: {unit: second}\n"
PORTER = """
places: {ward: {at: [0, 0]}, hall: {at: [30, 0]}, xray: {at: [30, 40]}}
paths: [{between: [ward, hall]}, {between: [hall, xray]}]
resources: {porter: {home: xray, pace: 1}}
generators: {g: {type: interarrival, every: 1, count: 2, limit: 2, to: go, place: ward}}
steps: {go: {type: move, place: xray, needs: porter}}
"""
BELT = """
resources: {m: {}}
generators: {g: {type: interarrival, every: 4, first_count: 1, limit: 4, to: belt}}
steps:
  belt: {type: conveyor, length: 10, pace: 1, pitch: 2, accumulates: %s, to: test}
  test: {duration: 20, needs: m, queue_limit: 0, when_full: block}
floor: {steps: {belt: {line: [[0, 0], [20, 0]]}}}
"""
WARD = """
attributes: {kind: {options: [mild, grave]}}
resources: {bed: {count: 2}, nurse: {count: 1}}
stocks: {gauze: {initial: 6, capacity: 10}}
generators:
  g: {type: interarrival, every: 1, count: 9, limit: 9, to: admit, on_create: 'kind = id() == 2 ? grave : mild'}
steps:
  admit: {duration: 10, needs: {bed: 1, nurse: 1}, keep: [bed], takes: {gauze: 1}, to: rest}
  rest: {type: delay, duration: 100, release: [bed], to: out}
  out: {type: end}
floor:
  transactions: {colour_by: kind, colours: {mild: green, grave: red}}
  generators: {g: [-10, 0]}
  steps: {admit: {waiting: [[0, 0], [4.5, 1.2]]}, out: {at: [50, 0]}}
  resources: {bed: {seats: [[20, 0], [30, 0]]}, nurse: {seats: [[20, 20]]}}
  pins:
    - {show: steps.admit.queue, at: [0, 30], chart: true}
    - {show: steps.admit.wait.max, at: [10, 30], label: Longest}
"""  # noqa: E501


class Viewer:
    """Looks at a run as the app does. Glides are over by the time it looks."""

    def __init__(self, text, follows_events=True):
        self.model = check(parse_document(SECONDS + text))
        self.floor = floor_of(self.model.document.tree, self.model)
        self.playback, self.show = Playback(self.model), 0
        self.watch = FloorWatch(self.playback, self.floor)
        self.watch.follow_events(follows_events)

    def at(self, time):
        """By way of every half second."""
        for moment in [*np.arange(self.playback.time, time, 0.5), time]:
            self.playback.advance(moment)
            self.show += 10
            self.watch.update(self.show)
        self.frame = self.watch.frame(self.show + 5)
        return self

    def point(self, who):
        (point,) = points_of(self.frame, who)
        return pytest.approx(point, abs=1e-4)

    def look(self, who):
        return self.frame.looks[self.frame.figures.look[self.frame.figures.who == who][0]]

    def unit(self, resource, index=0):
        units = {who: self.watch.unit_of(who) for who in self.frame.figures.who if who < 0}
        return next(w for w, u in units.items() if (u.resource.name, u.index) == (resource, index))

    def distance(self, one, other):
        return math.dist(points_of(self.frame, one)[0], points_of(self.frame, other)[0])

    def readings(self, kind):
        return {dial.title: each for dial, each in self.frame.readings.items() if dial.kind == kind}


@pytest.fixture(params=[True, False], ids=["by events", "afresh"])
def viewer(request):
    return lambda text: Viewer(text, request.param)


def test_a_porter_comes_empty_by_the_paths_and_pushes_the_patient_back(viewer):
    view = viewer(PORTER)
    assert view.at(25).point(view.unit("porter")) == (30, 15)
    assert view.at(50).point(view.unit("porter")) == (20, 0)
    assert view.point(1) == (0, 0)  # ready to be picked up
    assert view.at(90).point(1) == (20, 0)
    assert view.point(view.unit("porter")) == (20 - 0.85 * view.floor.size, 0)
    assert view.at(120).point(1) == (30, 20)
    assert view.at(160).point(view.unit("porter")) == (30, 20)
    assert not points_of(view.frame, 1)
    said = unit_text(view.playback.simulation, view.floor, view.watch.unit_of(view.unit("porter")))
    assert said == "porter: travel\nFor #2, at go\nHas travelled 160 m"


def test_a_typed_length_sets_the_time_and_the_drawing_the_way(viewer):
    view = viewer(PORTER.replace("[hall, xray]}", "[hall, xray], length: 80}"))
    assert view.at(40).point(view.unit("porter")) == (30, 20)
    assert view.at(95).point(view.unit("porter")) == (15, 0)


def test_a_tables_path_follows_the_corridors_to_a_places_waiting_area(viewer):
    view = viewer("""
attributes: {centre: {options: [saw]}}
tables: {far: {columns: [From, stores, saw], rows: [[stores, 0, 70], [saw, 70, 0]]}}
places: {stores: {at: [0, 0]}, saw: {at: [30, 40]}}
paths_from: {table: far}
resources: {machine: {}}
generators: {g: {type: interarrival, every: 1, count: 2, limit: 2, to: go, place: stores}}
steps:
  go: {type: move, place: centre, pace: 1, to: cut}
  cut: {duration: 50, needs: machine, place: centre}
floor: {size: 1, corridors: [[[0, 0], [30, 0], [30, 40]]], buffers: {saw: [[34, 40], [35, 41]]}}
""")
    assert view.at(50).point(2) == (30, 20)
    assert view.at(80).point(2) == (34.5, 40.5)


def test_traffic_counts_each_path_both_ways_and_each_units_metres():
    view = Viewer(PORTER + "  # two trips there and two back\n").at(280)
    simulation = view.playback.simulation
    trips = {path.between: path.trips for path in traffic_of(simulation, view.floor)}
    assert trips == {("hall", "ward"): 4, ("hall", "xray"): 4}
    assert distances_of(simulation) == [("porter", pytest.approx(280))]


def test_the_floor_is_played_slowly_enough_to_see_a_journey():
    pace = pace_of(Viewer(PORTER).model)
    assert 70 / pace.floor_speed >= 1.5 and pace.floor_speed < pace.speed


def test_items_close_up_behind_a_stopped_one_and_move_on_together(viewer):
    """The belt is drawn twice its length. The second item stops at the end at 14 s, until 30 s."""
    view = viewer(BELT % "true")
    assert [view.at(15).point(who) for who in (2, 3, 4)] == [(20, 0), (14, 0), (6, 0)]
    assert [view.at(25).point(who) for who in (2, 3, 4)] == [(20, 0), (16, 0), (12, 0)]
    assert view.look(2).state == "blocked"
    assert [view.at(31).point(who) for who in (3, 4)] == [(18, 0), (14, 0)]


def test_a_fixed_belt_stops_as_a_whole(viewer):
    view = viewer(BELT % "false")
    assert [view.at(25).point(who) for who in (2, 3, 4)] == [(20, 0), (12, 0), (4, 0)]
    assert [view.at(31).point(who) for who in (3, 4)] == [(14, 0), (6, 0)]


def test_a_stop_of_the_belt_between_two_frames_is_not_missed():
    view = Viewer(BELT % "false").at(13.5)
    view.playback.advance(31)
    assert [view.at(31).point(who) for who in (3, 4)] == [(14, 0), (6, 0)]


def test_a_patient_is_at_the_bed_that_they_keep_and_the_nurse_comes_to_it(viewer):
    view = viewer(WARD).at(15)
    first, second, nurse = view.unit("bed", 0), view.unit("bed", 1), view.unit("nurse")
    assert (view.point(first), view.point(second)) == ((20, 0), (30, 0))
    assert max(view.distance(1, first), view.distance(2, second), view.distance(nurse, second)) < 2
    assert (view.look(first).state, view.look(second).state) == ("held", "working")
    assert (view.look(1).colour, view.look(2).colour) == ("green", "red")
    assert figure_at(view.frame, (30.1, 0), 0) == second
    assert figure_at(view.frame, (25, 9), 0.1) is None
    assert view.at(25).point(view.unit("nurse")) == (20, 20)


def test_riders_turn_a_belts_corner_after_it_has_stopped(viewer):
    """The line turns at 6 m of the belt's 10. Three items stand from 14 s until 30 s."""
    bent = BELT.replace("[20, 0]]", "[12, 0], [12, 8]]").replace("limit: 4", "limit: 5")
    view = viewer(bent.replace("every: 4", "every: 2") % "false")
    assert [view.at(25).point(who) for who in (3, 4, 5)] == [(12, 4), (12, 0), (8, 0)]
    assert [view.at(31).point(who) for who in (3, 4, 5)] == [(12, 6), (12, 2), (10, 0)]


def test_a_queue_stands_in_order_of_service(viewer):
    """The fifth comes last, is served next, and pushes the fourth out of an area for three."""
    view = viewer("""
generators: {g: {type: interarrival, every: 1, limit: 5, to: see, on_create: 'priority = id() == 5 ? 1 : 0'}}
steps: {see: {duration: 99, capacity: 1}}
floor: {steps: {see: {waiting: [[0, 0], [3.4, 1.2]], working: [[-9, 0], [-5, 2]]}}}
""").at(9)  # fmt: skip # noqa: E501
    places = [points_of(view.frame, who)[0][0] for who in (5, 2, 3)]
    assert places == pytest.approx([1.7 - 1.12, 1.7, 1.7 + 1.12])
    assert not points_of(view.frame, 4)


def test_a_journey_is_joined_by_the_door_of_the_room():
    """The seat is 3 m from the door, and that 5 m from where the path is joined at 10.5 s."""
    room = "rooms: [{corners: [[35, 25], [45, 40]]}], doors: [[35, 29.5]], size: 1"
    view = Viewer(PORTER + f"floor: {{{room}, resources: {{porter: {{seats: [[35, 32.5]]}}}}}}")
    view.watch.update(0)
    assert view.at(10.5 * 3 / 8).point(view.unit("porter")) == (35, 29.5)


def test_members_of_a_resource_can_look_different(viewer):
    members = "bed: {members: {fixed: {}, trolley: {}}}"
    text = WARD.replace("bed: {count: 2}", members)
    view = viewer(text.replace("bed: {seats", "bed: {members: {trolley: {icon: cart}}, seats")).at(
        1
    )
    assert [view.look(view.unit("bed", index)).icon for index in (0, 1)] == ["bed", "cart"]
    legend = {title: look.icon for look, title in view.watch.looks.legend()}
    assert (legend["bed"], legend["bed: trolley"]) == ("bed", "cart")


def test_the_legend_lists_colours_and_icons_apart():
    looks = "icon_by: age, icons: {young: human-child, old: human-cane}, colour_by"
    text = WARD.replace("attributes: {", "attributes: {age: {options: [young, old]}, ")
    legend = Viewer(text.replace("colour_by", looks)).at(5).watch.looks.legend()
    assert [(title, look.colour) for look, title in legend[:2]] == [
        ("mild", "green"),
        ("grave", "red"),
    ]
    assert [(title, look.icon) for look, title in legend[2:4]] == [
        ("young", "human-child"),
        ("old", "human-cane"),
    ]


def test_a_bed_that_is_being_cleaned_is_told_from_one_in_use(viewer):
    view = viewer(WARD.replace("type: delay, duration: 100,", "duration: 100, after: 30,")).at(115)
    assert [view.look(view.unit("bed", index)).state for index in (0, 1)] == ["wrap-up", "held"]


def test_a_queue_fills_its_area_from_the_end_nearest_the_work_and_counts_the_rest(viewer):
    view = viewer(WARD).at(15)
    assert [view.point(who) for who in (3, 4, 5, 6)] == [
        (2.25 + 1.12 * place, 0.6) for place in (1.5, 0.5, -0.5, -1.5)
    ]
    assert not points_of(view.frame, 7)
    assert view.readings("crowd")[""].text == "7 waiting"
    assert view.at(115).point(4) == (2.25 + 1.12 * 1.5, 0.6)
    assert view.point(7) == (2.25 - 1.12 * 1.5, 0.6)


def test_stores_and_pins_read_the_run(viewer):
    view = viewer(WARD).at(15)
    assert view.readings("store")[""][:2] == ("4", 0.4)
    assert view.readings("chart")["admit: Queue"].text == "7"
    assert view.readings("chart")["admit: Queue"].top == "8"
    assert view.readings("counter")["Longest"].text == "10 s"


def test_a_change_of_spot_glides_by_the_viewers_clock_and_takes_no_model_time():
    view = Viewer(WARD)
    view.watch.update(0)
    view.playback.advance(0)
    view.watch.update(100)
    xs = [points_of(view.watch.frame(show), 1)[0][0] for show in (100, 100.4, 102)]
    assert xs[0] == -10 < xs[1] < xs[2] == pytest.approx(21.2)
    assert view.watch.strokes.is_gliding(100.4) and not view.watch.strokes.is_gliding(102)
    view.at(109.5).playback.advance(110)
    view.watch.update(view.show)
    assert 21.2 < points_of(view.watch.frame(view.show + 0.5), 1)[0][0] < 50
    assert not points_of(view.watch.frame(view.show + 2), 1)


def test_a_fitter_goes_to_the_machine_that_is_down_and_staff_go_home(viewer):
    view = viewer("""
run: {length: 1 h}
resources:
  fitter: {}
  lathe: {failures: {between: 10, repair: 10, needs: fitter}}
  clerk: {count: 0}
generators: {g: {type: interarrival, every: 1000, to: turn}}
steps: {turn: {duration: 1, needs: lathe}}
floor: {resources: {lathe: {seats: [[0, 0]]}, fitter: {seats: [[40, 0]]}}}
""").at(15)
    assert view.look(view.unit("lathe")).state == "down"
    assert view.distance(view.unit("lathe"), view.unit("fitter")) < 2
    assert view.at(25).point(view.unit("fitter")) == (40, 0)
    assert len(view.frame.figures.who) == 2


def test_a_recording_has_any_moment_in_any_order():
    view = Viewer(PORTER)
    recording = record(view.model, view.floor, Stretch(10, 200, 4))
    assert (recording.start, recording.end, recording.is_cut_short) == (10e6, 200e6, False)
    for time, point in ((120.25, (30, 20.25)), (90.5, (20.5, 0))):
        assert points_of(recording.frame(time * 1e6), 1) == [pytest.approx(point)]
    assert not points_of(recording.frame(190e6), 1)


def test_a_recording_keeps_readings_as_steps_and_ends_when_it_is_full():
    view = Viewer(WARD)
    recording = record(view.model, view.floor, Stretch(0, 300, 10))
    (store,) = (steps for dial, steps in recording.readings.items() if dial.kind == "store")
    assert [reading.text for _, reading in store] == ["5", "4", "3", "2", "1", "0"]
    short = record(view.model, view.floor, Stretch(0, 300, 10), most_strokes=5)
    assert short.is_cut_short and short.end < 300e6 and len(short.strokes) < len(recording.strokes)


def test_one_who_is_booked_again_is_drawn_on_the_list_and_colours_follow_a_table():
    viewer = Viewer("""
run: {length: 30}
tables: {kinds: {columns: [kind], rows: [[hip], [knee]]}}
attributes: {kind: {options: {table: kinds, column: kind}}}
places: {door: {at: [0, 0]}, room: {at: [50, 0]}}
resources: {doctor: {}}
generators: {g: {type: interarrival, every: 1, limit: 1, place: door, to: list}}
steps:
  list: {type: book, needs: doctor, slot: 1, notice: 10, to: missed}
  missed: {type: delay, place: room, duration: 1, to: list}
floor: {steps: {list: {waiting: [[0, 20], [4, 24]]}}}
""").at(15)
    ((across, down),) = points_of(viewer.frame, 1)
    assert 0 <= across <= 4 and 20 <= down <= 24
    assert viewer.floor.transactions.colours == {"hip": "blue", "knee": "orange"}


def test_a_store_is_full_at_what_it_is_ordered_up_to(viewer):
    policy = "reorder: {at: 1, up_to: 40, lead_time: 99}"
    view = viewer(WARD.replace("capacity: 10", policy)).at(15)
    assert view.readings("store")[""].share == 4 / 40


def test_a_flow_that_never_sets_an_attribute_is_not_coloured_as_its_first_option(viewer):
    other = "  visitors: {type: interarrival, every: 1, limit: 1, to: visit}\nsteps:\n"
    view = viewer(WARD.replace("\nsteps:\n", f"\n{other}  visit: {{duration: 99}}\n")).at(5)
    colours = {look.colour for look in view.watch.looks.all if look.form == TRANSACTION}
    assert colours == {"green", "red", "grey"}


def test_one_who_waits_for_a_load_to_fill_is_not_marked_as_blocked(viewer):
    view = viewer("""
resources: {oven: {}}
generators: {g: {type: interarrival, every: 1, limit: 2, to: heat}}
steps: {heat: {duration: 9, needs: oven, batch: {min: 4, max: 4}}}
""")
    assert view.at(5).look(1).badge is None


def test_a_visit_is_drawn_at_its_place_even_if_the_visitor_has_no_pace(viewer):
    view = viewer("""
attributes: {village: {options: [far]}}
places: {base: {at: [0, 0]}, far: {at: [900, 0]}}
resources: {nurse: {}}
generators: {g: {type: interarrival, every: 1, limit: 1, place: base, to: visit}}
steps: {visit: {duration: 9, needs: nurse, place: village}}
""")
    assert view.at(5).point(1) == (900, 0)


PARTED = """
resources: {%(kept)s: {}, bay: {}, washer: {}}
generators: {patients: {type: interarrival, every: 1, limit: 1, to: look}}
steps:
  look: {duration: 2, needs: %(kept)s, keep: %(kept)s, to: part}
  part: {type: split, to: [%(branches)s]}
  recover: {duration: 50, needs: bay}
  drain: {type: delay, duration: 5, to: wash}
  wash: {duration: 20, needs: washer, release: %(kept)s}
"""


def transactions_in(view):
    """By icon."""
    figures = zip(*view.frame.figures, strict=True)
    return {view.frame.looks[look].icon: (x, y) for x, y, look, who in figures if who > 0}


@pytest.mark.parametrize("branches", ["recover, drain", "drain, recover"])
def test_after_a_split_the_scope_goes_to_the_washer_and_the_patient_to_recovery(viewer, branches):
    view = viewer(PARTED % {"kept": "scope", "branches": branches}).at(15)
    at, seats = transactions_in(view), {n: r.seats[0] for n, r in view.floor.resources.items()}
    assert math.dist(at["tools"], seats["washer"]) < 1.5
    assert math.dist(at[view.floor.transactions.icon], seats["bay"]) < 1.5
    assert [view.frame.looks[look].icon for look in view.frame.figures.look].count("tools") == 1
    assert view.at(30).point(view.unit("scope")) == seats["scope"]


def test_a_kept_nurse_goes_with_the_branch_that_will_release_her(viewer):
    view = viewer(PARTED % {"kept": "nurse", "branches": "recover, drain"}).at(15)
    (nurse,) = points_of(view.frame, view.unit("nurse"))
    assert math.dist(nurse, view.floor.resources["washer"].seats[0]) < 1.5
    assert list(transactions_in(view)) == [view.floor.transactions.icon]


def test_only_the_branch_that_will_release_a_bed_stays_on_it(viewer):
    model = (PARTED % {"kept": "bed", "branches": "recover, drain"}).replace(", needs: bay", "")
    view = viewer(model).at(4)
    bed = view.floor.resources["bed"].seats[0]
    assert sorted(math.dist(each, bed) < 2.5 for each in points_of(view.frame, 1)) == [False, True]
