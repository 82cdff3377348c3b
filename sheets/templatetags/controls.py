"""The attributes and hidden fields of the buttons, links and forms that send commands."""

import json
import secrets
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from rules.core.schema import Json
from sheets.forms.posts import PostForm
from sheets.forms.seen import SeenForm, fingerprints

register = template.Library()


def in_dialog(url: str) -> SafeString:
    return format_html('href="{0}" hx-get="{0}" hx-target="#dialog"', url)


@register.simple_tag
def sends(command: str | Json, **fields: Any) -> SafeString:
    """The attributes of a button that sends a command: a whole one, or its type and fields."""
    whole = ({"type": command} if isinstance(command, str) else command) | fields
    # htmx sends the value of a button outside its form only if the type is spelled out.
    return format_html('type="submit" form="press" name="command" value="{}"', json.dumps(whole, separators=(",", ":")))


@register.simple_tag(takes_context=True)
def form_url(context: Context, name: str, **query: str) -> str:
    given = {key: value for key, value in query.items() if value != ""}
    return reverse("fill_in", args=[context["address"], name], query=given | {"next": context["here"]})


@register.simple_tag(takes_context=True)
def opens(context: Context, name: str, **query: str) -> SafeString:
    """The attributes of a link to a command's form, which opens in the dialog if JavaScript is on."""
    return in_dialog(form_url(context, name, **query))


@register.simple_tag(takes_context=True)
def copies(context: Context, **query: str) -> SafeString:
    """The attributes of a link to something as text for a forum."""
    return in_dialog(reverse("copy", args=[context["address"]], query=query))


@register.simple_tag(takes_context=True)
def submits(context: Context, name: str, **query: str) -> SafeString:
    """The attributes of a form that is part of the page, rather than of the dialog."""
    return format_html('{} hx-swap="none"', posts_to(form_url(context, name, **query)))


@register.simple_tag
def posts_to(address: str) -> SafeString:
    """The attributes of any form that sends a command. `autocomplete="off"` stops Back from restoring old choices."""
    return format_html('method="post" action="{0}" hx-post="{0}" hx-sync="this:drop" autocomplete="off"', address)


@register.simple_tag(takes_context=True)
def guards(context: Context, form: SeenForm | None = None) -> SafeString:
    """The hidden fields of a POST form: the CSRF token, a nonce against double submission, and `seen`."""
    values = {"csrfmiddlewaretoken": context["csrf_token"], "nonce": secrets.token_urlsafe(12)}
    if form is not None:
        values["seen"] = form.guard()
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', values.items())


@register.simple_tag
def seen(name: str, value: object) -> str:
    """The value of `seen` for a hand-written form with one input."""
    return json.dumps(fingerprints({name: [str(value)]}))


@register.simple_tag(takes_context=True)
def post_form(context: Context) -> PostForm:
    return PostForm(context["reader"], context["request"].GET)


@register.simple_tag(takes_context=True)
def choose(context: Context, name: str, value: str, **more: str) -> str:
    """Like `querystring`, for a parameter whose name is a variable."""
    return "?" + urlencode(context["request"].GET.dict() | more | {name: value})
