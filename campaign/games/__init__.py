"""What each game adds to its rules: its wording, its starter kit and its sample."""
