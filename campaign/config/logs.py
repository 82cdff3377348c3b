import logging

from django.db import InterfaceError, OperationalError


class Discreet(logging.Filter):
    """Django quotes the path of a failed request, and a path can hold an invite's or a reset's secret."""

    def filter(self, record: logging.LogRecord) -> bool:
        if (request := getattr(record, "request", None)) is not None and record.name == "django.request":
            match = getattr(request, "resolver_match", None)
            record.msg, record.args = "%s at /%s", (getattr(record, "status_code", ""), match.route if match else "…")
        # An outage fails every request, and its traceback says nothing that its message does not.
        if record.exc_info and isinstance(error := record.exc_info[1], OperationalError | InterfaceError):
            record.msg, record.args, record.exc_info = "The database does not answer: %s", (error,), None
        return True
