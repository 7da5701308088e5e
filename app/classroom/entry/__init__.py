"""A student's way in: login, admission, and the draw."""
