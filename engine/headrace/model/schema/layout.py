"""How the model is drawn. Nothing here changes a result."""

from headrace.model.schema.fields import Part

Point = tuple[float, float]


class Lane(Part):
    label: str = ""
    top: float
    height: float


class Note(Part):
    text: str = ""
    at: Point


class Plot(Part):
    title: str = ""
    series: list[str] = []


class Layout(Part):
    """Positions are shapes' centres, in pixels, with y downwards."""

    generators: dict[str, Point] = {}
    steps: dict[str, Point] = {}
    lanes: list[Lane] = []
    notes: list[Note] = []
    collapsed: list[str] = []
    plots: list[Plot] = []
