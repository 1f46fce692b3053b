"""The event store: entries, their journal, snapshots and undo. It knows no game. Internal."""
