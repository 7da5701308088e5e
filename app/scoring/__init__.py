"""From transcripts to scores: who reads which, their marks, and the model as rater."""
