import campaign.models
import django.contrib.auth.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("busy_minute", models.PositiveIntegerField(default=0, editable=False, help_text="Since 1970.")),
                (
                    "requests",
                    models.PositiveIntegerField(
                        default=0, editable=False, help_text="In that minute, for the rate limit."
                    ),
                ),
                (
                    "id",
                    models.CharField(
                        default=campaign.models.new_key,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("system_key", models.CharField(max_length=20)),
                ("language", models.CharField(choices=[("en", "English"), ("ru", "Русский")], max_length=8)),
                ("house_rules", models.JSONField(default=dict)),
                ("notes", models.TextField(blank=True)),
                ("public_code", models.CharField(max_length=32, null=True, unique=True)),
                (
                    "revision",
                    models.PositiveBigIntegerField(
                        default=0, help_text="Rises with each public change, while it has a code."
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                (
                    "unfinished",
                    models.DateTimeField(
                        help_text="The last sign of its import or its deletion, until that ends.", null=True
                    ),
                ),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(default=campaign.models.new_key, max_length=12)),
                ("turn", models.PositiveIntegerField()),
                ("code", models.CharField(max_length=40)),
                ("character", models.CharField(blank=True, max_length=40)),
                ("other", models.CharField(blank=True, help_text="The second character in it, if any.", max_length=40)),
                ("in_passing", models.BooleanField(default=False)),
                ("retracted", models.BooleanField(default=False)),
                (
                    "faces",
                    models.CharField(
                        blank=True, help_text="Of the dice that it settles, for counting.", max_length=120
                    ),
                ),
                (
                    "audience",
                    models.CharField(
                        choices=[("everyone", "everyone"), ("gm", "gm"), ("whisper", "whisper")], max_length=10
                    ),
                ),
                (
                    "recipients",
                    models.TextField(
                        blank=True, help_text="Of a whisper: the keys of their seats, each between spaces."
                    ),
                ),
                ("params", models.JSONField(default=dict)),
                ("gm_params", models.JSONField(default=dict)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="campaign.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                ("first_name", models.CharField(blank=True, max_length=150, verbose_name="first name")),
                ("last_name", models.CharField(blank=True, max_length=150, verbose_name="last name")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email address")),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                ("date_joined", models.DateTimeField(default=django.utils.timezone.now, verbose_name="date joined")),
                ("busy_minute", models.PositiveIntegerField(default=0, editable=False, help_text="Since 1970.")),
                (
                    "requests",
                    models.PositiveIntegerField(
                        default=0, editable=False, help_text="In that minute, for the rate limit."
                    ),
                ),
                ("folded_name", models.CharField(editable=False, max_length=450, unique=True)),
                (
                    "language",
                    models.CharField(
                        blank=True,
                        choices=[("en", "English"), ("ru", "Русский")],
                        max_length=8,
                        verbose_name="language",
                    ),
                ),
                ("time_zone", models.CharField(blank=True, max_length=64, verbose_name="time zone")),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", campaign.models.CaselessUserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(default=campaign.models.new_key, max_length=12)),
                (
                    "author",
                    models.CharField(help_text="The seat's name then. Somebody else may have it now.", max_length=150),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("command", models.CharField(blank=True, help_text="Its type.", max_length=40)),
                (
                    "turn",
                    models.PositiveIntegerField(
                        help_text="That it was sent in. Its events may belong to an earlier one."
                    ),
                ),
                ("idempotency_key", models.CharField(max_length=64, null=True)),
                ("command_digest", models.CharField(blank=True, max_length=64)),
                ("reply", models.JSONField(default=dict)),
                ("undoable", models.BooleanField(default=False)),
                ("undone", models.BooleanField(default=False)),
                (
                    "before",
                    models.JSONField(default=list, help_text="[kind, key, old fields] of each record that it changed."),
                ),
                (
                    "touched",
                    models.JSONField(default=list, help_text="[kind, key] of each record that it changed or built on."),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="post",
                        serialize=False,
                        to="campaign.event",
                    ),
                ),
                ("text", models.TextField()),
                ("html", models.TextField(help_text="The text, rendered and sanitised.")),
                ("edited", models.DateTimeField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name="event",
            name="entry",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="events", to="campaign.entry"
            ),
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(default=campaign.models.new_key, max_length=12)),
                ("name", models.CharField(max_length=150)),
                (
                    "role",
                    models.CharField(
                        choices=[("player", "Player"), ("gm", "GM"), ("spectator", "Spectator")], max_length=10
                    ),
                ),
                (
                    "revision",
                    models.PositiveBigIntegerField(
                        default=0, help_text="Rises with each change that this seat may see."
                    ),
                ),
                (
                    "read_up_to",
                    models.PositiveBigIntegerField(default=0, help_text="The newest event that the log has shown it."),
                ),
                (
                    "done_with",
                    models.PositiveIntegerField(help_text="The turn in which it said that it was done.", null=True),
                ),
                ("wants_mail", models.BooleanField(default=False)),
                ("mailed", models.BooleanField(default=False, help_text="Since its last visit.")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="campaign.campaign"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Invite",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(default=campaign.models.new_invite_code, max_length=32, unique=True)),
                (
                    "role",
                    models.CharField(
                        choices=[("player", "Player"), ("gm", "GM"), ("spectator", "Spectator")], max_length=10
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires", models.DateTimeField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="invites", to="campaign.campaign"
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        help_text="An empty one to take.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.membership",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="seat",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="entries",
                to="campaign.membership",
            ),
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=20)),
                ("key", models.CharField(max_length=40)),
                ("data", models.JSONField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="records",
                        to="campaign.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, verbose_name="what it is for")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tokens", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="SearchText",
            fields=[
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="campaign.event",
                    ),
                ),
                ("public", models.TextField()),
                ("private", models.TextField(help_text="The GM's, where they differ.", null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["campaign", "id", "code"], name="event_order"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["campaign", "character", "id"], name="event_by_character"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["campaign", "other", "id"], name="event_by_other"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["campaign", "turn", "id"], name="event_by_turn"),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="event_key_unique"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="seat_key_unique"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("campaign", "user"), name="one_seat_per_user"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "id"], name="entry_order"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "turn"], name="entry_by_turn"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="entry_key_unique"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("seat", "idempotency_key"), name="entry_sent_once"),
        ),
        migrations.AddConstraint(
            model_name="record",
            constraint=models.UniqueConstraint(fields=("campaign", "kind", "key"), name="record_key_unique"),
        ),
        migrations.AddIndex(
            model_name="searchtext",
            index=models.Index(fields=["campaign", "event"], name="search_order"),
        ),
    ]
