"""The story digested a stretch at a time, so that no question has to narrate all of it.

It is derived from the events, and only saves time. Writers keep it; a reader works out in memory
whatever it lacks.
"""
