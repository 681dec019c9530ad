"""The map: how it is made, and where things are on it."""
