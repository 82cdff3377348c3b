"""The commands that every campaign has, whatever its game, and the schemas that depend on the game."""

from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import Field, StringConstraints, TypeAdapter, create_model

from rules.commands import PATCH, Command, Role
from rules.registry import SYSTEMS
from rules.schema import NO_NUL, Id, Model, Name
from rules.system import HouseRules

M = TypeVar("M", bound=Model)

Language = Literal["en", "ru"]
Page = Annotated[str, StringConstraints(strip_whitespace=True, max_length=60_000, pattern=NO_NUL)]


class WritePost(Command):
    """Writes a post in the log."""

    sender: ClassVar[Role] = Role.SPECTATOR

    type: Literal["post"] = "post"
    text: Annotated[Page, StringConstraints(min_length=1)]


class PinNotes(Command):
    """Replaces the campaign's page of notes, which every member can read."""

    sender: ClassVar[Role] = Role.GM

    type: Literal["pin_notes"] = "pin_notes"
    text: Page
    was: Page | None = Field(default=None, description="The notes that the sender saw. Others are not overwritten.")


class Undo(Command):
    """Takes back `entry`, or else the last entry that changed the game."""

    sender: ClassVar[Role] = Role.GM

    type: Literal["undo"] = "undo"
    entry: Id | None = None
    with_later: bool = Field(default=False, description="Also takes back the later entries that have built on it.")


class Configure(Command):
    """Changes the given details of the campaign; `settings` merge key by key."""

    model_config = PATCH
    sender: ClassVar[Role] = Role.GM

    type: Literal["configure"] = "configure"
    name: Name = "?"
    language: Language = "en"
    settings: HouseRules = HouseRules()


class NewCampaign(Model):
    name: Name
    system: str
    language: Language | None = Field(default=None, description="Of what the rules name; the caller's by default.")
    settings: HouseRules = HouseRules()


def derive(name: str, base: type[M], **fields: Any) -> type[M]:
    """A subclass with fields whose types are known only at run time; each is `(type, default)`."""
    return create_model(name, __base__=base, __doc__=base.__doc__, **fields)


def any_of(options: Iterable[Any]) -> Any:
    return reduce(or_, options)


def tagged_union(models: list[type[Model]], tag: str) -> Any:
    return Annotated[any_of(models), Field(discriminator=tag)]


@cache
def configure_model(system: str) -> type[Configure]:
    rules = SYSTEMS[system].house_rules
    return derive(f"Configure{system.title()}", Configure, settings=(rules, rules()))


@cache
def new_campaign_model(system: str) -> type[NewCampaign]:
    rules = SYSTEMS[system].house_rules
    return derive(f"New{system.title()}Campaign", NewCampaign, system=(Literal[system], ...), settings=(rules, rules()))


def command_union(system: str) -> Any:
    return tagged_union([*SYSTEMS[system].commands, WritePost, PinNotes, Undo, configure_model(system)], "type")


@cache
def command_reader(system: str) -> TypeAdapter[Command]:
    return TypeAdapter(command_union(system))
