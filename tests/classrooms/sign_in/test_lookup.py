import pytest
from django.utils import timezone

from classrooms.models import Classroom, Pupil, School, SignIn
from classrooms.sign_in import lookup
from game.models import Progress
from tests.factories import ClassroomFactory, PupilFactory


def columns(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def found():
    pupil, last_active = lookup.find("token")
    return [last_active, *map(columns, (pupil, pupil.classroom, pupil.classroom.school))]


def by_the_orm():
    row = SignIn.objects.get(pk="token")
    return [row.last_active, *map(columns, (row.pupil, row.pupil.classroom, row.pupil.school))]


@pytest.fixture(autouse=True)
def signed_in(pupil):
    SignIn.objects.create(token_digest="other", pupil=PupilFactory(), last_active=timezone.now())
    SignIn.objects.create(token_digest="token", pupil=pupil, last_active=timezone.now())


@pytest.mark.parametrize(
    "change",
    [
        lambda: Pupil.objects.update(removed_at=timezone.now()),
        lambda: Pupil.objects.update(topic_bounds={"add": [2, 3]}),
        lambda: Classroom.objects.update(use_aliases=True),
        lambda: School.objects.update(name="Renamed"),
        lambda: SignIn.objects.update(last_active=timezone.now()),
    ],
)
def test_a_change_holds_from_the_next_request(change, django_assert_num_queries):
    before = found()
    with django_assert_num_queries(1):
        assert found() == before
    assert before == by_the_orm()

    change()

    assert found() == by_the_orm() != before


def test_a_moved_pupil_is_found_in_the_new_class_and_an_ended_sign_in_not_at_all(pupil):
    found()
    other = ClassroomFactory(school=pupil.school)
    Pupil.objects.filter(pk=pupil.pk).update(classroom=other)
    assert lookup.find("token").pupil.classroom == other

    SignIn.objects.filter(pk="token").delete()
    assert lookup.find("token") is None


def test_what_a_request_does_to_its_objects_stays_with_it():
    pupil = lookup.find("token").pupil
    pupil.name = pupil.classroom.name = pupil.school.name = "Changed"
    pupil.progress = Progress(turn=99)

    assert found() == by_the_orm()
    assert not hasattr(lookup.find("token").pupil, "progress")
