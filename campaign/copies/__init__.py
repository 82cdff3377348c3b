"""The story in forms that are passed around: text for a forum, and the chronicle."""
