"""What `turnkeeper serve` does in the background: it sends the outbox's messages, and does the daily jobs."""
