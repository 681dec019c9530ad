"""House-rule packs: data that amends a rule system, and can never run code."""
