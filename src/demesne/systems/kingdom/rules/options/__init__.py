"""The optional rules, and annexation. Nothing here runs for a kingdom that does not use them."""
