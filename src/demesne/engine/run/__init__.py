"""The two loops that play a turn, copies and redactions of a world, and the registry of systems."""
