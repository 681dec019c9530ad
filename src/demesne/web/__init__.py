"""The table in a browser. docs/web.md describes it."""
