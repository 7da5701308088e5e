"""What a run reports: measures with their intervals, plots and transcripts."""
