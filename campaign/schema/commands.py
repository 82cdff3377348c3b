"""The commands that every campaign has, whatever its game. `campaign.engine.handlers` says what carries each out."""

from datetime import date
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator
from pydantic_core import PydanticCustomError

from campaign.schema.fields import Language, Moment, Page, Words
from campaign.schema.posts import Voice
from rules.core.commands import PATCH, Command, Role
from rules.core.schema import Id, Line, Model, Name, Username
from rules.core.state import HouseRules


class WritePost(Command):
    """Writes a post in the story."""

    sender: ClassVar[Role] = Role.SPECTATOR
    prose = ("text",)

    type: Literal["post"] = "post"
    text: Words
    room: Id | None = Field(default=None, description="That of its `character` by default, or of the sender's own.")
    character: Id | None = Field(default=None, description="Who speaks, in a post that is in character.")
    voice: Voice | None = Field(default=None, description="`ic` with a `character`, else `ooc`. The GM can narrate.")
    to: Annotated[list[Username], Field(min_length=1, max_length=500)] | None = Field(
        default=None,
        description="Usernames of readers of the room. It is then a whisper, for them, its sender and the GM.",
    )
    awaits: Annotated[list[Username], Field(max_length=500)] = Field(
        default=[], description="Usernames of those who then owe a post in the room. A player can await only a GM."
    )
    reply_to: Id | None = Field(default=None, description="The event of a post or a roll.")


class EditPost(Command):
    """Replaces the text of a post or line of story of one's own seat, which is then marked as edited."""

    sender: ClassVar[Role] = Role.SPECTATOR
    prose = ("text",)

    type: Literal["edit_post"] = "edit_post"
    event: Id
    text: Words
    was: Page | None = Field(default=None, description="The text that the sender saw. Another is not overwritten.")


class WithdrawPost(Command):
    """Erases a post or line of story of one's own seat, for the GM too, and leaves a gap."""

    sender: ClassVar[Role] = Role.SPECTATOR

    type: Literal["withdraw_post"] = "withdraw_post"
    event: Id


class LiftWait(Command):
    """Stops a post from awaiting anybody, or one `member`. It is for the post's author and the GM."""

    sender: ClassVar[Role] = Role.SPECTATOR

    type: Literal["lift_wait"] = "lift_wait"
    event: Id
    member: Username | None = None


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

    prose = ("dice", "label")

    type: Literal["free_roll"] = "free_roll"
    dice: Name = Field(description="Such as `5d6`, `5д6`, `2d6 + 1`, `4dF`, `2d20kh1` or `5d6>=5`; then any label.")
    label: Line = ""
    room: Id | None = Field(default=None, description="That of its `character` by default, or of the sender's own.")
    character: Id | None = None
    secret: bool = Field(default=False, description="For the GM's eyes, and its sender's.")


class SayDone(Command):
    """Says that the sender has no more to do in this turn, so that nobody waits for their unspent actions."""

    type: Literal["done"] = "done"
    done: bool = True


class BeAway(Command):
    """Says that a member is away. Nobody waits for them, and the GM is asked for their decisions."""

    sender: ClassVar[Role] = Role.SPECTATOR

    type: Literal["away"] = "away"
    until: date | None = Field(description="The day on which they are back; null if they are back now.")
    member: Username | None = Field(default=None, description="The sender by default. Only the GM can name another.")


class SetDeadline(Command):
    """Sets the time by which the GM means to end this turn. Nothing happens by itself when it passes."""

    sender: ClassVar[Role] = Role.GM

    type: Literal["set_deadline"] = "set_deadline"
    deadline: Moment | None = Field(description="Null takes it away.")


class Nudge(Command):
    """Reminds those who are awaited of their move. Each can be nudged once a day."""

    sender: ClassVar[Role] = Role.GM

    type: Literal["nudge"] = "nudge"
    member: Username | None = Field(default=None, description="All who can be nudged, by default.")


class PinNotes(Command):
    """Replaces the campaign's premise, which every member can read, and the public link cannot."""

    sender: ClassVar[Role] = Role.GM
    prose = ("text",)

    type: Literal["pin_notes"] = "pin_notes"
    text: Page
    on_invite: bool | None = Field(default=None, description="Anybody with an invite link reads them too.")
    was: Page | None = Field(default=None, description="The notes that the sender saw. Others are not overwritten.")


class Undo(Command):
    """Takes back `entry`, or else the last entry that changed the game."""

    sender: ClassVar[Role] = Role.GM

    type: Literal["undo"] = "undo"
    entry: Id | None = None
    room: Id | None = Field(default=None, description="Without `entry`: the last one of this room, or of no room.")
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
