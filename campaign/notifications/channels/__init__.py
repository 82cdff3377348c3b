"""A file for each way of reaching people. `campaign.jobs.outbox` calls their `send`."""
