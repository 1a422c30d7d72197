"""Forms for everything in a model, generated from its schema, and the expression editor."""

from headrace_gui.forms.expression.browser import FunctionBrowser
from headrace_gui.forms.expression.edit import ExpressionEdit
from headrace_gui.forms.panel import PropertyPanel

__all__ = ["ExpressionEdit", "FunctionBrowser", "PropertyPanel"]
