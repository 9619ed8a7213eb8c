import json

from django.apps import apps
from django.core.management import call_command

from classrooms.models import Pupil
from config.operations.privacy.export import export_pupil
from config.operations.privacy.export_format import PUPIL, RECORDS, ExportedTable


def test_the_export_holds_the_pupils_play_and_nobody_elses(pupil, classmate, play):
    play(pupil)
    play(classmate)
    text = "".join(export_pupil(pupil))
    export = json.loads(text)
    records = export["records"]
    assert (export["pupil"]["name"], export["class"]) == ("Åse Sample", "5A")
    assert [len(records[f"game.{name}"]) for name in ["round", "move", "answer"]] == [1, 4, 1]
    assert {row["pupil_id"] for rows in records.values() for row in rows} == {pupil.pk}
    for other in [classmate.name, pupil.code_seed, pupil.code_digest, pupil.sign_ins.get().pk]:
        assert other not in text


def test_every_table_that_hangs_on_a_pupil_is_in_the_export(pupil):
    hanging = {Pupil}
    for _depth in range(5):
        for model in apps.get_models():
            if any(field.related_model in hanging for field in model._meta.fields):
                hanging.add(model)
    assert hanging - {table.model for table in [PUPIL, *RECORDS.values()]} == set()
    assert set(json.loads("".join(export_pupil(pupil)))["records"]) == set(RECORDS)


def test_every_column_is_exported_or_withheld():
    tables = [PUPIL, *RECORDS.values()]
    for model in {table.model for table in tables}:
        named = " ".join(f"{t.columns} {t.withheld}" for t in tables if t.model is model).split()
        assert {field.attname for field in model._meta.concrete_fields} <= set(named), model


def test_an_app_can_supply_columns_that_are_no_longer_stored(pupil):
    table = ExportedTable(
        Pupil, "id initial", supplied_by=lambda p: [{"initial": p.name[0], "id": 7}]
    )
    assert list(table.rows(pupil)) == [{"id": 7, "initial": "Å"}]


def test_the_command_and_the_page_give_the_export(pupil, teacher, colleague, client_for, capsys):
    arguments = ["--school", "sample", "--class", "5A", "--pupil", pupil.name]
    call_command("export_pupil", *arguments)
    assert json.loads(capsys.readouterr().out)["pupil"]["id"] == pupil.pk
    url = f"/admin/classrooms/pupil/{pupil.pk}/data.json"
    assert json.loads(client_for(teacher).get(url).getvalue())["pupil"]["id"] == pupil.pk
    assert client_for(colleague).get(url).status_code == 404
