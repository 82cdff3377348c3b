"""Channels, and what their users wish to be told."""

import campaign.models.accounts
import campaign.models.keys
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0007_world"),
    ]

    operations = [
        migrations.AddField(
            model_name="addressee",
            name="lesser_reasons",
            field=models.JSONField(default=list, help_text="For one who does not wish to be told of the first."),
        ),
        migrations.CreateModel(
            name="SiteValue",
            fields=[
                ("name", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("value", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="discord_awaited",
            field=models.JSONField(default=list, help_text="Whose move it was, when the channel was last told."),
        ),
        migrations.AddField(
            model_name="campaign",
            name="discord_error",
            field=models.TextField(blank=True, help_text="The last. With no webhook, why it was switched off."),
        ),
        migrations.AddField(
            model_name="campaign",
            name="discord_webhook",
            field=models.CharField(blank=True, help_text="A secret: it is never shown or exported.", max_length=500),
        ),
        migrations.AddField(
            model_name="failedchannel",
            name="is_final",
            field=models.BooleanField(default=True, help_text="It was switched off, and its user's home page says so."),
        ),
        migrations.AddField(
            model_name="failedchannel",
            name="time",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="membership",
            name="last_move",
            field=models.JSONField(default=dict, help_text="What was expected of it, when the worker last looked."),
        ),
        migrations.AddField(
            model_name="membership",
            name="last_told",
            field=models.DateTimeField(help_text="When its latest message was due.", null=True),
        ),
        migrations.AddField(
            model_name="membership",
            name="muted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="membership",
            name="nudged",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="message",
            name="about",
            field=models.JSONField(default=dict, help_text="The ids of what it tells of."),
        ),
        migrations.AddField(
            model_name="message",
            name="campaign",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="messages", to="campaign.campaign"
            ),
        ),
        migrations.AddField(
            model_name="message",
            name="service",
            field=models.CharField(blank=True, help_text="The host that it goes to, if that varies.", max_length=260),
        ),
        migrations.AddField(
            model_name="user",
            name="quiet_from",
            field=models.TimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="quiet_until",
            field=models.TimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="quiet_zone",
            field=models.CharField(blank=True, editable=False, help_text="For want of a `time_zone`.", max_length=64),
        ),
        migrations.AddField(
            model_name="user",
            name="tested",
            field=models.DateTimeField(editable=False, help_text="When they last asked for a test message.", null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="told_of",
            field=models.JSONField(
                default=campaign.models.accounts.usual_topics,
                editable=False,
                help_text="The kinds of message that they want.",
            ),
        ),
        migrations.AlterField(
            model_name="message",
            name="user",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.CreateModel(
            name="Subscription",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(default=campaign.models.keys.new_key, max_length=12, unique=True)),
                (
                    "channel",
                    models.CharField(
                        choices=[
                            ("mail", "Mail"),
                            ("push", "Push"),
                            ("telegram", "Telegram"),
                            ("discord", "Discord"),
                            ("cause", "Cause"),
                            ("reminder", "Reminder"),
                        ],
                        max_length=20,
                    ),
                ),
                ("address", models.CharField(help_text="The endpoint, or the chat's id.", max_length=2000)),
                ("keys", models.JSONField(default=dict, help_text="That a push is encrypted for.")),
                ("name", models.CharField(max_length=100)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="subscriptions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="message",
            name="subscription",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.subscription"
            ),
        ),
        migrations.CreateModel(
            name="TelegramLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(default=campaign.models.keys.new_invite_code, max_length=32, unique=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FeedMessage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "subject",
                    models.CharField(
                        help_text="The key of a post's event, or of an entry for its other lines.", max_length=12
                    ),
                ),
                ("remote_id", models.CharField(max_length=30)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="feed",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("campaign", "subject"), name="fed_once")],
            },
        ),
        migrations.AddConstraint(
            model_name="subscription",
            constraint=models.UniqueConstraint(fields=("channel", "address"), name="one_user_an_address"),
        ),
    ]
