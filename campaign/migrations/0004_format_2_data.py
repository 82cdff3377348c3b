"""Brings what is stored up to format 2. Records are as they were, so old moves can still be undone."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from campaign import formats, search
from campaign.wording import WORDINGS


def keep_secrets_for_the_gm(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Campaign, Event, SearchText = (apps.get_model("campaign", name) for name in ("Campaign", "Event", "SearchText"))
    for campaign in Campaign.objects.filter(format=1):
        wording = WORDINGS[campaign.system_key]
        party = formats.party_of(campaign.records.values_list("kind", "data"))
        for event in Event.objects.filter(campaign=campaign).iterator():
            old = event.params
            event.params, event.gm_params = formats.params_in_format_2(
                event.code, event.audience, old, event.gm_params, of_party=event.character in party
            )
            if event.params != old:
                event.save(update_fields=["params", "gm_params"])
                public, private = (
                    search.words_of(search.lines_of(wording, event, None, gm=gm)) for gm in (False, True)
                )
                SearchText.objects.filter(event=event).update(
                    public=public, private=None if private == public else private
                )
    Campaign.objects.filter(format=1).update(format=2)


def stop_mail_with_no_address(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("campaign", "Membership").objects.filter(user__email="").update(wants_mail=False)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0003_format_2_fields")]

    operations = [migrations.RunPython(keep_secrets_for_the_gm), migrations.RunPython(stop_mail_with_no_address)]
