"""A campaign as one JSON document, which moves it between servers and databases. See docs/safety.md."""
