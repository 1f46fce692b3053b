"""The system contract, and what all characters, combats and ships have in common."""
