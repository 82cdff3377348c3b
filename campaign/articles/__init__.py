"""The GM's articles and the members' own notes."""
