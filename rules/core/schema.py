"""The building blocks of every command and stored record."""

import unicodedata
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, StringConstraints

Json = dict[str, Any]

# PostgreSQL cannot store NUL, and a line break in a name would split a sentence of the log.
ONE_LINE = r"^[^\x00-\x1f]*$"
NO_NUL = r"^[^\x00]*$"

Id = Annotated[str, StringConstraints(max_length=100, pattern=ONE_LINE)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100, pattern=ONE_LINE)]
NameOrBlank = Annotated[str, StringConstraints(strip_whitespace=True, max_length=100, pattern=ONE_LINE)]
Username = Annotated[str, StringConstraints(min_length=1, max_length=150, pattern=NO_NUL)]
Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=300, pattern=ONE_LINE)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=20_000, pattern=NO_NUL)]


def fold(name: str) -> str:
    """For matching names that people type: in any case, and with or without the dots on ё."""
    return name.casefold().replace("ё", "е")


def caseless(name: str) -> str:
    """For matching usernames. It keeps ё apart from е, as two accounts may differ in that alone."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


def squeeze(name: str) -> str:
    return " ".join(fold(name).split())


def match_name(typed: str, names: Iterable[str]) -> str | None:
    """The entry of `names` that matches `typed`, ignoring case and spacing."""
    return next((name for name in names if squeeze(name) == squeeze(typed)), None)


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", serialize_by_alias=True)

    def dump(self) -> Json:
        return self.model_dump(mode="json")

    def pick(self, fields: "type[Model]") -> Json:
        """This model's values of the fields that `fields` declares."""
        return {name: getattr(self, name) for name in fields.__pydantic_fields__}

    def given(self, fields: "type[Model]") -> Json:
        """Like `pick`, but only the fields that were set explicitly."""
        return {name: value for name, value in self.pick(fields).items() if name in self.model_fields_set}


class Stored(Model):
    """A record of the game, found by an id that is unique in its campaign."""

    id: str
