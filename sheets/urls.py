from django.contrib.auth.decorators import login_not_required
from django.urls import URLPattern, URLResolver, include, path
from django.views.i18n import set_language

from campaign.games.registry import GAMES
from sheets.games import pages_of
from sheets.views import (
    accounts,
    charts,
    commands,
    copies,
    drafts,
    game,
    home,
    lifecycle,
    log,
    pulses,
    settings,
    story,
    transfer,
    uploads,
    world,
)

in_accounts = [
    path("", accounts.account, name="account"),
    path("login/", accounts.Login.as_view(), name="login"),
    path("logout/", accounts.Logout.as_view(), name="logout"),
    path("signup/", accounts.sign_up, name="sign_up"),
    path("language/", login_not_required(set_language), name="set_language"),
    path("password/", accounts.PasswordChange.as_view(), name="password_change"),
    path("reset/", accounts.PasswordReset.as_view(), name="password_reset"),
    path("reset/<slug:uidb64>/<slug:token>/", accounts.PasswordResetConfirm.as_view(), name="password_reset_confirm"),
    path("tokens/", accounts.make_token, name="make_token"),
    path("tokens/<int:token>/revoke/", accounts.revoke_token, name="revoke_token"),
]

in_a_campaign: list[URLPattern | URLResolver] = [
    path("", game.table, name="table"),
    path("characters/<slug:character>/", game.sheet, name="sheet"),
    *(path("", include(pages_of(system).urls), {"system": system}) for system in GAMES),
    path("rules/", game.rules, name="rules"),
    path("world/", world.world, name="world"),
    path("world/<slug:article>/", world.article, name="article"),
    path("world/<slug:article>/versions/", world.versions, name="versions"),
    path("uploads/", uploads.add, name="uploads"),
    path("uploads/<slug:upload>/", uploads.fetch, name="upload"),
    path("log/", log.log, name="log"),
    path("log/<slug:event>/", story.event, name="event"),
    path("story/", story.story, name="story"),
    path("read/", story.read, name="read"),
    path("reports/<slug:entry>/", log.report, name="report"),
    path("preview/", commands.preview, name="preview"),
    path("copy/", copies.copy, name="copy"),
    path("chronicle/", copies.download_chronicle, name="chronicle"),
    path("pictures/", charts.health_and_dice, name="pictures"),
    path("do/", commands.press, name="press"),
    path("do/<slug:name>/", commands.fill_in, name="fill_in"),
    path("drafts/", drafts.own_drafts, name="drafts"),
    path("settings/", settings.settings, name="settings"),
    path("export/", transfer.export, name="export"),
    path("archive/", lifecycle.set_archived, name="archive"),
    path("delete/", lifecycle.delete, name="delete"),
    path("mail/", settings.set_mail, name="set_mail"),
    path("publish/", settings.publish, name="publish"),
    path("invites/", settings.invite, name="make_invite"),
    path("invites/<slug:code>/revoke/", settings.revoke, name="revoke_invite"),
    path("members/<slug:member>/role/", settings.change_role, name="change_role"),
    path("members/<slug:member>/remove/", settings.remove, name="remove_member"),
]

urlpatterns = [
    path("pulse/<str:drawn>/", pulses.poll, name="pulse"),
    path("", home.home, name="home"),
    path("setup/<slug:code>/", accounts.setup, name="setup"),
    path("invite/<slug:code>/", accounts.invite, name="invite"),
    path("accounts/", include(in_accounts)),
    path("import/", transfer.import_campaign, name="import"),
    path("new/<slug:system>/", home.new_campaign, name="new_campaign"),
    path("new/<slug:system>/sample/", home.sample, name="sample"),
    path("campaigns/<slug:campaign>/", include(in_a_campaign)),
]
