"""A study's data as files, and the counts that must agree with them."""
