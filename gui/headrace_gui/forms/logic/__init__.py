"""Expressions as the parts that builders show, and back. Nothing here uses Qt."""
