from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0022_steps_required")]

    operations = [
        migrations.AddField(
            model_name="setanswer", name="working", field=models.JSONField(null=True)
        ),
    ]
