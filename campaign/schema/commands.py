"""The commands that every campaign has, whatever its game, and the schemas that depend on the game."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import Field, StringConstraints, TypeAdapter, create_model, model_validator
from pydantic_core import PydanticCustomError

from rules.core.commands import PATCH, Command, Role
from rules.core.schema import NO_NUL, Id, Line, Model, Name
from rules.core.state import HouseRules
from rules.registry import SYSTEMS

M = TypeVar("M", bound=Model)

Language = Literal["en", "ru"]
LONGEST_PAGE = 60_000
Page = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_PAGE, pattern=NO_NUL)]

Username = Annotated[str, StringConstraints(min_length=1, max_length=150, pattern=NO_NUL)]
Words = Annotated[Page, StringConstraints(min_length=1)]


class Voice(StrEnum):
    IN_CHARACTER = "ic"
    OUT_OF_CHARACTER = "ooc"
    NARRATION = "narration"


class WritePost(Command):
    """Writes a post in the log, in Markdown."""

    sender: ClassVar[Role] = Role.SPECTATOR

    type: Literal["post"] = "post"
    text: Words
    character: Id | None = Field(default=None, description="Who speaks, in a post that is in character.")
    voice: Voice | None = Field(default=None, description="`ic` with a `character`, else `ooc`. The GM can narrate.")
    to: Annotated[list[Username], Field(min_length=1, max_length=500)] | None = Field(
        default=None, description="Usernames. It is then a whisper, for them, its sender and the GM."
    )


class EditPost(Command):
    """Replaces the text of a post or line of story of one's own seat, which is then marked as edited."""

    sender: ClassVar[Role] = Role.SPECTATOR

    type: Literal["edit_post"] = "edit_post"
    event: Id
    text: Words
    was: Page | None = Field(default=None, description="The text that the sender saw. Another is not overwritten.")


class Retract(Command):
    """Hides an `event`, or several `events`, from all but the GM, and leaves a gap. The game does not change."""

    sender: ClassVar[Role] = Role.GM

    type: Literal["retract"] = "retract"
    event: Id | None = None
    events: Annotated[list[Id], Field(max_length=200)] = []
    restore: bool = Field(default=False, description="Shows them again.")

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if not self.everything:
            raise PydanticCustomError("missing", "Field required", {"field": "event"})
        return self

    @property
    def everything(self) -> list[str]:
        return ([] if self.event is None else [self.event]) + self.events


class FreeRoll(Command):
    """The server rolls any dice. The game does not change, and the roll cannot be undone."""

    type: Literal["free_roll"] = "free_roll"
    dice: Name = Field(description="Such as `5d6`, `5д6`, `5к6`, `d3`, `2d6 + 1` or `4dF`.")
    label: Line = ""
    character: Id | None = None
    secret: bool = Field(default=False, description="GM only.")


class SayDone(Command):
    """Says that the sender has no more to do in this turn, so that nobody waits for their unspent actions."""

    type: Literal["done"] = "done"
    done: bool = True


class PinNotes(Command):
    """Replaces the campaign's page of notes, which every member can read, and the public link cannot."""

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
    own = (WritePost, EditPost, Retract, FreeRoll, SayDone, PinNotes, Undo, configure_model(system))
    return tagged_union([*SYSTEMS[system].commands, *own], "type")


@cache
def command_reader(system: str) -> TypeAdapter[Command]:
    return TypeAdapter(command_union(system))
