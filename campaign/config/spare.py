import sys


def leave_out_spare_modules() -> None:
    """Django REST framework loads these if they are installed. Nothing here uses them, and they cost 17 MB."""
    sys.modules.update(dict.fromkeys(["django.contrib.postgres", "pygments", "requests"]))  # type: ignore[arg-type]
