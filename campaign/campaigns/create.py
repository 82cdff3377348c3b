"""Starting a campaign: an empty one, or the sample game."""

import random
import time
from pathlib import Path

from django.db import transaction
from django.utils import translation

from campaign.campaigns import lifecycle
from campaign.db import store
from campaign.engine.execute import execute
from campaign.engine.reader import Reader
from campaign.engine.schemas import new_campaign_model
from campaign.games.installed import Stage
from campaign.games.registry import GAMES
from campaign.log import visibility
from campaign.log.append import announce
from campaign.models import Campaign, Membership, User
from campaign.schema.commands import NewCampaign
from campaign.uploads import storing
from campaign.wording.language import current_language
from rules.core.commands import Command, Role
from rules.core.dice import Dice
from rules.core.schema import Json

# Seconds between a sample's commands, so that other writers, which poll for SQLite's lock, can get it.
PAUSE = 0.01


@transaction.atomic
def create_campaign(user: User, wanted: NewCampaign) -> Campaign:
    campaign = Campaign.objects.create(
        name=wanted.name,
        system_key=wanted.system,
        language=wanted.language or current_language(),
        house_rules=wanted.settings.dump(),
    )
    visibility.Audiences(campaign).create_ready_made()
    seat = Membership.objects.create(campaign=campaign, user=user, name=user.username, role=Role.GM)
    state = store.load(campaign)
    state.begin()
    # The starter kit is part of the initial state: it is not logged, and cannot be undone.
    with translation.override(campaign.language):
        for command in GAMES[campaign.system_key].starter_kit():
            campaign.system.resolve(state, seat.as_seat(), command, Dice())
    store.save(campaign, state.changed_rows())
    announce(seat, "founded", member=seat.name, campaign=campaign.name)
    return campaign


def create_sample(user: User, system: str) -> Campaign:
    """Plays the first days with real commands. The dice are seeded, as the story is written around them.

    Each command has its own transaction, so that other campaigns are not blocked meanwhile.
    """
    sample = GAMES[system].sample
    campaign = create_campaign(user, new_campaign_model(system)(name=str(sample.name), system=system))
    seat = campaign.seats.get()
    dice = Dice(random.Random(sample.seed))

    def send(command: Command) -> Json:
        time.sleep(PAUSE)
        reply: Json = execute(user, campaign.id, command, dice=dice).reply
        return reply

    def upload(file: Path) -> str:
        return storing.add_bundled(seat, file).key

    try:
        sample.script(Stage(send, lambda: Reader(seat).whole_game, upload, seat.name))
    except Exception:
        lifecycle.purge(campaign)
        raise
    return campaign
