"""What can stand in the middle of a dashboard in place of the log. Each is built when opened."""
