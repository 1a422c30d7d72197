"""Typed expressions: the text box, and the help that it gives."""
