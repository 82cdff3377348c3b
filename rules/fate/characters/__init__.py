"""A hero: its sheet, skills and items, and its recovery."""
