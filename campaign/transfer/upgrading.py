"""Bringing an export of an older format up to date, a record or an entry at a time."""

from campaign.transfer import formats
from campaign.transfer.document import ExportedEntry
from rules.core.schema import Json


def upgrade_record(kind: str, data: Json, version: int) -> Json:
    return formats.record_in_format_2(kind, data) if version < 2 else data


def upgrade(entry: ExportedEntry, version: int, party: set[str]) -> None:
    if version < 2:
        for event in entry.events:
            event.params, event.gm_params = formats.params_in_format_2(
                event.code, event.audience, event.params, event.gm_params, of_party=event.character in party
            )
