"""From an analysis's numbers to the tables, figures and words of a paper."""
