from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import escape

from classrooms.models import Pupil
from leaderboard import scoring
from tests.classrooms.admin.helpers import errors_of, names_in, told
from tests.factories import ClassroomFactory, PupilFactory, StaffFactory
from tests.markup import elements

LIST = "/admin/classrooms/pupil/"
PLAYERS = "/admin/leaderboard/player/"


@pytest.fixture
def browser(client_for, teacher):
    return client_for(teacher)


def listed(client, **query):
    return [row.name for row in client.get(LIST, query).context["cl"].result_list]


def test_a_pupils_settings_are_saved(browser, pupil):
    chosen = {"name": "Ida", "classroom": pupil.classroom_id, "highest_difficulty": 3}
    chosen |= {"support": True, "hide_times": True, "off_leaderboard": True}
    browser.post(f"{LIST}{pupil.pk}/change/", chosen)
    assert Pupil.objects.values(*chosen, "name_key").get() == chosen | {"name_key": "ida"}


def test_a_bad_change_is_refused_beside_the_field(client_for, school_admin, pupil):
    PupilFactory(classroom=pupil.classroom, name="Bo", external_id="7")
    before = Pupil.objects.values().get(pk=pupil.pk)
    for bad in [
        {"name": " BO"},
        {"external_id": "7"},
        {"external_id": "010114-1234"},
        {"classroom": ClassroomFactory().pk},
        {"lowest_difficulty": 4, "highest_difficulty": 2},
    ]:
        data = {"name": "Ida", "classroom": pupil.classroom_id, **bad}
        response = client_for(school_admin).post(f"{LIST}{pupil.pk}/change/", data)
        assert list(errors_of(response)) == [list(bad)[-1]]
    assert Pupil.objects.values().get(pk=pupil.pk) == before


def test_a_removed_pupil_leaves_the_lists_until_restored(browser, classroom, pupil):
    browser.post(f"{LIST}{pupil.pk}/remove/")
    assert (listed(browser), listed(browser, status="removed")) == ([], [pupil.name])
    assert Client().post("/", {"code": pupil.code}).status_code == 200
    browser.post(f"/admin/classrooms/pupil/{pupil.pk}/restore/")
    assert listed(browser) == [pupil.name]
    assert Client().post("/", {"code": pupil.code}).url == "/play/"


@pytest.mark.parametrize(("days", "name", "why"), [(31, "Ida", "30 days"), (1, "bo", "already")])
def test_restoring_says_why_it_cannot(browser, classroom, days, name, why):
    gone = PupilFactory(classroom=classroom, name="Bo", removed_at=timezone.now() - timedelta(days))
    PupilFactory(classroom=classroom, name=name)
    assert why in told(browser.post(f"/admin/classrooms/pupil/{gone.pk}/restore/"))[0]
    assert names_in(classroom) == [name]


def test_a_new_code_voids_the_card_and_signs_the_pupil_out(browser, client_for, pupil):
    playing, old = client_for(pupil), pupil.code
    page = browser.post(f"/admin/classrooms/pupil/{pupil.pk}/card/", follow=True).text
    pupil.refresh_from_db()
    assert (pupil.code in page, old in page) == (True, False)
    assert playing.get("/play/").url == "/"
    assert Client().post("/", {"code": old}).status_code == 200


def test_cards_carry_the_sites_address_and_the_classs_language(browser, classroom, pupil, settings):
    settings.SITE_URL = "https://maths.example.org"
    classroom.own_language = "sv"
    classroom.save()
    page = browser.get(f"/admin/classrooms/classroom/{classroom.pk}/cards/").text
    assert elements(page, **{"class": "card", "lang": "sv"})
    assert ">maths.example.org<" in page
    assert "only works on this computer" not in page


def test_the_list_sorts_by_the_schools_alphabet_and_finds_any_case(browser, school, classroom):
    school.language = "da"
    school.save()
    for name in ["Åse", "Øjvind", "Zara", "ærke", "bo"]:
        PupilFactory(classroom=classroom, name=name)
    assert listed(browser) == ["bo", "Zara", "ærke", "Øjvind", "Åse"]
    assert listed(browser, q="åSE") == ["Åse"]


def test_a_long_list_is_sorted_across_its_pages(browser, classroom):
    for number in range(102, 0, -1):
        PupilFactory(classroom=classroom, name=f"Sample {number}")
    assert listed(browser, p=2) == ["Sample 101", "Sample 102"]


@pytest.mark.parametrize("name", ["<b>Bo</b>", "O'Neil", "4242", "=1+1", "%(name)s {0}"])
def test_an_odd_name_shows_as_typed_on_every_page(browser, teacher, classroom, name):
    pupil = PupilFactory(classroom=classroom, name=name)
    scoring.set_score(pupil=pupil, score=5, by=teacher)
    pages = [f"/admin/classrooms/classroom/{classroom.pk}/{page}" for page in ("", "cards/")]
    pages += [f"/admin/classrooms/pupil/{pupil.pk}/{page}" for page in ("card/",)]
    for url in [*pages, PLAYERS, f"{PLAYERS}{pupil.pk}/change/", LIST, f"{LIST}{pupil.pk}/change/"]:
        page = browser.get(url).text
        assert escape(name) in page, url
        assert "<b>" not in page, url


@pytest.mark.exhaustive
def test_lists_make_as_many_queries_for_300_pupils_as_for_30(
    client_for, teacher, school_admin, operator, classroom
):
    urls = ["/admin/", LIST, PLAYERS, f"{LIST}?q=sample", "/admin/classrooms/classroom/"]
    urls += [f"/admin/classrooms/classroom/{classroom.pk}/{page}" for page in ("", "cards/")]
    visits = [(client_for(who), url) for who in (teacher, operator) for url in urls]
    visits += [(client_for(school_admin), url) for url in ("/admin/", "/admin/classrooms/staff/")]

    def queries_with(more):
        for pupil in PupilFactory.create_batch(more, classroom=classroom, highest_difficulty=5):
            scoring.set_score(pupil=pupil, score=5, by=teacher)
        for _ in range(more // 30):
            colleague = StaffFactory(school=teacher.school, password=None)
            ClassroomFactory(school=teacher.school, teachers=[teacher, colleague])
            classroom.teachings.create(staff=colleague)
        counts = []
        for client, url in visits:
            # The first visit may fill a cache.
            assert more > 30 or client.get(url).status_code == 200
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            counts.append((url, len(queries)))
        return counts

    assert queries_with(30) == queries_with(270)


def test_a_search_finds_archived_and_removed_pupils_and_says_which(browser, teacher, pupil):
    old = ClassroomFactory(school=pupil.school, teachers=[teacher], archived_at=timezone.now())
    PupilFactory(classroom=old, name="Bo Sample")
    PupilFactory(classroom=pupil.classroom, name="Ida Sample", removed_at=timezone.now())
    assert listed(browser) == ["Åse Sample"]
    assert listed(browser, q="sample") == ["Åse Sample", "Bo Sample", "Ida Sample"]
    assert '"badge warm">Archived<' in browser.get(LIST, {"q": "bo"}).text
    assert '"badge warm">Removed<' in browser.get(LIST, {"q": "ida"}).text
