from django.urls import include, path

from campaign.http.healthz import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/", include("campaign.api.urls")),
    path("", include("sheets.urls")),
]

handler400 = "sheets.http.errors.bad_request"
handler404 = "sheets.http.errors.not_found"
handler500 = "sheets.http.errors.server_error"
