"""Watching a run: plots, the console, breakpoints and explanations, without Qt."""
