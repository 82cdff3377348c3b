"""The games' pages."""

from sheets import fate, svalker
from sheets.forms import campaign, posts
from sheets.forms.command import CommandForm
from sheets.pages import PAGES

__all__ = ["PAGES", "forms_of"]

PAGES.update(svalker=svalker.PAGES, fate=fate.PAGES)


def forms_of(system: str) -> dict[str, type[CommandForm]]:
    return {**campaign.FORMS, **posts.FORMS, **PAGES[system].forms}
