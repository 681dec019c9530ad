"""What each section of a pack makes of the rules: the event table, catalogues, stats, edicts, prices and windows."""
