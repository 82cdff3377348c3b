"""House Fate: one table's short variant of Fate. F1 to F23 are the rules of its Rules page."""
