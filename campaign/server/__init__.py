"""The web server around Django. Slow clients, queued jobs and idle pages all wait without holding a thread."""
