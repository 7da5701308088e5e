"""Text: Markdown, formulas, folded words, and the sentence encoder."""
