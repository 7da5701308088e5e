"""What a researcher does to a study, from its draft to its erasure."""
