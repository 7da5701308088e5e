"""A teacher's pages for one lesson: before it, during it and after it."""
