"""A student's way through their lessons: where they are, moving on, and each kind of step."""
