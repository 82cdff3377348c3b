"""Bringing an export of an older format up to date, a record or an entry at a time."""

from campaign.models import Campaign
from campaign.transfer import formats
from campaign.transfer.document import ExportedEntry, Head
from rules.core.schema import Json


def upgrade_head(head: Head) -> None:
    if head.version < 2:
        head.campaign.classic_notes = True


def upgrade_record(kind: str, data: Json, version: int) -> Json:
    return formats.record_in_format_2(kind, data) if version < 2 else data


def rooms_to_add(version: int) -> list[Json]:
    return formats.rooms_in_format_2() if version < 2 else []


def upgrade_entry(entry: ExportedEntry, version: int, party: set[str]) -> None:
    if version < 2:
        for event in entry.events:
            event.room, event.classic = "first", event.text is not None
            event.params, event.gm_params = formats.params_in_format_2(
                event.code, event.audience, event.params, event.gm_params, of_party=event.character in party
            )


def upgrade_campaign(campaign: Campaign, version: int) -> None:
    """The steps that need both the records and the log."""
    if version < 2 and campaign.system_key == "fate":
        formats.link_stories_in_format_2(campaign.records, campaign.events)
