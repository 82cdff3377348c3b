from django.urls import include, path

from campaign.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/", include("campaign.api.urls")),
    path("", include("sheets.urls")),
]

handler400 = "sheets.views.errors.bad_request"
handler404 = "sheets.views.errors.not_found"
handler500 = "sheets.views.errors.server_error"
