"""Game logic, with no store, clock or randomness of its own. Only `rules.api` is public."""
