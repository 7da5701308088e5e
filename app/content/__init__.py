"""Problems: their format, and the checks on them."""
