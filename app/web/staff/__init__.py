"""The pages of teachers, researchers and raters."""
