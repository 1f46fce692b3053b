"""Questions about the story. Each is answered from what one viewer was told."""
