import io
import json

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from classrooms.commands import find_class
from classrooms.models import Role, School, Staff
from tests.factories import PupilFactory

NORTH = ["create_school", "north", "--name", "North", "--language", "da", "--admin", "anna"]


def test_create_school_prints_a_link_that_works(db, client, capsys):
    call_command(*NORTH)
    anna = Staff.objects.get()
    assert (anna.role, anna.has_usable_password()) == (Role.SCHOOL_ADMIN, False)
    assert (anna.school.slug, anna.school.time_zone) == ("north", "Europe/Copenhagen")
    assert client.get(capsys.readouterr().out.split()[-1]).context["staff"] == anna


def test_create_school_takes_a_password_from_standard_input(db, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("two thirds of it\r\n"))
    call_command(*NORTH, "--password-stdin")
    assert Staff.objects.get().check_password("two thirds of it")
    assert "/admin/link/" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["create_school", "SAMPLE", *NORTH[2:]], "SLUG: .*already exists"),
        (["create_school", "a b", *NORTH[2:]], "SLUG: "),
        ([*NORTH, "--admin", "Teacher"], "username is taken"),
        ([*NORTH, "--admin", "a b"], "--admin: "),
        ([*NORTH, "--name", " "], "--name: "),
        ([*NORTH, "--time-zone", "Mars"], "--time-zone: "),
        ([*NORTH, "--password-stdin"], "too short"),
    ],
)
def test_create_school_refuses_and_saves_nothing(teacher, monkeypatch, arguments, words):
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    with pytest.raises(CommandError, match=words):
        call_command(*arguments)
    assert (School.objects.count(), Staff.objects.count()) == (1, 1)


def test_cards_lists_the_classs_codes_by_name(classroom, capsys):
    bo, ali = (PupilFactory(classroom=classroom, name=name) for name in ("Bo", "ali"))
    PupilFactory(classroom=classroom, removed_at=timezone.now())
    PupilFactory(classroom__name="5A")
    call_command("cards", "--school", "sample", "--class", "5a", "--json")
    cards = json.loads(capsys.readouterr().out)
    assert cards == [{"name": "ali", "code": ali.code}, {"name": "Bo", "code": bo.code}]
    call_command("cards", "--school", "sample", "--class", "5a")
    assert capsys.readouterr().out == f"{ali.code}  ali\n{bo.code}  Bo\n"


def test_a_class_is_found_however_its_name_is_punctuated(school, classroom):
    assert find_class(school, "5. a") == classroom
