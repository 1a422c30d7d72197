"""How a model is drawn, without Qt: shapes, layout, connectors and SVG.

Everything here takes the raw tree and copes with any mistake in it, since unfinished models
are drawn too.
"""

from headrace.diagram.graph import Link, Node, links
from headrace.diagram.shapes import size_of
from headrace.diagram.svg import diagram_svg

__all__ = ["Link", "Node", "diagram_svg", "links", "size_of"]
