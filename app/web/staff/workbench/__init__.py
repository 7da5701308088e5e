"""The pages on which staff write and try problems, strategies and conditions."""
