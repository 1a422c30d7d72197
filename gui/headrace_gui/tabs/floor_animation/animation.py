"""Keeps the floor in step with the run."""

from time import perf_counter

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMenu

from headrace.diagram.geometry import Point
from headrace.observation.floor.dials import NO_VALUE, Reading, pin_dial
from headrace.observation.floor.finding import figure_at, points_of, unit_text
from headrace.observation.floor.watch import MOST_TRANSACTIONS, FloorWatch, Frame
from headrace.simulation import TIME_CLASSES
from headrace_gui.session import Session
from headrace_gui.tabs.animation.inspector import Inspector
from headrace_gui.tabs.animation.stage import Pick
from headrace_gui.tabs.animation.view_animation import SLACK, ViewAnimation
from headrace_gui.tabs.floor import FloorView
from headrace_gui.tabs.floor.painting import paint_shapes
from headrace_gui.tabs.floor_animation import marks
from headrace_gui.tabs.floor_animation.camera import Camera
from headrace_gui.tabs.floor_animation.legend import FloorLegend
from headrace_gui.tabs.floor_animation.painting import paint_dials, paint_frame
from headrace_gui.tabs.floor_animation.pins import ask_for_pin
from headrace_gui.tabs.floor_animation.traffic import TrafficCard
from headrace_gui.theme import icon

_FLAT_OUT_SHARE = 0.1  # of the time that looking may take from a run that is flat out
_FLAT_OUT_MOST = 2500  # transactions drawn then
_BESIDE_LEGEND = 330  # pixels for the scale bar and the zoom buttons
_SECTIONS = {"seat": "resources", "store": "stocks", "way_in": "generators"}
_SECTIONS |= dict.fromkeys(("waiting", "working", "belt", "way_out"), "steps")


class FloorAnimation(ViewAnimation):
    """While the floor is hidden, it costs the run nothing."""

    view: FloorView

    def __init__(self, session: Session, view: FloorView) -> None:
        self.watch: FloorWatch | None = None
        self.frame: Frame | None = None
        self.legend, self.traffic, self.camera = FloorLegend(), TrafficCard(view), Camera(view)
        self._next_look = 0.0
        self._looks_listed = 0
        super().__init__(session, view)
        view.add_overlay(self.layer)
        view.add_corner_widget(self.legend)
        view.floor_changed.connect(self._restart)
        view.picks_changed.connect(self._select_picked)
        view.context_menu_about_to_show.connect(self._offer)
        view.toolbox.pin_wanted.connect(lambda point: ask_for_pin(view, point, is_chart=False))
        self._runner.restarted.connect(self._restart)
        self._runner.advanced.connect(self._follow)
        self.camera.button.toggled.connect(self._landing.start)

    def _restart(self) -> None:
        playback = self._runner.playback if self.view.isVisible() else None
        if watch := self.watch:
            if watch.playback is playback and watch.floor is self.view.floor:
                return
            watch.follow_events(False)
            watch.playback.is_travel_shown = False
        self.frame, self._next_look = None, 0.0
        self.watch = FloorWatch(playback, self.view.floor) if playback else None
        self.view.show_units(playback is None)
        if self.view.isVisible():
            self._follow()
            self._show_legend()
            self._offer_traffic()
            self.view.viewport().update()

    def _follow_state(self) -> None:
        if self.watch:
            self.watch.follow_events(self._runner.drive is None or self.is_paced)
            self._offer_traffic()
        super()._follow_state()

    def _offer_traffic(self) -> None:
        if self.watch and self._runner.drive is None:
            self.traffic.offer(self.watch.playback.simulation, self.watch.floor)
        else:
            self.traffic.withdraw()

    def _follow(self) -> None:
        watch, drive, now = self.watch, self._runner.drive, perf_counter()
        is_flat_out = drive is not None and not drive.paced
        if watch is None or (is_flat_out and now < self._next_look):
            return
        watch.follow_events(not is_flat_out)
        watch.update(now, 1 / self.haste, _FLAT_OUT_MOST if is_flat_out else MOST_TRANSACTIONS)
        watch.playback.is_travel_shown = watch.is_travelling()
        if drive is None:
            watch.dials.read_measures()
        if self.land() and not self.is_paced:
            self._landing.start()
        self._next_look = now + (perf_counter() - now) / _FLAT_OUT_SHARE
        if len(watch.looks.all) != self._looks_listed:
            self._show_legend()
        self.view.viewport().update()

    def land(self) -> bool:
        if self.watch is None:
            return False
        self.frame = self.watch.frame(now := perf_counter())
        is_turning = self.camera.track(points_of(self.frame, self.followed))
        return is_turning or self.watch.strokes.is_gliding(now)

    def _show_legend(self) -> None:
        watch, room = self.watch, max(self.view.width() - _BESIDE_LEGEND, 200)
        self._looks_listed = len(watch.looks.all) if watch else 0
        entries, floor = (watch.looks.legend(), watch.floor) if watch else ((), None)
        self.legend.show_entries(entries, floor, room)
        self.view.leave_room(below=self.legend.height() if entries else 0)

    def paint(self, painter: QPainter) -> None:
        floor, area = self.view.floor, self.view.visible_box()
        paint_shapes(painter, self.traffic.shapes, floor.pictures)
        if self.frame:
            paint_frame(painter, self.frame, floor, area)
            marks.paint_rings(painter, points_of(self.frame, self.followed), floor)
        else:
            pins = {pin_dial(pin, floor): Reading(NO_VALUE) for pin in floor.pins}
            paint_dials(painter, pins, floor, area)
        marks.paint_breakpoints(painter, self.stops, floor)

    def _who_is_at(self, point: Point) -> int | None:
        return figure_at(self.frame, point, SLACK / self.view.zoom) if self.frame else None

    def pick(self, point: Point) -> Pick | None:
        if self.watch is None:
            return None
        for dial, _, step in self.watch.crowds():
            if dial.box.holds(point):
                return Pick(None, step)
        if (who := self._who_is_at(point)) is None or who < 0:
            return None
        tx = self.watch.mover_of(who, point)
        if tx is None:  # it is on its way out
            return Pick(who, None)
        return Pick(who, tx.place.name, TIME_CLASSES.index(tx.time_class()))

    def tip_at(self, point: Point) -> str:
        who = self._who_is_at(point)
        if self.watch and who is not None and who < 0:
            return unit_text(
                self.watch.playback.simulation, self.watch.floor, self.watch.unit_of(who)
            )
        return super().tip_at(point)

    def explain(self, step: str, transaction: int | None = None) -> None:
        if self.watch:
            station = self.watch.floor.steps.get(step)
            self.inspect(Pick(transaction, step), station.waiting.centre if station else (0, 0))

    def inspect(self, picked: Pick, point: Point) -> None:
        super().inspect(picked, point)
        self.camera.offer(picked.id is not None)

    def _new_inspector(self) -> Inspector:
        inspector = super()._new_inspector()
        inspector.header.insertWidget(1, self.camera.button)
        inspector.following.connect(self._withdraw_camera)
        return inspector

    def _withdraw_camera(self, followed: int | None) -> None:
        if followed is None:
            self.camera.offer(False)

    def fit_bar(self) -> int:
        return 0 if self.traffic.isHidden() else self.traffic.geometry().bottom()

    def _select_picked(self) -> None:
        """What is picked on the floor is selected in the model, for the Run menu and the forms."""
        things = (thing for thing in self.view.picked if thing.kind in _SECTIONS)
        if paths := [(_SECTIONS[thing.kind], thing.name) for thing in things]:
            self._session.selection.select(*paths)

    def _offer(self, menu: QMenu, point: Point) -> None:
        if step := self._step_at(point):
            self._session.selection.select(("steps", step))
            self.offer_for(menu, step)
        menu.addSeparator()
        counter = menu.addAction(icon("counter"), "Pin a counter here…")
        counter.triggered.connect(lambda: ask_for_pin(self.view, point, is_chart=False))
        chart = menu.addAction(icon("chart-line"), "Pin a chart here…")
        chart.triggered.connect(lambda: ask_for_pin(self.view, point, is_chart=True))

    def _step_at(self, point: Point) -> str | None:
        if picked := self.pick(point):
            return picked.step
        for thing in self.view.things_at(point):
            if thing.kind == "seat":
                return self.view.floor.survey.crews[thing.name].host
            if _SECTIONS.get(thing.kind) == "steps":
                return thing.name
        return None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in (QEvent.Type.Show, QEvent.Type.Hide) and watched is self.view:
            self._runner.suit_floor(self.view.isVisible())
            self._restart()
        elif kind == QEvent.Type.Resize and self.watch:
            self._show_legend()
        return super().eventFilter(watched, event)
