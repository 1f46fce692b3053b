"""Mothership, with the Calm house rules."""
