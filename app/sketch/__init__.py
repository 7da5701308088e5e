"""A student's drawing: its strokes and labels, and the pictures that are made of them."""
