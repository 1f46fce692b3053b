"""What a viewer gets. `sight` alone decides what that is."""
