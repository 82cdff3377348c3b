"""Articles and uploads."""

import campaign.models.keys
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0006_format_2_data"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="notes_on_invite",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Article",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=100)),
                ("editor", models.CharField(help_text="Who saved this version.", max_length=150)),
                ("saved", models.DateTimeField(default=django.utils.timezone.now)),
                ("text", models.TextField(blank=True)),
                ("gm_text", models.TextField(blank=True)),
                ("key", models.CharField(default=campaign.models.keys.new_key, max_length=12)),
                ("old_titles", models.JSONField(default=list, help_text="Those that links may still have.")),
                ("html", models.TextField()),
                ("gm_html", models.TextField()),
                ("words", models.TextField(help_text="For search.")),
                ("gm_words", models.TextField()),
                ("links", models.JSONField(default=list, help_text="The titles that it links to, as typed.")),
                ("gm_links", models.JSONField(default=list)),
                (
                    "audience",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="articles", to="campaign.audience"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="articles",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        help_text="Of notes.",
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaign.membership",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ArticleVersion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=100)),
                ("editor", models.CharField(help_text="Who saved this version.", max_length=150)),
                ("saved", models.DateTimeField(default=django.utils.timezone.now)),
                ("text", models.TextField(blank=True)),
                ("gm_text", models.TextField(blank=True)),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="versions", to="campaign.article"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(default=campaign.models.keys.new_key, max_length=12)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "unused_since",
                    models.DateTimeField(help_text="When a sweep first found that nothing shows it.", null=True),
                ),
                ("width", models.PositiveSmallIntegerField()),
                ("height", models.PositiveSmallIntegerField()),
                ("size", models.PositiveIntegerField(help_text="Of both versions, in bytes.")),
                (
                    "articles",
                    models.ManyToManyField(
                        help_text="Whose `text` shows it.", related_name="uploads", to="campaign.article"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uploads",
                        to="campaign.campaign",
                    ),
                ),
                ("posts", models.ManyToManyField(related_name="uploads", to="campaign.post")),
                (
                    "uploader",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="campaign.membership"
                    ),
                ),
                ("small", models.BinaryField(help_text="A square, for a portrait.")),
                ("whole", models.BinaryField()),
            ],
        ),
        migrations.AddConstraint(
            model_name="article",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="article_key_unique"),
        ),
        migrations.AddConstraint(
            model_name="upload",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="upload_key_unique"),
        ),
    ]
