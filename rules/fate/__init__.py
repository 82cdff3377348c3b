"""House Fate: one group's short variant of Fate. Numbers F1 to F23 refer to its Rules page."""
