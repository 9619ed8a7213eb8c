from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from classrooms.classes import next_years_name
from classrooms.models import Classroom, Pupil
from leaderboard.models import Level, Standing
from leaderboard.ranking import players_of
from tests.classrooms.admin.helpers import errors_of, form_on
from tests.factories import ClassroomFactory, PupilFactory
from tests.leaderboard.admin.helpers import earn

WARNING = "have already begun a new school year"


@pytest.fixture
def browser(client_for, teacher):
    return client_for(teacher)


@pytest.fixture
def url(school):
    return f"/admin/classrooms/school/{school.pk}/new-year/"


def confirmation(browser, url, **changes):
    """What the confirming page sends."""
    page = browser.post(url, form_on(browser.get(url)) | changes)
    return form_on(page) | {"confirmed": "yes"}


@pytest.mark.parametrize(
    ("name", "following"),
    [
        *[("5A", "6A"), ("9.b", "10.b"), ("Åk 4:2", "Åk 5:2"), ("2031", "2031"), ("Owls", "Owls")],
        *[("4-5C", "5-6C"), ("4./5. kl.", "5./6. kl."), ("Åk 7–9", "Åk 8–10"), ("5-1", "6-1")],
        ("4A-5A", "5A-6A"),
    ],
)
def test_next_years_name_is_suggested(name, following):
    assert next_years_name(name) == following


@pytest.mark.parametrize("restart", [False, True])
def test_a_new_school_year_renames_classes_together(
    browser, teacher, classroom, pupil, url, restart
):
    sixth, seventh = (
        ClassroomFactory(school=teacher.school, name=name, teachers=[teacher])
        for name in ("6A", "7A")
    )
    earn(pupil, 100)
    changes = {f"archive-{seventh.pk}": "on", "restart": restart}
    browser.post(url, confirmation(browser, url, **changes))
    current = dict(Classroom.objects.current().values_list("pk", "name_key"))
    assert current == {classroom.pk: "6a", sixth.pk: "7a"}
    [player] = players_of(classroom)
    assert (player.score, player.best_run) == ((0, 0) if restart else (100, 100))
    assert (player.level, Pupil.objects.get().code) == (Level.AMATEUR, pupil.code)


def test_a_new_year_that_would_take_a_colleagues_name_changes_nothing(browser, classroom, pupil):
    theirs = ClassroomFactory(school=classroom.school, name="6A")
    earn(pupil, 100)
    data = {
        f"name-{classroom.pk}": "6a",
        f"name-{theirs.pk}": "7A",
        "restart": "on",
        "confirmed": "yes",
    }
    response = browser.post(f"/admin/classrooms/school/{classroom.school_id}/new-year/", data)
    assert list(errors_of(response)) == [f"name-{classroom.pk}"]
    assert sorted(Classroom.objects.values_list("name", flat=True)) == ["5A", "6A"]
    assert Standing.objects.get().score == 100


def test_the_result_is_shown_before_anything_changes(browser, classroom, url):
    page = browser.post(url, form_on(browser.get(url)))
    assert "5A becomes <strong>6A</strong>." in page.text
    assert WARNING not in page.text
    assert Classroom.objects.get().name == "5A"


def test_a_new_year_sent_twice_or_from_two_tabs_moves_classes_up_once(browser, pupil, url):
    first, second = (confirmation(browser, url, restart="on") for _ in "12")
    browser.post(url, first)
    earn(pupil, 40)
    assert browser.post(url, first).url == "/admin/"
    stale = browser.post(url, second)
    assert list(errors_of(stale)) == ["__all__"]
    assert WARNING in stale.text
    assert (Classroom.objects.get().name, Standing.objects.get().score) == ("6A", 40)


@pytest.mark.parametrize(("days", "warns"), [(100, True), (350, False)])
def test_a_second_new_year_within_months_gets_a_warning(
    browser, client_for, teacher, classroom, url, days, warns
):
    browser.post(url, confirmation(browser, url))
    with time_machine.travel(timezone.now() + timedelta(days)):
        assert (WARNING in client_for(teacher).get(url).text) == warns


def test_a_class_that_a_colleague_has_moved_up_is_left_out(
    browser, client_for, teacher, colleague, classroom, pupil, url
):
    classroom.teachings.create(staff=colleague)
    own = PupilFactory(
        classroom=ClassroomFactory(school=pupil.school, name="3B", teachers=[colleague])
    )
    browser.post(url, confirmation(browser, url))
    earn(pupil, 40)
    earn(own, 70)
    other = client_for(colleague)
    other.post(url, confirmation(other, url, restart="on"))
    scores = dict(Standing.objects.values_list("pupil__classroom__name", "score"))
    assert (scores["6A"], scores["4B"]) == (40, 0)


def test_a_class_that_is_left_out_keeps_its_name_from_the_others(browser, teacher, classroom, url):
    sixth = ClassroomFactory(school=teacher.school, name="6A", teachers=[teacher])
    form = form_on(browser.get(url)) | {f"skip-{sixth.pk}": "on"}
    assert list(errors_of(browser.post(url, form))) == [f"name-{classroom.pk}"]
    assert list(errors_of(browser.post(url, form | {f"skip-{classroom.pk}": "on"}))) == ["__all__"]
