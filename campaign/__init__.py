"""The Django app: storage, access control, the API, and the engine that carries out commands."""
