"""What every system shares, and nothing more: for any other game."""
