"""An export's files, as they were written or as a spreadsheet saved them again."""
