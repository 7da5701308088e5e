"""Two agents solve a problem: the method of Zhang et al. (2025)."""
