"""Getting a campaign in, out, and safe."""
