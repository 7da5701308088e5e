"""Writes docs/reference/ from the program, which holds the words. `scripts/reference` runs it."""
