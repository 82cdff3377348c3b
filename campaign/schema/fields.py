"""The types of fields that commands, replies and exports share."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field, StringConstraints

from rules.core.schema import NO_NUL

Language = Literal["en", "ru"]
LONGEST_PAGE = 60_000
Page = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_PAGE, pattern=NO_NUL)]
Words = Annotated[Page, StringConstraints(min_length=1)]
# Dates near year 1 or 9999 overflow when converted to some time zones.
Moment = Annotated[AwareDatetime, Field(ge=datetime(1970, 1, 1, tzinfo=UTC), le=datetime(9000, 1, 1, tzinfo=UTC))]
