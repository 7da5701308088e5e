"""A study's classes: their lists, codes, teachers and consent."""
