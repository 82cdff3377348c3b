"""A svalker: its sheet, and what wears it down."""
