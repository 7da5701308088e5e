"""A student's way in: login, the draw, and the tests around the chat."""
