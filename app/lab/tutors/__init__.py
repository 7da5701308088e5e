"""The classroom's tutors in an experiment: choosing them, and their turns, costs and scores."""
