"""Turns each event's kind of audience, and a whisper's string of seats, into a row. All are in the first room."""

import hashlib
from typing import Any

from django.db import migrations


def make_audiences(apps: Any, schema_editor: Any) -> None:
    for campaign in apps.get_model("campaign", "Campaign").objects.all():
        for kind in ("everyone", "gm"):
            campaign.audiences.create(id=f"{campaign.id}::{kind}", kind=kind)
            audience = campaign.audiences.create(id=f"{campaign.id}:first:{kind}", kind=kind, room="first")
            campaign.events.filter(audience_kind=kind).update(audience=audience)

        whispers = campaign.events.filter(audience_kind="whisper")
        for recipients in set(whispers.values_list("recipients", flat=True)):
            keys = sorted(set(recipients.split()))
            who = hashlib.sha256(" ".join(keys).encode()).hexdigest()[:32]
            audience, _is_new = campaign.audiences.get_or_create(id=f"{campaign.id}:first:whisper:{who}", kind="whisper", room="first")
            audience.seats.set(campaign.seats.filter(key__in=keys))
            whispers.filter(recipients=recipients).update(audience=audience)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0002_format_2_schema")]

    operations = [migrations.RunPython(make_audiences)]
