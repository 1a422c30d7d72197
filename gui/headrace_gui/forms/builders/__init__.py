"""Editors that write expressions from drop-downs."""
