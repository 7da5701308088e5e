"""Experiments with no classroom, their runner, and the harness that simulates one."""
