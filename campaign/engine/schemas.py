"""The schemas that depend on a campaign's game: its commands, and its settings."""

from functools import cache
from typing import Any, Literal

from pydantic import TypeAdapter

from campaign.engine.handlers import HANDLERS
from campaign.games.registry import GAMES
from campaign.schema.building import derive, tagged_union
from campaign.schema.commands import Configure, NewCampaign
from rules.core.commands import Command
from rules.core.play import GameCommand


@cache
def configure_model(system: str) -> type[Configure]:
    rules = GAMES[system].system.house_rules
    return derive(f"Configure{system.title()}", Configure, settings=(rules, rules()))


@cache
def new_campaign_model(system: str) -> type[NewCampaign]:
    rules = GAMES[system].system.house_rules
    return derive(f"New{system.title()}Campaign", NewCampaign, system=(Literal[system], ...), settings=(rules, rules()))


def command_union(system: str) -> Any:
    shared = [model for model in HANDLERS if not issubclass(model, GameCommand | Configure)]
    return tagged_union([*GAMES[system].system.commands, *shared, configure_model(system)], "type")


@cache
def command_reader(system: str) -> TypeAdapter[Command]:
    return TypeAdapter(command_union(system))
