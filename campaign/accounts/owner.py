"""The one-time link that makes the site's first account."""

from django.contrib.contenttypes.models import ContentType
from django.utils.crypto import constant_time_compare, salted_hmac

from campaign.models import User


def setup_code() -> str | None:
    """Derived from the secret key, so that it needs no storage. None once the site has an owner."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    return salted_hmac("turnkeeper.setup", "owner", algorithm="sha256").hexdigest()[:32]


def claims_setup(code: str) -> bool:
    """Whether `code` is the valid setup code. Concurrent callers block until this caller's transaction ends."""
    # There is no owner's row to lock yet, so the users' content type stands in for it.
    list(ContentType.objects.select_for_update().filter(app_label="campaign", model="user"))
    wanted = setup_code()
    return wanted is not None and constant_time_compare(code, wanted)
