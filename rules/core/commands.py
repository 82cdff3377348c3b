"""What commands have in common, whatever the game."""

import pkgutil
from enum import StrEnum
from functools import cache
from importlib import import_module
from typing import Annotated, ClassVar, Self, TypeVar

from pydantic import ConfigDict, Field, model_validator
from pydantic_core import PydanticCustomError

from rules.core.refusals import Invalid, Stale
from rules.core.schema import Id, Json, Model, Text


class Role(StrEnum):
    """In rising order of what a seat may do."""

    SPECTATOR = "spectator"
    PLAYER = "player"
    GM = "gm"

    def covers(self, other: "Role") -> bool:
        ranks = list(Role)
        return ranks.index(self) >= ranks.index(other)


def require_type(schema: Json) -> None:
    """Marks `type` as required in the JSON schema. Its default is only a convenience for Python callers."""
    schema["required"] = ["type", *schema.get("required", [])]


def drop_defaults(schema: Json) -> None:
    """Removes the defaults from the JSON schema, for a command in which an omitted field is left unchanged."""
    for field in schema["properties"].values():
        field.pop("default", None)


def describe_patch(schema: Json) -> None:
    require_type(schema)
    drop_defaults(schema)


PATCH = ConfigDict(json_schema_extra=describe_patch)


class Command(Model):
    model_config = ConfigDict(json_schema_extra=require_type)

    sender: ClassVar[Role] = Role.PLAYER
    prose: ClassVar[tuple[str, ...]] = ()  # its fields of free text, which others will read

    type: str
    turn: Annotated[int, Field(ge=0, le=1_000_000)] | None = Field(
        default=None, description="The turn that the sender saw. If the game is at another, the command is refused."
    )
    round: Annotated[int, Field(ge=0, le=1_000_000)] | None = Field(default=None, description="Likewise, in a fight.")

    @classmethod
    def type_name(cls) -> str:
        return str(cls.model_fields["type"].default)

    def canonical(self) -> str:
        """A serialisation that is identical each time the same command is sent."""
        return self.type + self.model_dump_json(exclude_unset=True)


class ForSeveral(Model):
    """Names one `character`, or several `characters`."""

    character: Id | None = None
    characters: Annotated[list[Id], Field(max_length=500)] = []

    @model_validator(mode="after")
    def _names_somebody(self) -> Self:
        if not self.everyone:
            raise PydanticCustomError("missing", "Field required", {"field": "character"})
        return self

    @property
    def everyone(self) -> list[str]:
        return list(dict.fromkeys(([] if self.character is None else [self.character]) + self.characters))


class InRoom(Model):
    """For a command that acts on one room's fight."""

    room: Id | None = Field(default=None, description="Needed only when several rooms have a fight or a conflict.")


class Rewrite(Model):
    """For a command that replaces texts which somebody else may be rewriting too."""

    was: Annotated[dict[Id, Text], Field(max_length=10)] = Field(
        default={}, description="Texts, by field, as the sender saw them. If one has changed since, this is refused."
    )

    def require_unchanged(self, record: Model) -> None:
        for field, text in self.was.items():
            # Allow only fields that the command can write, or `was` could be used to guess secret texts.
            if field not in type(self).model_fields or not isinstance(now := getattr(record, field, None), str):
                raise Invalid("not_a_text", field="was", name=field)
            if now != text:
                raise Stale("stale", case="text", field=field)


C = TypeVar("C", bound=Command)


@cache
def commands_in(package: str, base: type[C]) -> tuple[type[C], ...]:
    """The commands that a package defines: each subclass of `base` that gives its `type` a value."""
    found = []
    for info in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        for value in vars(import_module(info.name)).values():
            is_defined_here = isinstance(value, type) and value.__module__ == info.name
            if is_defined_here and issubclass(value, base) and not value.model_fields["type"].is_required():
                found.append(value)
    if len({command.type_name() for command in found}) < len(found):
        raise TypeError(f"Two commands of {package} have the same `type`. A subclass needs its own.")
    return tuple(found)
