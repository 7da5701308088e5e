"""A simulated class goes through the real server, the day before a real one does."""
