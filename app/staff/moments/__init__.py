"""Moments from a study: the marks that staff give turns, and the set that those make."""
