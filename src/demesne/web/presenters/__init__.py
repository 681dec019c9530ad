"""Turns views into what templates print."""
