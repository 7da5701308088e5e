"""Is the judge right? It reads replies that have labels, and its agreement is kept."""
