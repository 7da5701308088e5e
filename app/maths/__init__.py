"""Read mathematical notation, and compare values."""
