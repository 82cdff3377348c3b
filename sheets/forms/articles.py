"""Articles, a member's own notes, and the campaign's premise."""

from functools import cached_property

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.articles.reading import ArticleView, Version
from campaign.articles.saving import TEXTS
from campaign.models import Entry
from campaign.schema import commands
from campaign.schema.articles import DeleteArticle, WriteArticle
from campaign.text.merging import merged
from rules.core.refusals import Forbidden
from rules.core.schema import Json
from sheets.forms.command import CommandForm, PatchForm
from sheets.forms.fields import Words
from sheets.forms.readers import read_by, readers_of
from sheets.forms.seen import as_sent, fingerprint

LOOKED_BACK = 50  # versions


class WorldForm(CommandForm):
    tab = "world"
    announces = False

    @cached_property
    def article(self) -> ArticleView:
        """The one that the URL names."""
        article = self.reader.articles.get(self.query.get("article", ""))
        if not (self.reader.seat.is_gm or article.mine):
            raise Forbidden("gm_only")
        return article

    def article_readers(self) -> list[str] | None:
        return self.reader.articles.readers_of(self.article.id)

    def who_reads_it(self) -> str:
        readers = self.article_readers()
        return str(_("Everybody reads it, and so does the public link.") if readers is None else read_by(readers))

    def whole_payload(self) -> Json:
        """Without the room in view, which would publish it there."""
        return self.payload()

    def destination(self, entry: Entry) -> str:
        return reverse("article", args=[self.reader.address, entry.reply["created"] or self.article.id])


class NewArticleForm(WorldForm):
    model = WriteArticle
    names = TEXTS
    formatted = ("text", "gm_text")

    def prepare(self) -> None:
        self.fields["title"].required, self.fields["title"].initial = True, None
        self.fields["text"].widget.attrs["rows"] = 14
        self.fields["text"].help_text = _("[[A title]] links to an article or a character, in any form of its words.")
        if self.reader.seat.is_gm:
            self.title, self.intro = _("A new article"), _("It is secret until you publish it.")
        else:
            del self.fields["gm_text"]
            self.title, self.intro = _("A new note"), _("Only you and the GM can read it.")


class EditArticleForm(NewArticleForm, PatchForm):
    about = ("article",)

    def prepare(self) -> None:
        super().prepare()
        self.title = _("Edit the note") if self.article.owner else _("Edit the article")
        self.intro, self.initial = self.who_reads_it(), self.current()

    def readers(self) -> list[str] | None:
        return self.article_readers()

    def current(self) -> Json:
        return self.article.model_dump(include=set(self.fields))

    def merge(self) -> list[tuple[str, str]]:
        """Two people's edits of one text are joined, unless they are of the same paragraph."""
        for name in (name for name in self.formatted if name in self.fields):
            if (seen := self.seen.get(name, "")) in (self.now.get(name, ""), self.sent.get(name, "")):
                continue
            earlier = self.reader.articles.earlier_texts(self.article.id, name, LOOKED_BACK)
            base = next((text for text in earlier if fingerprint(as_sent([text])) == seen), None)
            typed = Words().to_python(self.data.get(name)) or ""
            if base is not None and (both := merged(base, self.initial[name], typed)) is not None:
                self.data = self.data.copy()
                self.data[name], self.seen[name] = both, self.now.get(name, "")
                del self.sent  # clear the cached property, as `data` has changed
        return super().merge()


class PublishToRoomForm(WorldForm):
    """To the room in view, and only for the readers that its sender saw."""

    model = WriteArticle
    gm_only = announces = True
    submit = _("Publish")

    def prepare(self) -> None:
        names = {"title": self.article.title, "room": self.reader.room.name}
        self.title = _("Publish “%(title)s” in “%(room)s”") % names
        if (readers := self.readers()) is None:
            self.intro = _("That room is open, so everybody will read it, and so will the public link.")
        else:
            later = _("Those who come later do not get it, unless you publish it again.")
            self.intro = f"{read_by(readers)} {later}"

    def readers(self) -> list[str] | None:
        return readers_of(self.reader.room)

    def whole_payload(self) -> Json:
        return {"article": self.article.id, "secret": False, "room": self.reader.room.id}


class RestoreVersionForm(WorldForm):
    model = WriteArticle
    gm_only = True
    title = _("Bring this version back")
    submit = _("Bring back")

    def prepare(self) -> None:
        self.version: Version = self.reader.articles.version(self.article.id, self.query.get("version", ""))
        kept = _("The present version is kept among the earlier ones.")
        self.intro = f"{self.who_reads_it()} {kept}"

    def readers(self) -> list[str] | None:
        return self.article_readers()

    def whole_payload(self) -> Json:
        return {"article": self.article.id, **self.version.model_dump(include=set(TEXTS))}


class DeleteArticleForm(WorldForm):
    model = DeleteArticle
    about = ("article",)
    title = submit = _("Delete")

    def prepare(self) -> None:
        warning = _("“%(title)s” will be erased, with its earlier versions. That cannot be undone.")
        self.intro = warning % {"title": self.article.title}

    def destination(self, entry: Entry) -> str:
        return reverse("world", args=[self.reader.address])


class PremiseForm(CommandForm):
    model = commands.PinNotes
    names = ("text", "on_invite")
    formatted = ("text",)
    title = _("The premise")
    intro = _("A few paragraphs for every member: what the game is about. Lore and plots belong in articles.")
    tab = "world"
    edits = True

    def prepare(self) -> None:
        self.initial = {"text": self.reader.campaign.notes, "on_invite": self.reader.campaign.notes_on_invite}
        self.fields["text"].required = False
        self.fields["text"].widget.attrs["rows"] = 10


FORMS: dict[str, type[CommandForm]] = {
    "new_article": NewArticleForm,
    "edit_article": EditArticleForm,
    "publish_article": PublishToRoomForm,
    "restore_version": RestoreVersionForm,
    "delete_article": DeleteArticleForm,
    "pin_notes": PremiseForm,
}
