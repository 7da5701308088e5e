"""Reports, tables and figures, for a page, a terminal or a paper."""
