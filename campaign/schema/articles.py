"""The commands for articles."""

from typing import ClassVar, Literal, Self

from pydantic import ConfigDict, Field, model_validator
from pydantic_core import PydanticCustomError

from campaign.schema.fields import Page
from rules.core.commands import PATCH, Command, Role, drop_defaults
from rules.core.schema import Id, Model, Name

MOST_ARTICLES, MOST_NOTES = 1000, 100  # the GM's; each member's
MOST_OLD_TITLES = 20
ARTICLE_PUBLISHED = "article"  # the code of the event that tells of one


class Texts(Model):
    model_config = ConfigDict(json_schema_extra=drop_defaults)

    title: Name = "?"
    text: Page = ""
    gm_text: Page = ""


class WriteArticle(Command):
    """Makes an article, or sets the given fields of one. From a member who is no GM, it is their own notes."""

    model_config = PATCH
    sender: ClassVar[Role] = Role.SPECTATOR
    prose = ("text", "gm_text")

    type: Literal["write_article"] = "write_article"
    article: Id | None = None
    title: Name = "?"
    text: Page = ""
    gm_text: Page = Field(default="", description="GM only, to write and to read.")
    secret: bool = Field(default=True, description="GM only. A new article is, and false publishes it.")
    room: Id | None = Field(default=None, description="Publishes it to who reads this room now; null, to everybody.")
    was: Texts = Field(
        default=Texts(),
        description="Texts as the sender saw them. Edits made since are kept; one of the same paragraph is refused.",
    )

    @model_validator(mode="after")
    def _has_a_title(self) -> Self:
        if self.article is None and "title" not in self.model_fields_set:
            raise PydanticCustomError("missing", "Field required", {"field": "title"})
        return self


class DeleteArticle(Command):
    """Erases an article with its versions. A member who is no GM can erase only their own notes."""

    sender: ClassVar[Role] = Role.SPECTATOR

    type: Literal["delete_article"] = "delete_article"
    article: Id
