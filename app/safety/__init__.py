"""What protects a student: noticing distress, and masking what would identify them."""
