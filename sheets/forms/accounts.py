from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import BaseUserCreationForm, PasswordChangeForm, UsernameField
from django.utils.translation import gettext_lazy as _

from campaign.accounts.time_zones import time_zones
from campaign.models import Token, User
from campaign.wording.language import current_language
from sheets.forms.seen import SeenForm

MAIL_HINT = _("Optional. It is used to reset a forgotten password, and for any mail that you ask for.")


def time_zone_choices() -> list[tuple[str, str]]:
    return [("", str(_("The browser's"))), *((zone, zone.replace("_", " ")) for zone in time_zones())]


class SignUpForm(BaseUserCreationForm[User]):
    # The page's script fills it in from the browser.
    time_zone = forms.CharField(widget=forms.HiddenInput, required=False)

    class Meta:
        model = User
        fields = ["username", "email", "time_zone"]
        field_classes = {"username": UsernameField}
        help_texts = {"username": _("Letters and digits, in any alphabet, with no spaces."), "email": MAIL_HINT}

    def __init__(self, data: Any) -> None:
        super().__init__(data, instance=User(language=current_language()))
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["password2"].help_text = ""
        if not settings.MAIL_IS_SET_UP:
            del self.fields["email"]

    def clean_time_zone(self) -> str:
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in time_zones() else ""


class PreferencesForm(SeenForm, forms.ModelForm[User]):
    edits = True

    language = forms.ChoiceField(
        label=_("Language"), choices=[("", _("The browser's")), *settings.LANGUAGES], required=False
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zone_choices, required=False)
    current_password = forms.CharField(
        label=_("Password"),
        help_text=_("Needed only to change the mail address."),
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
        strip=False,
        required=False,
    )

    class Meta:
        model = User
        fields = ["language", "time_zone", "email"]
        help_texts = {"email": MAIL_HINT}

    def clean_current_password(self) -> None:
        """Changing the email needs the password, as whoever controls the email can reset the password."""
        if "email" in self.changed_data and not self.instance.check_password(self.cleaned_data["current_password"]):
            raise forms.ValidationError(_("To change the mail address, enter your password."))


class OwnPasswordForm(PasswordChangeForm):
    keep_tokens = forms.BooleanField(
        label=_("Keep my API tokens, and my devices and Telegram for notifications"),
        help_text=_("Otherwise they are revoked, in case somebody who knew the old password has added one."),
        required=False,
    )

    def __init__(self, user: User, **kwargs: Any) -> None:
        super().__init__(user, **kwargs)
        if not (user.tokens.exists() or user.subscriptions.exists()):
            del self.fields["keep_tokens"]


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name"]
