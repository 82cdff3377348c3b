from django.contrib.auth.decorators import login_not_required
from django.urls import include, path, re_path
from django.views.generic import TemplateView

from campaign.api import campaigns, drafts, errors, game, log, notifications, rooms, schema, world

in_a_campaign = [
    path("", campaigns.OneCampaign.as_view(), name="campaign"),
    path("export/", campaigns.ExportCampaign.as_view(), name="export"),
    path("members/<slug:member>/", campaigns.OneMember.as_view(), name="member"),
    path("invites/", campaigns.Invites.as_view(), name="invites"),
    path("invites/<slug:code>/", campaigns.OneInvite.as_view(), name="invite"),
    path("commands/", game.Commands.as_view(), name="commands"),
    path("preview/", game.Preview.as_view(), name="preview"),
    path("forecast/", game.Forecast.as_view(), name="forecast"),
    path("state/", game.State.as_view(), name="state"),
    path("rooms/", rooms.Rooms.as_view(), name="rooms"),
    path("rooms/<slug:room>/read/", rooms.Read.as_view(), name="read"),
    path("characters/<slug:character>/offers/", game.Offers.as_view(), name="offers"),
    path("articles/", world.Articles.as_view(), name="articles"),
    path("articles/<slug:article>/", world.OneArticle.as_view(), name="article"),
    path("articles/<slug:article>/versions/", world.Versions.as_view(), name="versions"),
    path("uploads/", world.Uploads.as_view(), name="uploads"),
    path("uploads/<slug:upload>/", world.OneUpload.as_view(), name="upload"),
    path("drafts/", drafts.Drafts.as_view(), name="drafts"),
    path("drafts/<slug:draft>/", drafts.OneDraft.as_view(), name="draft"),
    path("log/", log.Log.as_view(), name="log"),
    path("copy/", log.Copy.as_view(), name="copy"),
    path("chronicle/", log.Chronicle.as_view(), name="chronicle"),
    path("characters/<slug:character>/health/", log.CharacterHealth.as_view(), name="health"),
    path("dice/", log.DiceTallies.as_view(), name="dice"),
]

app_name = "api"
urlpatterns = [
    path("v1/", login_not_required(TemplateView.as_view(template_name="api/docs.html")), name="docs"),
    path("v1/schema/", schema.view, name="schema"),
    path("v1/me/", campaigns.Me.as_view(), name="me"),
    path("v1/me/notices/", notifications.Notices.as_view(), name="notices"),
    path("v1/me/notifications/", notifications.Notifications.as_view(), name="notifications"),
    path("v1/me/notifications/<slug:channel>/test/", notifications.Test.as_view(), name="test_channel"),
    path("v1/me/devices/<slug:device>/", notifications.OneDevice.as_view(), name="device"),
    path("v1/campaigns/", campaigns.Campaigns.as_view(), name="campaigns"),
    path("v1/campaigns/import/", campaigns.ImportCampaign.as_view(), name="import"),
    path("v1/campaigns/sample/", campaigns.Sample.as_view(), name="sample"),
    path("v1/campaigns/<slug:campaign>/", include(in_a_campaign)),
    path("v1/invites/<slug:code>/accept/", campaigns.Accept.as_view(), name="accept"),
    re_path(r"^v1/(.*[^/])$", errors.no_slash, name="no_slash"),
]
