"""Getting an account, getting into it, and its settings."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash, views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordResetForm
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaign.accounts import owner, passwords, tokens
from campaign.campaigns import members
from campaign.models import User
from campaign.notifications.channels import mail
from campaign.text.embeds import as_text
from campaign.text.markdown import to_html
from rules.core.refusals import Missing
from sheets.forms.accounts import OwnPasswordForm, PreferencesForm, SignUpForm, TokenForm
from sheets.http.once import once
from sheets.http.pages import user_of


def sign_up_form(request: HttpRequest, *, owner: bool = False) -> SignUpForm:
    """If the form is sent and valid, creates the account and logs it in."""
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.instance.is_superuser = owner
        try:
            with transaction.atomic():
                user = form.save()
        except IntegrityError:
            form.add_error("username", _("That name is taken."))
        else:
            login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return form


@login_not_required
@transaction.atomic
def setup(request: HttpRequest, code: str) -> HttpResponse:
    if not owner.claims_setup(code):
        raise Missing("setup")
    form = sign_up_form(request, owner=True)
    if form.is_valid():
        return redirect("home")
    return render(request, "registration/sign_up.html", {"form": form, "owner": True})


@login_not_required
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGNUP:
        raise Missing("sign_up")
    form = sign_up_form(request)
    if form.is_valid():
        return redirect("home")
    return render(request, "registration/sign_up.html", {"form": form})


@login_not_required
@never_cache
def invite(request: HttpRequest, code: str) -> HttpResponse:
    offer = members.find_invite(request.user, code)
    present = offer.campaign.seats.filter(user=request.user).first() if request.user.is_authenticated else None
    if present and (present.is_gm or not members.changes_seat(offer, present)):
        if request.method != "POST" and not offer.used:
            messages.info(request, _("You already have a seat here. The link is for those you want to invite."))
        return redirect(offer.campaign)
    members.require_usable(offer, present)
    form = None if request.user.is_authenticated else sign_up_form(request)
    swaps, agrees = bool(present and offer.seat), "give_up_seat" in request.POST
    if request.method == "POST" and request.user.is_authenticated and (agrees or not swaps):
        return redirect(members.accept(request.user, code, give_up_seat=agrees).campaign)
    characters = members.characters_of(offer.seat) if offer.seat else []
    context: dict[str, object] = {"invite": offer, "form": form, "swaps": swaps, "characters": characters}
    if (campaign := offer.campaign).notes_on_invite:
        context["premise"] = as_text(to_html(campaign.notes, campaign.classic_notes))
    return render(request, "registration/invite.html", context)


@never_cache
def account(request: HttpRequest) -> HttpResponse:
    user = User.objects.get(pk=user_of(request).pk)
    form = PreferencesForm(request.POST if request.method == "POST" else None, instance=user)
    if form.is_valid():
        with translation.override(form.save().language or translation.get_language_from_request(request)):
            messages.success(request, _("Saved."))
            if "email" in form.changed_data:
                mail.forget_failure(user)
            if not user.email and mail.switch_off(user):
                messages.info(request, _("With no mail address, you get no more letters about your move."))
        return redirect("account")
    return render(request, "registration/account.html", {"form": form, "token_form": TokenForm()})


@require_POST
@never_cache
@once()
def make_token(request: HttpRequest) -> HttpResponse:
    form = TokenForm(request.POST)
    if not form.is_valid():
        return render(request, "registration/token.html", {"token_form": form})
    secret = tokens.issue_token(user_of(request), form.cleaned_data["name"])
    response = render(request, "registration/token.html", {"secret": secret}, status=201)
    response["Location"] = reverse("account")
    return response


@require_POST
@once()
def revoke_token(request: HttpRequest, token: int) -> HttpResponse:
    if not user_of(request).tokens.filter(id=token).delete()[0]:
        raise Missing
    messages.success(request, _("The token is revoked."))
    return redirect("account")


class Login(views.LoginView):
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"open_signup": settings.OPEN_SIGNUP}


class Logout(views.LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().post(request, *args, **kwargs)
        # The page that shows this message clears the browser of drafts.
        messages.info(request, _("You are logged out."), extra_tags="logged-out")
        return response


def change_password(request: HttpRequest, form: Any, *, keep_tokens: bool) -> None:
    revoked = passwords.change_password(form.user, form.cleaned_data["new_password1"], keep_tokens=keep_tokens)
    messages.success(request, _("Your password is changed."))
    if revoked.devices:
        messages.info(request, _("Your devices and Telegram are disconnected. Connect them again under Notifications."))
    if revoked.tokens:
        messages.info(request, _("Your API tokens are revoked. Make new ones on the account page."))


class PasswordChange(views.PasswordChangeView):
    template_name = "registration/new_password.html"
    form_class = OwnPasswordForm

    def form_valid(self, form: Any) -> HttpResponse:
        change_password(self.request, form, keep_tokens=form.cleaned_data.get("keep_tokens", False))
        update_session_auth_hash(self.request, form.user)
        return redirect("account")


class PasswordReset(views.PasswordResetView):
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"mail_is_set_up": settings.MAIL_IS_SET_UP}

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        if not settings.MAIL_IS_SET_UP:
            return self.form_invalid(form)
        for user in form.get_users(form.cleaned_data["email"]):
            mail.ask_for_reset(user)
        event = _("If an account has that address, a link is on its way to it. At most one is sent in an hour.")
        messages.success(self.request, event)
        return redirect("login")


class PasswordResetConfirm(views.PasswordResetConfirmView):
    template_name = "registration/new_password.html"

    def form_valid(self, form: Any) -> HttpResponse:
        # Setting the first password keeps the tokens, as `adduser` prints a token together with this link.
        change_password(self.request, form, keep_tokens=not form.user.has_usable_password())
        del self.request.session[views.INTERNAL_RESET_SESSION_TOKEN]
        return redirect("login")
