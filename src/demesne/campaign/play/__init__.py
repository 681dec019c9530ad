"""Running moves for a command: the tape, pending moves, dry runs and failures."""
