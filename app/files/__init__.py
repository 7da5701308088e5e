"""Files that users hand in or get back: YAML, JSON, CSV and XLSX, and their mistakes."""
