"""A model that plays a student."""
