"""What a study is: its design, conditions, questions and randomisation."""
