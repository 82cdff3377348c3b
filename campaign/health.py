from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.models import Campaign


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Campaign.objects.exists()
    except Error:
        return HttpResponse("The database does not answer.\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")
