"""Minimal resume edits for one posting."""
