"""Drafts on the server."""

import json

import pytest

from campaign.accounts import drafts
from campaign.campaigns import lifecycle, members
from campaign.models import Draft, Post
from tests.support.party import problem


def content(text):
    return {"form": "/campaigns/x/do/post/", "fields": {"text": [text]}, "text": text}


def put(party, sequence, text, key="a", by=None):
    body = {"sequence": sequence, "content": text and content(text)}
    return (by or party.anna).api("PUT", party.url("api:draft", key), body)


def texts(party, by=None):
    return [draft["content"]["text"] for draft in party.read("drafts", by=by or party.anna)["results"]]


def test_a_save_that_comes_late_neither_replaces_nor_reopens_a_draft(party):
    put(party, 2, "Newer")
    put(party, 1, "Older")
    put(party, 1, None)
    assert texts(party) == ["Newer"]
    put(party, 2, None)
    put(party, 2, "Newer")
    assert texts(party) == []
    put(party, 3, "Typed on")
    assert texts(party) == ["Typed on"]


def test_sending_a_form_closes_its_draft_even_before_that_has_arrived(party):
    party.anna.post(party.url("fill_in", "post"), {"text": "Hello", "draft": "a.4"})
    put(party, 4, "Hello")
    assert (texts(party), Post.objects.count()) == ([], 1)


def test_a_draft_is_its_authors_alone(party):
    put(party, 1, "Psst")
    seat = party.seat(party.anna)
    assert texts(party, party.gm) == []
    assert party.gm.get(party.url("drafts").replace(party.id, f"{party.id}-as-{seat.key}")).status_code == 403
    assert b"Psst" not in party.gm.api("GET", party.url("api:export")).getvalue()
    members.remove(party.gm.user, party.id, seat.key)
    members.accept(party.stranger.user, members.invite(party.seat(party.gm), members.NewInvite(seat=seat.key)).code)
    assert texts(party, party.stranger) == []


def test_a_tab_left_open_does_not_give_its_drafts_to_the_next_user(party):
    draft = json.dumps({"id": "a", "sequence": 1, "content": content("Psst")})
    assert party.boris.post(party.url("drafts", user="anna"), {"draft": draft}).status_code == 403
    assert not Draft.objects.exists()


def test_drafts_go_with_their_campaign(party):
    put(party, 1, "Psst")
    lifecycle.set_archived(party.gm.user, party.id, archived=True)
    lifecycle.delete(party.gm.user, party.id)
    assert not Draft.objects.exists()


def test_past_the_limit_a_new_draft_is_refused_and_the_old_can_still_be_edited(party, monkeypatch):
    monkeypatch.setattr(drafts, "MOST_DRAFTS", 1)
    put(party, 1, "One")
    problem(put(party, 1, "Two", key="b"), 422, "too_many")
    put(party, 2, "One, and more")
    assert texts(party) == ["One, and more"]


@pytest.mark.parametrize("page", ["//elsewhere.invalid/", "/\\elsewhere.invalid", "javascript:alert(1)"])
def test_a_draft_leads_nowhere_but_to_this_site(party, page):
    body = {"sequence": 1, "content": content("Hello") | {"page": page}}
    problem(party.anna.api("PUT", party.url("api:draft", "a"), body), 400)


def test_addressees_that_are_sent_as_a_field_are_not_dropped(party):
    assert party.anna.post(party.url("fill_in", "post"), {"text": "Psst", "to": "boris"}).status_code == 409
    assert not Post.objects.exists()
