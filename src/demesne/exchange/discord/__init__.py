"""Posting to a Discord channel."""
