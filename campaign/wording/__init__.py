"""Events and refusals as sentences, in the reader's language.

Sentences are in the present tense with names in the nominative, which keeps the Russian free of gender and case.
"""

from django.utils import translation

from campaign.games.fate import wording as fate
from campaign.games.svalker import wording as svalker
from campaign.models import Campaign
from campaign.wording.base import Wording

WORDINGS: dict[str, Wording] = {"svalker": svalker.WORDING, "fate": fate.WORDING}


def wording_of(campaign: Campaign) -> Wording:
    return WORDINGS[campaign.system_key]


def current_language() -> str:
    return translation.get_supported_language_variant(translation.get_language() or "en")
