"""Articles and pictures in words: their events and their refusals."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.schema.articles import ARTICLE_PUBLISHED
from campaign.wording.lines import Phrase

EVENTS: dict[str, Phrase] = {
    ARTICLE_PUBLISHED: gettext_lazy("There is something new to read: “%(title)s”"),
    "set_portrait": lambda params: (
        (_("%(name)s has no portrait now") if params["removed"] else _("%(name)s has a new portrait")) % params
    ),
}

REFUSALS: dict[str, Phrase] = {
    "not_found.article": gettext_lazy("There is no such article, or it is not yours to read."),
    "not_found.upload": gettext_lazy("There is no such picture, or it is not yours to see. Upload it again."),
    "own_notes": gettext_lazy("A member's own notes cannot be published. Copy the text into a new article."),
    "secret_with_room": gettext_lazy(
        "A secret article has no room. To publish it there, also say that it is not secret."
    ),
    "too_many.pictures": gettext_lazy(
        "This campaign's pictures would pass their limit of %(megabytes)s MB. "
        "Take out some that are shown, or ask whoever runs the server to raise it."
    ),
    "bad_picture.empty": gettext_lazy("The file is empty."),
    "bad_picture.format": gettext_lazy(
        "This file is not a JPEG, PNG, WebP, GIF or HEIC picture. Save an SVG, a PDF or any other kind as one of those."
    ),
    "bad_picture.damaged": gettext_lazy("This picture is damaged or cut off. Save or download it again."),
    "bad_picture.pixels": gettext_lazy("This picture has more than %(megapixels)s megapixels. Scale it down."),
    "bad_picture.animation": gettext_lazy(
        "This animation is too long: the limits are %(frames)s frames, and %(megapixels)s megapixels for all together."
    ),
    "bad_picture.heavy": gettext_lazy("This picture is too heavy to store. Scale it down, or shorten the animation."),
}
