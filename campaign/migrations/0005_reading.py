"""Read marks, addressees, deadlines and absences."""

import django.db.models.deletion
import django.db.models.functions.math
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0004_event_audience"),
    ]

    operations = [
        migrations.CreateModel(
            name="Addressee",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("awaits", "awaits"),
                            ("whisper", "whisper"),
                            ("reply", "reply"),
                            ("mention", "mention"),
                        ],
                        max_length=10,
                    ),
                ),
                ("awaited", models.BooleanField(default=False, help_text="The post still waits for its answer.")),
            ],
        ),
        migrations.CreateModel(
            name="ReadMark",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "room",
                    models.CharField(
                        blank=True, help_text="Empty for what concerns the whole campaign.", max_length=12
                    ),
                ),
                (
                    "place",
                    models.PositiveBigIntegerField(help_text="Every event with this id or a lower one has been read."),
                ),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="classic_notes",
            field=models.BooleanField(default=False, help_text="They are read by the text rules of 0.1.0."),
        ),
        migrations.AddField(
            model_name="campaign",
            name="deadline",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="campaign",
            name="deadline_turn",
            field=models.PositiveIntegerField(help_text="The turn that the deadline is for.", null=True),
        ),
        migrations.AddField(
            model_name="membership",
            name="away_until",
            field=models.DateField(help_text="The day on which its member is back.", null=True),
        ),
        migrations.AddField(
            model_name="membership",
            name="last_seen",
            field=models.DateTimeField(help_text="To within a few minutes.", null=True),
        ),
        migrations.AddField(
            model_name="post",
            name="classic",
            field=models.BooleanField(default=False, help_text="It is read by the text rules of 0.1.0."),
        ),
        migrations.AddField(
            model_name="post",
            name="reply_to",
            field=models.CharField(
                blank=True, help_text="An event's key. Not every reader may see that.", max_length=12
            ),
        ),
        migrations.AlterField(
            model_name="membership",
            name="read_up_to",
            field=models.PositiveBigIntegerField(
                default=0, help_text="The id of an event, for the rooms in which it has no `ReadMark`."
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                models.F("audience"), models.F("code"), django.db.models.functions.math.Abs("id"), name="event_by_code"
            ),
        ),
        migrations.AddField(
            model_name="addressee",
            name="event",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="addressees", to="campaign.event"
            ),
        ),
        migrations.AddField(
            model_name="addressee",
            name="seat",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="addressed",
                to="campaign.membership",
            ),
        ),
        migrations.AddField(
            model_name="readmark",
            name="seat",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="marks",
                to="campaign.membership",
            ),
        ),
        migrations.AddIndex(
            model_name="addressee",
            index=models.Index(condition=models.Q(("awaited", True)), fields=["seat"], name="open_waits"),
        ),
        migrations.AddConstraint(
            model_name="addressee",
            constraint=models.UniqueConstraint(fields=("seat", "event"), name="addressed_once"),
        ),
        migrations.AddConstraint(
            model_name="readmark",
            constraint=models.UniqueConstraint(fields=("seat", "room"), name="one_mark_a_room"),
        ),
    ]
