from campaign.read import Reader
from sheets import svalker
from sheets.pages import Pages

PAGES: dict[str, Pages] = {"svalker": svalker.PAGES}


def pages_of(reader: Reader) -> Pages:
    return PAGES[reader.campaign.system_key]
