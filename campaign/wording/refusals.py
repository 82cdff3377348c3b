"""The refusals that every game shares."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from campaign.wording import barter, rooms, rulings, world
from campaign.wording.game import Wording
from campaign.wording.lines import Phrase, say
from rules.core.schema import Json


def wrong_dice(params: Json) -> str:
    wanted = ngettext("This roll has %(wanted)s die.", "This roll has %(wanted)s dice.", params["wanted"])
    given = ngettext("You gave %(given)s face.", "You gave %(given)s faces.", params["given"])
    return f"{wanted} {given}" % params


REFUSALS: dict[str, Phrase] = {
    **rooms.REFUSALS,
    **world.REFUSALS,
    **barter.REFUSALS,
    **rulings.REFUSALS,
    "not_found": _("There is no such thing here, or it is not yours to see."),
    "not_found.character": _("There is no such character."),
    "not_found.member": _("This campaign has no such member."),
    "not_found.invite": _("This invite has expired or was revoked. Ask the GM for a new link."),
    "not_found.used_invite": _(
        "This link was for one person, and has been used. If that was you, log in: the campaign is on your home page."
    ),
    "not_found.setup": _("This link has done its job, or is not this server's. Log in instead."),
    "not_found.sign_up": _("To get an account here, ask a GM for an invite link."),
    "not_found.square": _("That square is off the map."),
    "not_found.entry": _("The log has no such entry."),
    "not_found.event": _("The log has no such event."),
    "not_found.roll": _("That roll is not waiting any more."),
    "not_found.item": _("That item is not in the pack."),
    "not_found.condition": _("The character has no such condition."),
    "forbidden.gm_only": _("Only the GM can do that."),
    "forbidden.spectator": _("Spectators can read and write posts, but cannot play."),
    "forbidden.not_yours": _("That is not your character."),
    "spectator": _("%(name)s is a spectator, and cannot have a character."),
    "cannot_act.dead": _("%(name)s is dead."),
    "roll_open": _("%(name)s has a roll that still waits for its dice."),
    "already_rolled": _("This roll already has its dice."),
    "wrong_dice": wrong_dice,
    "same_character": _("It must be another character."),
    "enemy_has_no_player": _("An enemy is run by the GM, and cannot have a player."),
    "one_side": _("A fight needs fighters on at least two sides."),
    "too_many_fighters": _("The limit on fighters is %(most)s."),
    "already_fighting": _("%(name)s is already in the fight."),
    "too_many.items": _("One holder can have at most %(most)s different items."),
    "last_gm": _("A campaign needs a GM. Make somebody else one first."),
    "stale.turn": _("The game has moved on since this page was drawn, so nothing was done."),
    "stale.text": _("Somebody else has changed this text meanwhile. Read theirs before you replace it."),
    "not_a_text": _("“%(name)s” is not a text that this command rewrites."),
    "not_found.addressee": _("This campaign has no member called “%(name)s”."),
    "wrong_voice": _("A post in character needs a character, and no other post takes one."),
    "not_a_post": _("Only posts can be edited. A roll stays as it fell."),
    "not_a_post.reply": _("A reply can be to a post or to a roll, and to nothing else."),
    "not_in_whisper": _("%(name)s cannot read this whisper, and so cannot be awaited in it."),
    "forbidden.awaits_a_player": _("A player can await only the GM. Mention another player with @."),
    "forbidden.not_who_waits": _("Only the post's author or the GM can stop waiting for an answer to it."),
    "hiding_tag": _(
        "%(tag)s hides nothing here: all who read the post would see that text. Nothing was sent. "
        "Take it out, and send it as a whisper."
    ),
    "in_the_past": _("That time has already passed."),
    "in_the_past.day": _("The day of coming back must be tomorrow or later."),
    "retracted": _("The GM has retracted this, so it cannot be edited."),
    "still_waits": _("That roll still waits, and shows on the sheet. Undo it or keep it, and then retract it."),
    "forbidden.not_the_author": _("Only its author can edit a post."),
    "forbidden.only_looking": _("Nothing can be changed from here: this is only a look at the campaign."),
    "no_mail.server": _("This server sends no mail."),
    "no_mail.address": _("Your account has no mail address. Add one on the account page."),
    "no_channel": _("That channel is not switched on, so there is nowhere to send a test."),
    "half_quiet": _("Quiet hours need both a beginning and an end."),
    "nobody_to_nudge": _("Nobody there is awaited, or they have been nudged within the last day."),
    "too_often.tests": _("A test has just been sent. The next can go in %(seconds)s s."),
    "unknown_service.push": _("This server does not know your browser's push service. Whoever runs it can allow that."),
    "unknown_service.keys": _("Your browser gave keys that cannot be used. Try again, or in another browser."),
    "unknown_service.discord": _("That is not the address of a Discord webhook. Copy it from the channel's settings."),
    "archived": _("This campaign is in the archive, so nothing in it can change. The GM can bring it back."),
    "not_archived": _("Only an archived campaign can be deleted. Archive it first."),
    "busy": _("%(name)s is in a fight, or has a part in something that still waits. Settle that first."),
    "already_seated": _("This link is to somebody's old seat, and you already play or run this campaign from another."),
    "already_seated.unconfirmed": _(
        "This link is to the seat of %(name)s, and you have a seat here already. Say that you give yours up."
    ),
    "not_found.seat": _("This campaign has no such empty seat."),
    "too_many.characters": _("A campaign can have at most %(most)s characters. Archive some to make room."),
    "too_many.conditions": _("A character can have at most %(most)s conditions."),
    "too_many.listed": _("This list is full: it holds at most %(most)s."),
    "too_large": _("The request is larger than %(megabytes)s MB."),
    "too_often": _("Too many requests in one minute. Try again in %(seconds)s s."),
    "too_often.uploads": _("The server is receiving other large files. Try again in a minute."),
    "too_deep": _("The JSON is nested more than %(most)s deep."),
    "unstorable.nul": _("A text in it contains a NUL character."),
    "unstorable.number": _("A number in it is far too large."),
    "unstorable.query": _("The query string is not valid UTF-8."),
    "no_file": _("Choose the exported file."),
    "cut_off_file": _("The file is cut off: it ends before the campaign does. Download or copy it again."),
    "foreign_file": _("This is not a campaign exported from Turnkeeper."),
    "newer_file": _(
        "This file is from a newer Turnkeeper: its format is %(version)s, and this server knows up to %(known)s. "
        "Upgrade the server."
    ),
    "newer_file.game": _("This server does not know the game “%(game)s”. The file may be from a newer Turnkeeper."),
    "damaged_file": _("The file is damaged, at “%(place)s”. Export the campaign again, or take another copy."),
    "damaged_file.json": _("The file is damaged, and is not valid JSON: see line %(line)s, near “%(place)s”."),
    "damaged_file.text": _(
        "The file is damaged: line %(line)s, near “%(place)s”, is not Unicode text. An editor must save it as UTF-8."
    ),
    "damaged_file.size": _("The file is damaged: “%(place)s”, at line %(line)s, is too large."),
    "bad_dice": _("“%(text)s” is not a roll. Write it like 5d6, 2d6 + 1, 4dF, 2d20kh1 or 5d6>=5."),
    "bad_dice.label": _("Is “%(text)s” a label, or part of the roll? Put all the dice first, and # before a label."),
    "too_many.dice": _("A roll can have at most %(most)s dice."),
    "too_many.sides": _("A die can have at most %(most)s sides."),
    "stale.roll": _("That roll has changed since you saw it. Look again, and then choose."),
    "newer_format": _("This campaign was saved by a newer Turnkeeper. Upgrade the server to open it."),
    "key_reused": _("This idempotency key was already used for another command."),
    "nothing_to_undo": _("There is nothing to undo."),
    "not_undoable": _("Posts, free rolls, settings, seats, the revealing of a room and undos cannot be undone."),
    "already_undone": _("That has already been undone."),
    "built_on": _("A later move is in the way, and must be undone first: %(move)s"),
    "unknown_time_zone": _("There is no such time zone. Name one like Europe/Moscow."),
    "unknown_kind": _("The kinds of event are: %(kinds)s."),
}


def key_of(code: str, case: str) -> str:
    return f"{code}.{case}" if case else code


def refusal_text(code: str, case: str, params: Json, wording: Wording | None) -> str:
    key = key_of(code, case)
    return str(say(wording.refusals[key] if wording and key in wording.refusals else REFUSALS[key], params))
