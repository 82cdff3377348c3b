"""Every event has its audience now, so the old columns go."""

from django.db.models.functions import Abs
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0003_audiences")]

    operations = [
        migrations.RemoveField(model_name="event", name="audience_kind"),
        migrations.RemoveField(model_name="event", name="recipients"),
        migrations.AlterField(
            model_name="event",
            name="audience",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="events",
                to="campaign.audience",
            ),
        ),
        migrations.AddIndex(
            model_name="event", index=models.Index(models.F("audience"), Abs("id"), name="event_by_audience")
        ),
    ]
