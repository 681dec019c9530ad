"""The campaign file, its backups, migrations and dumps."""
