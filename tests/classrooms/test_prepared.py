from datetime import UTC, datetime

import pytest
from django_scopes import ScopeError, scope
from django_scopes.state import state

from classrooms import prepared
from classrooms.models import Pupil, SignIn
from tests.factories import PupilFactory

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


@pytest.fixture
def named():
    return prepared.Select(lambda name: Pupil.objects.filter(name=name).order_by("pk"))


def test_each_call_is_answered_for_its_own_arguments(named, pupil):
    odd = PupilFactory(name="100% ' OR 1=1 --")

    assert [named(pupil.name), named(odd.name), named("nobody")] == [[pupil], [odd], []]


def test_each_call_sees_only_the_school_that_is_then_in_scope(named, pupil):
    namesake = PupilFactory(name=pupil.name)

    assert named(pupil.name) == [pupil, namesake]
    for own in (pupil, namesake):
        with scope(school=own.school_id):
            assert named(pupil.name) == [own]


@pytest.mark.parametrize("in_scope", [{}, {"school": None}])
def test_without_a_school_in_scope_it_raises_even_after_a_call_with_one(named, pupil, in_scope):
    with scope(school=pupil.school_id):
        named(pupil.name)
    named(pupil.name)
    state.set({})

    with scope(**in_scope), pytest.raises(ScopeError):
        named(pupil.name)


def test_joined_rows_come_along_with_the_values_that_the_orm_gives(
    pupil, django_assert_num_queries
):
    joined = Pupil.objects.select_related("classroom", "standing")
    with django_assert_num_queries(1):
        [found] = prepared.Select(lambda pk: joined.filter(pk=pk))(pupil.pk)
        assert (found.classroom.name, hasattr(found, "standing")) == ("5A", False)

    assert (found.created_at, found.removed_at) == (pupil.created_at, None)
    assert found.support is False


def test_an_insert_can_replace_the_row_with_the_same_key(pupil):
    for moment in (NOON.replace(hour=9), NOON):
        prepared.insert(
            SignIn,
            replacing=("token_digest",),
            token_digest="a",
            pupil_id=pupil.pk,
            last_active=moment,
        )

    assert list(SignIn.objects.values_list("pupil", "last_active")) == [(pupil.pk, NOON)]


def test_an_update_sets_and_adds_only_where_every_condition_holds(classroom):
    def update(name):
        return prepared.update(
            type(classroom),
            where={"id": classroom.pk, "name": name},
            values={"archived_at": NOON},
            add={"lowest_difficulty": 2},
        )

    assert (update("5B"), update("5A")) == (0, 1)
    classroom.refresh_from_db()
    assert (classroom.archived_at, classroom.lowest_difficulty) == (NOON, 3)
