"""Tracers, scored side by side on labelled messages."""
