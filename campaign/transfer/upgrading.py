"""Bringing an export of an older format up to date, an entry at a time."""

from campaign import formats
from campaign.transfer.document import ExportedEntry


def upgrade(entry: ExportedEntry, version: int, party: set[str]) -> None:
    if version < 2:
        for event in entry.events:
            event.params, event.gm_params = formats.params_in_format_2(
                event.code, event.audience, event.params, event.gm_params, of_party=event.character in party
            )
