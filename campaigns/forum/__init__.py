"""Play-by-post: who has posted in a round, and the post that tells it."""
