"""What teachers and researchers do apart from a lesson."""
