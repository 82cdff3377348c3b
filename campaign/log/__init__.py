"""The log: who may see an event, writing it, reading it, and finding it."""
