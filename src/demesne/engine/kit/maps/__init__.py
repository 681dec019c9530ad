"""A hex map that the GM writes on. docs/adding-a-system.md says how a system takes it up."""
