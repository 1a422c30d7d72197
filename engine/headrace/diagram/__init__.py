"""How a model is drawn, without Qt: shapes, layout, connectors and SVG."""
