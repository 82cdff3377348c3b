"""The forms that every campaign has, whatever its game."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.campaigns import members
from campaign.engine import schemas
from campaign.games.registry import GAMES
from campaign.models import Entry
from campaign.schema import commands
from campaign.wording.game import Wording
from campaign.wording.language import current_language
from rules.common.archive import ArchiveCharacter
from rules.common.players import PassCharacter
from rules.core.refusals import Forbidden
from rules.core.schema import Json
from sheets.forms.choices import characters_field, named, player_field, present
from sheets.forms.command import CommandForm, PatchForm
from sheets.forms.schema import SchemaForm
from sheets.forms.seen import SeenForm
from sheets.visit import Visit

TITLE = _("Name of the campaign")


class NewCampaignForm(SchemaForm[commands.NewCampaign]):
    names = ("name", "language")

    def __init__(self, system: str, data: Any = None) -> None:
        self.system_key, self.system = system, GAMES[system].system
        self.model = schemas.new_campaign_model(system)
        super().__init__(GAMES[system].wording, data, initial={"language": current_language()})
        self.fields["name"].label = TITLE
        self.fields["name"].widget.attrs["autofocus"] = True
        self.add_fields(self.system.house_rules, self.system.house_rules.model_fields)

    @property
    def house_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in self.system.house_rules.model_fields if name != "dice"]

    def payload(self) -> Json:
        return super().payload() | {"system": self.system_key, "settings": self.values_for(self.system.house_rules)}


class InviteForm(SchemaForm[members.NewInvite]):
    model = members.NewInvite
    names = ("role", "days")

    def __init__(self, wording: Wording, data: Any = None) -> None:
        super().__init__(wording, data)
        self.fields["role"].help_text = _("A GM reads every secret and every whisper.")


class RoleForm(SeenForm, SchemaForm[members.NewRole]):
    model = members.NewRole
    names = ("role",)
    edits = True


class ConfigureForm(PatchForm):
    model = commands.Configure
    names = ("name", "language")
    title = _("House rules")
    tab = "settings"

    def __init__(self, reader: Visit, query: Mapping[str, Any], data: Any = None) -> None:
        self.model, self.rules = (
            schemas.configure_model(reader.campaign.system_key),
            reader.campaign.system.house_rules,
        )
        super().__init__(reader, query, data)
        self.fields["name"].label = TITLE
        self.add_fields(self.rules, self.rules.model_fields)

    def current(self) -> Json:
        campaign = self.reader.campaign
        return {"name": campaign.name, "language": campaign.language} | self.reader.house_rules

    def edited(self) -> Json:
        return super().edited() | self.values_for(self.rules)

    def payload(self) -> Json:
        changes = super().payload()
        rules = {name: changes.pop(name) for name in self.rules.model_fields if name in changes}
        return changes | {"settings": rules}


class PassCharacterForm(CommandForm):
    model = PassCharacter
    about = ("character",)
    title = _("Pass to another player")
    edits = True

    def prepare(self) -> None:
        self.require_own_character()
        if self.reader.room.private:
            if not self.reader.seat.is_gm:
                raise Forbidden("private_room")
            self.intro = _("Its new player will read “%(room)s” from now on.") % {"room": self.reader.room.name}
        self.fields["player"] = player_field(self.reader)
        self.initial = {"player": self.character.player}


class ArchiveForm(CommandForm):
    """Offers the character that the URL names, or else all of them, with defeated enemies first."""

    model = ArchiveCharacter
    title = submit = _("To the archive")
    intro = _("They leave the table as they are, and you can bring them back. Their story stays in the log.")

    def prepare(self) -> None:
        ticked = [self.character] if "character" in self.query else []
        everyone = sorted(
            ticked or self.offered(present(self.reader)), key=lambda each: (each.status == "active", not each.npc)
        )
        self.fields["characters"] = characters_field(self.reader, named(everyone), [each.id for each in ticked])

    def destination(self, entry: Entry) -> str:
        return reverse("table", args=[self.reader.address])


FORMS: dict[str, type[CommandForm]] = {
    "configure": ConfigureForm,
    "pass_character": PassCharacterForm,
    "archive_character": ArchiveForm,
}
