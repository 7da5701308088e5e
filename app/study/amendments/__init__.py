"""Changes to a frozen study: what each changed, and what may still be pooled."""
