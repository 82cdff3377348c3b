import logging

from django.db import InterfaceError, OperationalError


class RedactPaths(logging.Filter):
    """Logs a failed request's route instead of its path, which can hold an invite code or a reset token."""

    def filter(self, record: logging.LogRecord) -> bool:
        if (request := getattr(record, "request", None)) is not None and record.name == "django.request":
            match = getattr(request, "resolver_match", None)
            record.msg, record.args = "%s at /%s", (getattr(record, "status_code", ""), match.route if match else "…")
        # A database outage fails every request, and the tracebacks add nothing to the message.
        if record.exc_info and isinstance(error := record.exc_info[1], OperationalError | InterfaceError):
            record.msg, record.args, record.exc_info = "The database does not answer: %s", (error,), None
        return True
