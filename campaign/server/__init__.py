"""Between the network and Django: slow clients, long jobs and idle pages each wait without holding a thread."""
