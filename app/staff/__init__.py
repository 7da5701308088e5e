"""What teachers and researchers do apart from a lesson: sign in, write materials, and try them."""
