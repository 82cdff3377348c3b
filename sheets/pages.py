"""What a game system adds to the pages, besides its templates."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from campaign.read import Reader
from sheets.forms.command import CommandForm


@dataclass(frozen=True)
class Pages:
    forms: Mapping[str, type[CommandForm]]
    # Each gives its template's own context.
    table: Callable[[Reader], dict[str, Any]]
    sheet: Callable[[Reader, Any], dict[str, Any]]
