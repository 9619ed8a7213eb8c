import datetime

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("classrooms", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "pupil",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="standing",
                        serialize=False,
                        to="classrooms.pupil",
                    ),
                ),
                ("score", models.PositiveBigIntegerField(default=0, verbose_name="score")),
                (
                    "earned_level",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Beginner"), (2, "Amateur"), (3, "Pro"), (4, "Elite")],
                        default=1,
                    ),
                ),
                (
                    "set_level",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[(1, "Beginner"), (2, "Amateur"), (3, "Pro"), (4, "Elite")],
                        null=True,
                        verbose_name="level",
                    ),
                ),
                ("week", models.DateField(default=datetime.date(1, 1, 1))),
                ("week_points", models.PositiveIntegerField(default=0)),
                ("week_matches", models.PositiveIntegerField(default=0)),
                ("run", models.JSONField(default=list)),
                ("best_run", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("score", "Score changed"),
                            ("week", "Week cleared"),
                            ("level", "Level changed"),
                        ],
                        max_length=5,
                    ),
                ),
                ("before", models.PositiveBigIntegerField()),
                ("after", models.PositiveBigIntegerField()),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "made_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "pupil",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corrections",
                        to="classrooms.pupil",
                    ),
                ),
            ],
        ),
    ]
