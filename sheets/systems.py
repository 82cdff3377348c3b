from campaign.read import Reader
from sheets import fate, svalker
from sheets.forms import campaign, posts
from sheets.forms.command import CommandForm
from sheets.pages import Pages

PAGES: dict[str, Pages] = {"svalker": svalker.PAGES, "fate": fate.PAGES}


def pages_of(reader: Reader) -> Pages:
    return PAGES[reader.campaign.system_key]


def forms_of(system: str) -> dict[str, type[CommandForm]]:
    return {**campaign.FORMS, **posts.FORMS, **PAGES[system].forms}
