"""The Headrace desktop app."""
