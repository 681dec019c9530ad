"""Armies on the map and on the sheet."""
