"""The tables and columns that format 2 adds. Data is changed in migrations of its own, as PostgreSQL requires."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Audience",
            fields=[
                ("id", models.CharField(max_length=80, primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[("everyone", "everyone"), ("gm", "gm"), ("room", "room"), ("whisper", "whisper")], max_length=10)),
("room", models.CharField(blank=True, help_text="Of its events. Empty for the whole campaign.", max_length=12)),
            ],
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40)),
                (
                    "sequence",
                    models.PositiveIntegerField(help_text="Rises with each edit, so that a late save is ignored."),
                ),
                ("content", models.JSONField(help_text="Null once it has been sent or discarded.", null=True)),
                ("updated", models.DateTimeField(auto_now=True)),
            ],
        ),
        migrations.CreateModel(
            name="FailedChannel",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("channel", models.CharField(max_length=20)),
                ("reason", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("due", models.DateTimeField(default=django.utils.timezone.now)),
                ("holder", models.CharField(blank=True, help_text="The worker that last claimed it.", max_length=16)),
                ("leased_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("failures", models.PositiveIntegerField(default=0, help_text="In a row.")),
                ("error", models.TextField(blank=True, help_text="Of the last of them.")),
                ("name", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("done", models.DateTimeField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("due", models.DateTimeField(default=django.utils.timezone.now)),
                ("holder", models.CharField(blank=True, help_text="The worker that last claimed it.", max_length=16)),
                ("leased_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("failures", models.PositiveIntegerField(default=0, help_text="In a row.")),
                ("error", models.TextField(blank=True, help_text="Of the last of them.")),
                ("channel", models.CharField(max_length=20)),
                ("kind", models.CharField(max_length=20)),
                ("language", models.CharField(help_text="For a user who has chosen none.", max_length=8)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(help_text="Of the form's address, nonce and fields.", max_length=64)),
                ("destination", models.TextField(help_text="Null while it is being carried out.", null=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="imported",
            field=models.PositiveSmallIntegerField(default=0, help_text="The percentage of its import that is done."),
        ),
        migrations.AddField(
            model_name="campaign",
            name="importer",
            field=models.ForeignKey(
                help_text="Until it ends.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="imports",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="invite",
            name="used",
            field=models.BooleanField(default=False, help_text="Its seat has been taken."),
        ),
        migrations.AddField(
            model_name="post",
            name="editor",
            field=models.CharField(
                blank=True, help_text="Who last edited it, if not under its author's name.", max_length=150
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="reset_asked",
            field=models.DateTimeField(editable=False, help_text="By mail, and not yet carried out.", null=True),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="format",
            field=models.PositiveSmallIntegerField(default=2),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="unfinished",
            field=models.DateTimeField(
                help_text="While it is being imported or deleted: when that last made progress.", null=True
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("code", "free_roll")),
                fields=["campaign", "character", "id"],
                name="event_free_rolls",
            ),
        ),
        migrations.AddField(
            model_name="audience",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="audiences", to="campaign.campaign"
            ),
        ),
        migrations.AddField(
            model_name="audience",
            name="seats",
            field=models.ManyToManyField(
                help_text="They never change.", related_name="audiences", to="campaign.membership"
            ),
        ),
        migrations.AddField(
            model_name="draft",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="drafts", to="campaign.campaign"
            ),
        ),
        migrations.AddField(
            model_name="draft",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="drafts",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="failedchannel",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="failed_channels",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="message",
            name="seat",
            field=models.ForeignKey(
                help_text="That it is about.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaign.membership",
            ),
        ),
        migrations.AddField(
            model_name="message",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="submission",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="submissions",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="draft",
            constraint=models.UniqueConstraint(fields=("user", "campaign", "key"), name="draft_key_unique"),
        ),
        migrations.AddConstraint(
            model_name="failedchannel",
            constraint=models.UniqueConstraint(fields=("user", "channel"), name="channel_fails_once"),
        ),
        migrations.AddConstraint(
            model_name="submission",
            constraint=models.UniqueConstraint(fields=("user", "digest"), name="submitted_once"),
        ),
        migrations.RenameField(model_name="event", old_name="audience", new_name="audience_kind"),
        migrations.AddField(
            model_name="event",
            name="audience",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="events",
                to="campaign.audience",
            ),
        ),
    ]
