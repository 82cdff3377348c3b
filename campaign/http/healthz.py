from django.contrib.auth.decorators import login_not_required
from django.contrib.sessions.backends.db import SessionStore
from django.core.cache import cache
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.db import disk
from campaign.models import Campaign

CAUSES = {"disk_full": "The disk is full, or failing.", "read_only": "The database is read-only."}
WRITE_EVERY = 2  # seconds between test writes, as this URL needs no login


def try_writing() -> bool:
    """Writes and deletes an empty session, as only a real write reveals a full disk."""
    session = SessionStore()
    session.create()
    session.delete()
    return True


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Campaign.objects.exists()
        cache.get_or_set("healthz", try_writing, WRITE_EVERY)
    except Error as error:
        cause = CAUSES.get(disk.fault_behind(error) or "", "The database does not answer.")
        return HttpResponse(f"{cause}\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")
