"""Writing, publishing and deleting articles."""

from itertools import chain

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign.articles import saving
from campaign.engine.handling import Execution, Result
from campaign.log import causes, revisions, search, visibility
from campaign.models import Article, Audience, Event
from campaign.schema.articles import (
    ARTICLE_PUBLISHED,
    MOST_ARTICLES,
    MOST_NOTES,
    MOST_OLD_TITLES,
    DeleteArticle,
    Texts,
    WriteArticle,
)
from campaign.schema.fields import LONGEST_PAGE
from campaign.text.embeds import uploads_in
from campaign.text.merging import merged
from campaign.text.titles import Titles
from campaign.uploads.access import require_fetchable
from rules.core.events import Audience as Kind
from rules.core.events import Event as GameEvent
from rules.core.refusals import Forbidden, Invalid, Missing, Refusal, Stale
from rules.core.rooms import NO_ROOM


def own_article(run: Execution, key: str) -> Article:
    """One that the sender may change."""
    if (article := visibility.readable_articles(run.seat).select_related("audience").filter(key=key).first()) is None:
        raise Missing("article", field="article")
    if not (run.seat.is_gm or article.owner_id == run.seat.id):
        raise Forbidden("gm_only")
    return article


def new_article(run: Execution) -> Article:
    campaign, audiences = run.seat.campaign, visibility.Audiences(run.seat.campaign)
    owner, most = (None, MOST_ARTICLES) if run.seat.is_gm else (run.seat, MOST_NOTES)
    if campaign.articles.filter(owner=owner).count() >= most:
        raise Refusal("too_many", case="listed", most=most)
    audience = audiences.of(Kind.WHISPER, NO_ROOM, [owner.key]) if owner else audiences.of(Kind.GM, NO_ROOM)
    return Article(campaign=campaign, owner=owner, audience=audience)


def new_texts(article: Article, command: WriteArticle) -> dict[str, str]:
    """Those that change, with what others have written since the sender saw them."""
    texts = command.model_dump(include=set(saving.TEXTS), exclude_unset=True)
    for field, seen in command.was.given(Texts).items():
        if field in texts:
            both = merged(seen, getattr(article, field), texts[field])
            if both is None or len(both) > LONGEST_PAGE:
                raise Stale("stale", case="text", field=field)
            texts[field] = both
    return {field: text for field, text in texts.items() if text != getattr(article, field)}


def announcement(run: Execution, article: Article, command: WriteArticle) -> GameEvent | None:
    """The event of publishing it, if the command does. One that is out already gets new readers only by `room`."""
    given, is_secret = command.model_fields_set, visibility.is_for_gm_alone(article.audience.kind)
    if command.secret if "secret" in given else is_secret:
        if command.room:
            raise Invalid("secret_with_room", field="room")
        return None
    if not (is_secret or "room" in given):
        return None
    room = run.state.rooms.require_writable(command.room, run.seat.as_seat()).id if command.room else NO_ROOM
    params = {"article": article.key, "title": article.title}
    return GameEvent(Kind.EVERYONE, ARTICLE_PUBLISHED, run.state.turn, params=params).within(run.state.rooms, room)


def audience_after(run: Execution, article: Article, command: WriteArticle, news: GameEvent | None) -> Audience:
    old, audiences = article.audience, visibility.Audiences(run.seat.campaign)
    if news is None:
        return audiences.of(Kind.GM, NO_ROOM) if "secret" in command.model_fields_set and command.secret else old
    if news.audience is Kind.EVERYONE and visibility.is_public(old.kind) and old.room == news.room:
        return old
    # Those who have left the room keep what they were given there.
    earlier = visibility.listed_seats(old.id, old.kind) if old.room == news.room else []
    return audiences.of(news.audience, news.room, [*news.readers, *earlier])


def announcements(run: Execution, article: Article) -> QuerySet[Event]:
    return run.seat.campaign.events.filter(code=ARTICLE_PUBLISHED, params__article=article.key).select_related(
        "audience"
    )


def retract_announcements(run: Execution, article: Article) -> None:
    events = announcements(run, article).filter(retracted=False)
    revisions.advance(run.seat.campaign, list(events))
    causes.note_changes(run.seat.campaign, events)
    events.update(retracted=True)


def retitle_announcements(run: Execution, article: Article) -> None:
    """An earlier title is for the GMs alone, like the rest of an earlier version."""
    for event in announcements(run, article).filter(retracted=False):
        event.params["title"] = article.title
        event.save(update_fields=["params"])
        search.save([search.index(run.seat.campaign.wording, event, None)])
        causes.note_changes(run.seat.campaign, [event])


def keep_title_for_links(run: Execution, article: Article) -> None:
    """Unless only the GMs have known it, and nothing links to it: a player could then test guesses at it."""
    old = Titles([(article.title, True)])
    linked = (title for pair in run.seat.campaign.articles.values_list("links", "gm_links") for title in chain(*pair))
    if not visibility.is_for_gm_alone(article.audience.kind) or any(map(old.find, set(linked))):
        article.old_titles = [*article.old_titles, article.title][-MOST_OLD_TITLES:]


def rewrite(run: Execution, article: Article, texts: dict[str, str]) -> None:
    if article.pk and "title" in texts:
        keep_title_for_links(run, article)
    if article.pk:
        article.versions.create(**{field: getattr(article, field) for field in (*saving.TEXTS, "editor", "saved")})
    for field, value in (texts | {"editor": run.seat.name, "saved": timezone.now()}).items():
        setattr(article, field, value)
    shown_before = uploads_in(article.html)
    saving.render(article, texts)
    # A merged text may show a picture that the text as it was sent did not.
    require_fetchable(run.seat, run.state, uploads_in(article.html) - shown_before, "text")


def write(run: Execution, command: WriteArticle) -> Result:
    article = new_article(run) if command.article is None else own_article(run, command.article)
    if not run.seat.is_gm and "gm_text" in command.model_fields_set | command.was.model_fields_set:
        raise Forbidden("gm_only")
    if article.owner_id and (command.room or not command.secret):
        raise Refusal("own_notes", field="secret") if run.seat.is_gm else Forbidden("gm_only")

    if texts := new_texts(article, command):
        rewrite(run, article, texts)

    old, news = article.audience, None
    if not article.owner_id:
        article.audience = audience_after(run, article, command, news := announcement(run, article, command))
    saving.save(article)

    is_moved = article.audience != old
    if is_moved and not (news and (news.audience is Kind.EVERYONE or news.room == old.room)):
        retract_announcements(run, article)
    if "title" in texts and not visibility.is_for_gm_alone(old.kind):
        retitle_announcements(run, article)
    if is_moved or texts.keys() - {"gm_text"}:
        revisions.advance_audiences(run.seat.campaign, {old, article.audience})
    elif texts:
        revisions.advance_seats(run.seat.campaign, Q(role=run.seat.role), and_link=False)
    created = article.key if command.article is None else None
    return Result([news] if news and is_moved else [], {"reply": {"created": created}})


def delete(run: Execution, command: DeleteArticle) -> Result:
    article = own_article(run, command.article)
    retract_announcements(run, article)
    revisions.advance_audiences(run.seat.campaign, [article.audience])
    article.delete()
    return Result()
