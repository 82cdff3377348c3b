"""A svalker's sheet, health, fatigue and disease."""
