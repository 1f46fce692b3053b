"""Changing the past, and branching off from it."""
