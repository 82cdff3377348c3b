"""The web server around Django. Slow clients, queued jobs and idle pages all wait without holding a thread."""

import os

# Granian's allocator reads this as it is loaded. By default it keeps the buffers of connections that have closed.
os.environ.setdefault("_RJEM_MALLOC_CONF", "dirty_decay_ms:0,muzzy_decay_ms:0,narenas:1")
