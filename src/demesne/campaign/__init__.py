"""The saved game: commands, history, storage, and who may see and do what."""
