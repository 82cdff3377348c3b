"""Brings what is stored up to format 2. It imports only `formats`: other code will move on to later formats."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Max

from campaign.transfer import formats


def keep_secrets_for_the_gm(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for campaign in apps.get_model("campaign", "Campaign").objects.filter(format=1):
        party = formats.party_of(campaign.records.values_list("kind", "data"))
        for event in campaign.events.select_related("audience").iterator():
            old = event.params
            event.params, event.gm_params = formats.params_in_format_2(
                event.code, event.audience.kind, old, event.gm_params, of_party=event.character in party
            )
            if event.params != old:
                event.save(update_fields=["params", "gm_params"])


def settle_disguises(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """In the records, and in what an undo would put back: for that the moves are rewound, in memory."""
    for campaign in apps.get_model("campaign", "Campaign").objects.filter(format=1, system_key="svalker"):
        rewound = {}
        for record in campaign.records.all():
            rewound[record.kind, record.key] = old = record.data
            record.data = formats.record_in_format_2(record.kind, old)
            if record.data != old:
                record.save(update_fields=["data"])
        for entry in campaign.entries.filter(undoable=True, undone=False).order_by("-id").iterator():
            before = []
            for kind, key, old in entry.before:
                after = rewound.get((kind, key)) or {}
                before.append([kind, key, old and formats.old_fields_in_format_2(kind, old, after)])
                rewound[kind, key] = old and after | old
            if before != entry.before:
                entry.before = before
                entry.save(update_fields=["before"])


def link_stories(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for campaign in apps.get_model("campaign", "Campaign").objects.filter(format=1, system_key="fate"):
        formats.link_stories_in_format_2(campaign.records, campaign.events)
        for entry in campaign.entries.filter(undoable=True, undone=False).iterator():
            earlier = campaign.events.filter(entry__lt=entry.id)
            before = [
                [kind, key, old and formats.with_story_in_format_2(kind, old, campaign.records, earlier)]
                for kind, key, old in entry.before
            ]
            if before != entry.before:
                entry.before = before
                entry.save(update_fields=["before"])


def add_rooms(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for campaign in apps.get_model("campaign", "Campaign").objects.filter(format=1):
        for room in formats.rooms_in_format_2():
            campaign.records.get_or_create(kind="room", key=room["id"], defaults={"data": room})


def keep_old_texts_as_they_read(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("campaign", "Post").objects.update(classic=True)
    apps.get_model("campaign", "Campaign").objects.update(classic_notes=True)


def leave_nothing_unread(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for campaign in apps.get_model("campaign", "Campaign").objects.all():
        campaign.seats.update(read_up_to=campaign.events.aggregate(last=Max("id", default=0))["last"])


def empty_the_search_index(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The server fills it again as it starts."""
    apps.get_model("campaign", "SearchText").objects.all().delete()


def raise_the_format(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("campaign", "Campaign").objects.filter(format=1).update(format=2)


def stop_mail_with_no_address(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("campaign", "Membership").objects.filter(user__email="").update(wants_mail=False)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0005_reading")]

    operations = [
        migrations.RunPython(keep_secrets_for_the_gm),
        migrations.RunPython(settle_disguises),
        migrations.RunPython(link_stories),
        migrations.RunPython(add_rooms),
        migrations.RunPython(keep_old_texts_as_they_read),
        migrations.RunPython(leave_nothing_unread),
        migrations.RunPython(empty_the_search_index),
        migrations.RunPython(raise_the_format),
        migrations.RunPython(stop_mail_with_no_address),
    ]
