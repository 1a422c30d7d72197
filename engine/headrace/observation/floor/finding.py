"""Finding figures in a frame, and saying what a unit is doing."""

import numpy as np

from headrace.diagram.geometry import Point
from headrace.floor import Floor
from headrace.observation.floor.looks import STATE_TITLES, state_of
from headrace.observation.floor.traffic import distance_text
from headrace.observation.floor.watch import Frame
from headrace.observation.floor.whereabouts import client_of
from headrace.observation.phrases import Phrases
from headrace.simulation import Simulation, Unit


def figure_at(frame: Frame, point: Point, slack: float) -> int | None:
    """The `who` of the nearest figure that is within `slack` of a point."""
    x, y, looks, who = frame.figures
    distances = np.hypot(x - point[0], y - point[1])
    radii = np.array([look.size / 2 for look in frame.looks])[looks]
    hit = np.flatnonzero(distances <= radii + slack)
    return int(who[hit[distances[hit].argmin()]]) if len(hit) else None


def points_of(frame: Frame, who: int | None) -> list[Point]:
    """A transaction that has been split is in several places."""
    x, y, _, everyone = frame.figures
    return [] if who is None else [(x[at], y[at]) for at in np.flatnonzero(everyone == who)]


def unit_text(simulation: Simulation, floor: Floor, unit: Unit) -> str:
    words, client = Phrases(simulation), client_of(unit, floor)
    lines = [f"{words.unit(unit)}: {STATE_TITLES[state_of(unit)].lower()}"]
    if client and client.real and client.place.name in simulation.model.spec.steps:
        lines.append(f"For #{client.id}, at {words.step(client.place.name)}")
    if metres := simulation.view.distance_of(unit):
        lines.append(f"Has travelled {distance_text(metres)}")
    return "\n".join(lines)
