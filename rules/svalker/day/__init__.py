"""The three actions of a day, and the day's end."""
