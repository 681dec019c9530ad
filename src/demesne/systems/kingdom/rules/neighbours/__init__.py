"""Neighbours that act by themselves. These rules are ours, not the book's."""
