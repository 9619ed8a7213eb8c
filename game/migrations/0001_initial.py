import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("classrooms", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("started_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField()),
                ("round_count", models.PositiveIntegerField(default=0)),
                ("base_points", models.PositiveIntegerField(default=0)),
                ("speed_bonus", models.PositiveIntegerField(default=0)),
                ("challenge_bonus", models.PositiveIntegerField(default=0)),
                ("question_bonus", models.PositiveIntegerField(default=0)),
                (
                    "pupil",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="classrooms.pupil",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Progress",
            fields=[
                (
                    "pupil",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="progress",
                        serialize=False,
                        to="classrooms.pupil",
                    ),
                ),
                ("turn", models.PositiveIntegerField(default=0)),
                (
                    "step",
                    models.CharField(
                        choices=[
                            ("start", "Start"),
                            ("board", "Board"),
                            ("solution", "Solution"),
                            ("result", "Result"),
                            ("question", "Question"),
                            ("feedback", "Feedback"),
                        ],
                        default="start",
                        max_length=8,
                    ),
                ),
                ("rounds_played", models.PositiveIntegerField(default=0)),
                ("attempt_data", models.JSONField(default=list)),
                ("panel", models.JSONField(default=dict)),
                ("difficulty_score", models.FloatField(default=1.0)),
                ("peak_score", models.FloatField(default=1.0)),
                ("baseline", models.FloatField(default=0.0)),
                ("target", models.FloatField(default=0.0)),
                ("streak", models.PositiveIntegerField(default=0)),
                ("support", models.BooleanField(default=False)),
                ("memory_data", models.JSONField(default=list)),
                ("playing_since", models.DateTimeField(null=True)),
                ("last_active", models.DateTimeField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="game.game",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "progress",
            },
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round_number", models.PositiveIntegerField()),
                ("answered_at", models.DateTimeField()),
                ("question_key", models.CharField(max_length=64)),
                ("question_text", models.TextField()),
                ("term", models.CharField(blank=True, max_length=20)),
                ("correct", models.BooleanField()),
                ("points", models.PositiveSmallIntegerField()),
                (
                    "pupil",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="classrooms.pupil",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="game.game",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("correct", False)),
                        fields=["pupil", "answered_at", "question_key", "correct"],
                        name="missed_answers",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("pupil", "round_number"), name="one_answer_per_round"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("turn", models.PositiveIntegerField()),
                ("round_number", models.PositiveIntegerField()),
                ("made_at", models.DateTimeField()),
                ("seconds", models.FloatField()),
                ("numerator", models.PositiveSmallIntegerField()),
                ("denominator", models.PositiveSmallIntegerField()),
                ("picked_numerator", models.PositiveSmallIntegerField()),
                ("picked_denominator", models.PositiveSmallIntegerField()),
                ("correct", models.BooleanField()),
                ("first_try", models.BooleanField()),
                ("mistake", models.CharField(blank=True, max_length=20)),
                (
                    "pupil",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="classrooms.pupil",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("pupil", "turn"), name="move_counts_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("ended_at", models.DateTimeField()),
                ("difficulty", models.PositiveSmallIntegerField()),
                ("support", models.BooleanField()),
                ("pairs", models.PositiveSmallIntegerField()),
                ("matches", models.PositiveSmallIntegerField()),
                ("first_try", models.PositiveSmallIntegerField()),
                ("seconds", models.FloatField(null=True)),
                ("target", models.FloatField()),
                ("guessed", models.BooleanField()),
                ("base_points", models.PositiveSmallIntegerField()),
                ("speed_bonus", models.PositiveSmallIntegerField()),
                ("challenge_bonus", models.PositiveSmallIntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="game.game",
                    ),
                ),
                (
                    "pupil",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="classrooms.pupil",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("pupil", "number"), name="round_ends_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("rounds", models.PositiveIntegerField(default=0)),
                ("guessed_rounds", models.PositiveIntegerField(default=0)),
                ("matches", models.PositiveIntegerField(default=0)),
                ("difficulty_sum", models.PositiveIntegerField(default=0)),
                ("timed_pairs", models.PositiveIntegerField(default=0)),
                ("seconds", models.FloatField(default=0)),
                ("small_tries", models.PositiveIntegerField(default=0)),
                ("small_right", models.PositiveIntegerField(default=0)),
                ("large_tries", models.PositiveIntegerField(default=0)),
                ("large_right", models.PositiveIntegerField(default=0)),
                ("whole_tries", models.PositiveIntegerField(default=0)),
                ("whole_right", models.PositiveIntegerField(default=0)),
                ("mixed_tries", models.PositiveIntegerField(default=0)),
                ("mixed_right", models.PositiveIntegerField(default=0)),
                ("terms_tries", models.PositiveIntegerField(default=0)),
                ("terms_right", models.PositiveIntegerField(default=0)),
                (
                    "pupil",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tallies",
                        to="classrooms.pupil",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "tallies",
                "constraints": [
                    models.UniqueConstraint(fields=("pupil", "day"), name="one_tally_a_day")
                ],
            },
        ),
    ]
