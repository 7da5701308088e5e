"""Moments: their format, the marks that staff give turns, and the set that those make."""
