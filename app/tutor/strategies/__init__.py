"""A strategy: its graph, the checks on it, and the bundled ones."""
