"""Portraits, texts with pictures and links, and barter."""

import zlib
from collections.abc import Iterator
from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe

from campaign.http.input_limits import LARGEST_PICTURE
from campaign.text import markdown
from campaign.wording import barter
from campaign.wording.game import Wording
from rules.core.barters import Barter, Goods
from rules.core.views import CharacterView
from sheets.visit import Visit, portrait_url

register = template.Library()
register.filter(markdown.excerpt)
register.simple_tag(lambda: LARGEST_PICTURE, name="largest_picture")

HUES = 6


@register.inclusion_tag("components/portrait.html", takes_context=True)
def portrait(context: template.Context, name: str, upload: str | None, size: str = "") -> dict[str, Any]:
    """With no picture, the name's initial, in a colour that is always the same for it."""
    source = upload and portrait_url(context["plain_address"], upload)
    return {"initial": name[:1].upper(), "hue": zlib.crc32(name.encode()) % HUES, "source": source, "size": size}


@register.filter
def formatted(text: str, reader: Visit) -> SafeString:
    return mark_safe(reader.embeds.fill(markdown.to_html(text)))


@register.filter
def attitude(wording: Wording, character: CharacterView) -> str:
    return wording.fields.value("attitude", character.attitude)


@register.filter
def goods(listed: list[Goods]) -> str:
    return barter.goods(each.dump() for each in listed)


@register.filter
def offers_of(reader: Visit, only: CharacterView | None) -> Iterator[tuple[Barter, CharacterView, CharacterView]]:
    """The open offers in which the reader runs a side: of one character, or else of the scene in view."""
    for offer in reader.game.barters:
        one, other = reader.game.character(offer.character), reader.game.character(offer.to)
        is_wanted = only.id in (offer.character, offer.to) if only else offer.room == reader.scene
        if one and other and is_wanted and (reader.runs(one) or reader.runs(other)):
            yield offer, one, other
