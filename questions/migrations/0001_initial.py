import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("classrooms", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "school",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="classrooms.school",
                    ),
                ),
                ("token", models.CharField(max_length=32)),
            ],
        ),
        migrations.CreateModel(
            name="Memory",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("correct", models.BooleanField()),
                ("round_number", models.PositiveIntegerField()),
                ("answered_at", models.DateTimeField()),
                (
                    "pupil",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="question_memories",
                        to="classrooms.pupil",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "memories",
                "constraints": [
                    models.UniqueConstraint(fields=("pupil", "key"), name="one_memory_per_question")
                ],
            },
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                (
                    "language",
                    models.CharField(
                        choices=[("da", "Dansk"), ("sv", "Svenska"), ("en", "English")],
                        max_length=2,
                    ),
                ),
                ("text", models.TextField()),
                ("right", models.TextField()),
                ("wrong", models.JSONField()),
                (
                    "term",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("numerator", "Numerator"),
                            ("denominator", "Denominator"),
                            ("fraction", "Fraction"),
                            ("reduce", "Reduce"),
                            ("expand", "Expand"),
                            ("lowest_terms", "Lowest terms"),
                            ("proper", "Proper fraction"),
                            ("improper", "Improper fraction"),
                            ("mixed_number", "Mixed number"),
                            ("whole_number", "Whole number"),
                            ("equivalent", "Equivalent fractions"),
                            ("factor", "Factor"),
                            ("multiple", "Multiple"),
                            ("gcd", "Greatest common divisor"),
                        ],
                        max_length=20,
                    ),
                ),
                ("explanation", models.TextField(blank=True)),
                (
                    "tier",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Easy"), (2, "Medium"), (3, "Hard")], default=1
                    ),
                ),
                (
                    "school",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to="classrooms.school",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("school", "key"), name="one_question_per_key"),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("text", ""), _negated=True),
                            models.Q(("right", ""), _negated=True),
                        ),
                        name="question_has_text_and_answer",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="SwitchedOff",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                (
                    "classroom",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="classrooms.classroom",
                    ),
                ),
                (
                    "school",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="classrooms.school",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("classroom", "key"), name="off_once_for_a_class"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("classroom", None)),
                        fields=("school", "key"),
                        name="off_once_for_a_school",
                    ),
                ],
            },
        ),
    ]
