"""A sheet as lines of text."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from campaign.games.fate.wording import terms
from campaign.games.fate.wording.events import sheet_label
from campaign.wording.lines import counted, signed
from rules.fate.view import Sheet, Stranger


def rows(sheet: Sheet | Stranger) -> Iterator[tuple[str, Any]]:
    yield _("State"), "" if sheet.status == "active" else terms.STATUSES[sheet.status]
    if isinstance(sheet, Sheet):
        yield _("Aspects"), "; ".join(sheet.aspects)
        yield _("Skills"), ", ".join(f"{terms.skill(skill)} {signed(rating)}" for skill, rating in sheet.skills.items())
        yield _("Stunts"), "; ".join(sheet.stunts)
        yield _("Fate tokens"), sheet.tokens
        yield _("Refresh"), sheet.refresh
        for name, track in {"physical": sheet.physical, "mental": sheet.mental, **sheet.tracks}.items():
            yield sheet_label(f"stress:{name}"), f"{track.stress}/{track.max_stress}"
            yield from ((sheet_label(f"{slot}:{name}"), text) for slot, text in track.consequences.items())
        yield _("Conditions"), ", ".join(condition.name for condition in sheet.conditions)
        yield _("Items"), ", ".join(counted(item.name, item.quantity) for item in sheet.items)
    yield _("Looks"), sheet.looks
    yield _("History"), getattr(sheet, "history", "")
    yield _("GM's private notes"), getattr(sheet, "gm_notes", "")
