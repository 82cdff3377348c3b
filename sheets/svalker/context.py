"""The game's view, arranged as the sheet, the story and the table show it."""

from functools import partial
from typing import Any

from campaign.engine.reader import Reader
from rules.core.commands import Command
from rules.svalker.day.action import Action, every_action
from rules.svalker.day.actions import Hunt
from rules.svalker.items.item import Kind
from rules.svalker.terms import Status
from rules.svalker.view import OpenRoll, Sheet, Stranger
from sheets.forms.choices import living, whole_party
from sheets.forms.readers import StoryBox
from sheets.svalker.buttons import Buttons, has_much_to_gather
from sheets.svalker.forms.choices import game_of, neighbours


def decisions(reader: Reader, character: Sheet | None) -> list[OpenRoll]:
    if character is None or not reader.runs(character):
        return []
    return [roll for roll in game_of(reader).open_rolls if roll.character == character.id]


def decisions_here(reader: Reader) -> list[OpenRoll]:
    mine = {character.id for character in living(reader) if reader.runs(character)}
    return [roll for roll in game_of(reader).open_rolls if roll.character in mine]


def on_the_sheet(character: Sheet, command: Command) -> bool:
    """Whether the sheet has a button for this command. The others are computed on their own page or dialog."""
    if isinstance(command, Hunt):
        return command.stat == ("agility" if character.agility > character.instinct else "instinct")
    if command.type == "gather":
        return not has_much_to_gather(character)
    return command.type not in ("check", "travel", "declare") and not getattr(command, "watcher", None)


def actions_card(reader: Reader, character: Sheet, buttons: Buttons) -> dict[str, Any]:
    return {
        "decisions": decisions(reader, character),
        "buttons": buttons,
        "story_box": StoryBox(reader),
        "actions": buttons.rows(*(action.type_name() for action in every_action())),
        "nobody_to_treat": not buttons.rows("treat_wounds", "treat_disease"),
    }


def sheet(reader: Reader, character: Sheet | Stranger) -> dict[str, Any]:
    if isinstance(character, Stranger):
        return {}
    buttons = Buttons(reader, character, partial(on_the_sheet, character))
    card = actions_card(reader, character, buttons)
    return card | {
        "at_hand": buttons.at_hand(card["actions"]),
        "pack": sorted(character.items, key=lambda item: (not item.equipped, list(Kind).index(item.kind))),
        "owner": character.model_dump(include={"id", "name", "status", "fed"}),
        "has_company": bool(neighbours(reader, character)),
    }


def story(reader: Reader, character: Sheet | None) -> dict[str, Any]:
    owed = decisions_here(reader) if reader.room.id == reader.scene else []
    if character is None or not reader.runs(character):
        return {"decisions": owed}
    # With no good food, what is eaten is a choice, and so part of the day.
    is_hungry = not (character.fed or character.meals)

    def is_wanted(command: Command) -> bool:
        return on_the_sheet(character, command) if isinstance(command, Action) else is_hungry and command.type == "eat"

    buttons = Buttons(reader, character, is_wanted)
    food = [item for item in character.items if is_hungry and item.kind is Kind.FOOD]
    return actions_card(reader, character, buttons) | {"decisions": owed, "food": food}


def table(reader: Reader) -> dict[str, Any]:
    alive = living(reader)
    fallen = [character for character in alive if character.npc and character.status is Status.DYING]
    party = [character for character in alive if not character.npc]
    return {
        "fallen_ids": [character.id for character in fallen],
        "decisions": decisions_here(reader),
        "some_could_sleep": any(not each.fighting for each in whole_party(reader)),
        "unequipped": bool(party) and not any(character.items for character in party),
    }
