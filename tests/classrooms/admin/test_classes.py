from functools import partial

import pytest
from django.test import Client

from classrooms import pupils
from classrooms.models import Classroom, Pupil
from leaderboard.ranking import players_of
from tests.classrooms.admin.helpers import at_once, errors_of, form_on, names_in, told
from tests.factories import ClassroomFactory, PupilFactory, StaffFactory
from tests.player import PupilClient

NEW = "/admin/classrooms/classroom/add/"
SETTINGS = {"name": "5A", "lowest_difficulty": 1, "highest_difficulty": 10, "ranking": "top_five"}


@pytest.fixture
def browser(client_for, teacher):
    return client_for(teacher)


def test_a_name_and_pasted_names_make_a_class_and_lead_to_its_cards(browser, teacher):
    response = browser.post(NEW, {"name": " 5  B ", "names": "1. Åse Sample\r\n2. Bo Sample\r\n"})
    classroom = Classroom.objects.get()
    assert response.url == f"/admin/classrooms/classroom/{classroom.pk}/cards/"
    assert (classroom.name, classroom.school) == ("5 B", teacher.school)
    assert names_in(classroom) == ["Bo Sample", "Åse Sample"]
    assert [(row.staff, row.until) for row in classroom.teachings.all()] == [(teacher, None)]


def test_odd_names_can_be_pasted(browser):
    names = ["4242", "<b>Bo</b>", "=1+1", "O'Neil"]
    browser.post(NEW, {"name": "5B", "names": "\n".join(names)})
    assert names_in(Classroom.objects.get()) == names


@pytest.mark.parametrize(
    ("data", "field", "words"),
    [
        ({"name": "5a", "names": "Bo"}, "name", "already has a class"),
        ({"name": "\u200b"}, "name", "required"),
        ({"name": "x" * 101}, "name", "at most 100"),
        ({"name": "5B", "names": "Åse\nBo\nåse"}, "names", "Line 3: åse is on the list twice"),
        ({"name": "5B", "names": "Bo\n" + "x" * 101}, "names", "Line 2: "),
        ({"name": "5B", "names": "Name;Class\nBo;5A\nIda;5B"}, "names", "more than one class"),
    ],
)
def test_a_bad_new_class_is_refused_beside_the_field(browser, classroom, data, field, words):
    assert words in errors_of(browser.post(NEW, data))[field][0]
    assert (Classroom.objects.get(), Pupil.objects.count()) == (classroom, 0)


def test_the_operator_picks_the_school_and_does_not_become_a_teacher(client_for, operator, school):
    client = client_for(operator)
    assert list(errors_of(client.post(NEW, {"name": "5B"}))) == ["school"]
    client.post(NEW, {"name": "5B", "school": school.pk})
    assert list(school.classrooms.get().teachings.all()) == []


def test_added_pupils_get_cards_of_their_own_unless_a_name_is_taken(browser, classroom, pupil):
    url = f"/admin/classrooms/classroom/{classroom.pk}/add-pupils/"
    refused = errors_of(browser.post(url, {"names": "Bo\nÅSE SAMPLE"}))
    assert refused["names"][0] == "Line 2: The class already has a pupil named ÅSE SAMPLE."
    cards = browser.post(url, {"names": "Bo"}, follow=True).text
    assert classroom.pupils.get(name="Bo").code in cards
    assert pupil.code not in cards


def test_settings_are_saved(browser, classroom):
    chosen = {"name": "5 Blue", "own_language": "sv", "lowest_difficulty": 3, "weekly_goal": 0}
    chosen |= {"ranking": "none", "hide_times": True, "use_aliases": True, "hide_levels": True}
    browser.post(f"/admin/classrooms/classroom/{classroom.pk}/change/", SETTINGS | chosen)
    assert Classroom.objects.values(*chosen, "name_key").get() == chosen | {"name_key": "5 blue"}


@pytest.mark.parametrize(
    "bad",
    [
        {"name": "6a"},
        {"lowest_difficulty": 5, "highest_difficulty": 4},
        {"highest_difficulty": 11},
        {"weekly_goal": -1},
        {"weekly_goal": 10**30},
        {"own_language": "de"},
    ],
)
def test_a_bad_setting_is_refused_beside_the_field(browser, classroom, bad):
    ClassroomFactory(school=classroom.school, name="6A")
    before = list(Classroom.objects.order_by("pk").values())
    response = browser.post(f"/admin/classrooms/classroom/{classroom.pk}/change/", SETTINGS | bad)
    assert list(errors_of(response)) == [list(bad)[-1]]
    assert list(Classroom.objects.order_by("pk").values()) == before


def test_archiving_stops_the_cards_until_the_class_is_reopened(browser, classroom, pupil):
    browser.post(f"/admin/classrooms/classroom/{classroom.pk}/archive/")
    assert Client().post("/", {"code": pupil.code}).status_code == 200
    assert browser.get("/admin/").context["classes"] == []
    browser.post(f"/admin/classrooms/classroom/{classroom.pk}/reopen/")
    assert Client().post("/", {"code": pupil.code}).url == "/play/"


def test_a_class_whose_name_was_taken_stays_archived(browser, classroom):
    browser.post(f"/admin/classrooms/classroom/{classroom.pk}/archive/")
    successor = ClassroomFactory(school=classroom.school, name="5a")
    assert "Rename" in told(browser.post(f"/admin/classrooms/classroom/{classroom.pk}/reopen/"))[0]
    assert Classroom.objects.current().get() == successor


def test_a_teachers_try_is_at_the_chosen_difficulty_and_in_no_list(browser, classroom, pupil):
    response = browser.post(f"/admin/classrooms/classroom/{classroom.pk}/try/", {"difficulty": 9})
    player = PupilClient.with_client(browser)
    player.open(response.url)
    assert len(player.play_to("board").lefts) == 7
    player.play_to("feedback")
    assert [(row.name, row.score) for row in players_of(classroom)] == [(pupil.name, 0)]
    assert browser.get(f"/admin/classrooms/classroom/{classroom.pk}/").context["pupils"] == [pupil]
    assert list(browser.get("/admin/classrooms/pupil/").context["cl"].result_list) == [pupil]
    assert browser.get("/admin/classrooms/classroom/").context["cl"].result_list[0].size == 1


def test_the_home_page_names_each_classs_next_step(browser, classroom):
    assert "No pupils yet" in browser.get("/admin/").text
    pupil, _ = PupilFactory.create_batch(2, classroom=classroom)
    assert "2 pupils are waiting for their cards." in browser.get("/admin/").text
    player = PupilClient.with_client(Client())
    player.sign_in(pupil.code)
    player.play_to("result")
    assert "1 of 2 pupils played this week." in browser.get("/admin/").text


def test_classes_are_listed_by_year_and_tell_namesakes_apart(client_for, school_admin, school):
    namesakes = [StaffFactory(school=school, name="Anne Sample", username=name) for name in "xy"]
    for name in ["10A", "9B", "9a"]:
        ClassroomFactory(school=school, name=name, teachers=namesakes)
    page = client_for(school_admin).get("/admin/classrooms/classroom/")
    assert [row.name for row in page.context["cl"].result_list] == ["9a", "9B", "10A"]
    assert "Anne Sample (x), Anne Sample (y)" in page.text


@pytest.mark.parametrize(("answer", "is_same"), [("yes", True), ("no", False)])
def test_adding_a_removed_pupils_name_offers_to_restore(browser, classroom, pupil, answer, is_same):
    pupils.remove_pupil(pupil=pupil)
    url = f"/admin/classrooms/classroom/{classroom.pk}/add-pupils/"
    asked = browser.post(url, {"names": "Bo\nåse sample"})
    assert "Åse Sample" in errors_of(asked)["restore"][0]
    assert names_in(classroom) == []
    cards = browser.post(url, form_on(asked, "names") | {"restore": answer}, follow=True).text
    assert (len(names_in(classroom)), pupil.code in cards) == (2, is_same)


def test_an_archived_class_hands_out_no_codes(browser, classroom, pupil):
    page = f"/admin/classrooms/classroom/{classroom.pk}/"
    browser.post(f"{page}archive/")
    card = f"/admin/classrooms/pupil/{pupil.pk}/card/"
    action = {"_selected_action": pupil.pk, "confirmed": "yes"}
    players = "/admin/leaderboard/player/?status=archived"
    for response in [
        browser.get(f"{page}cards/", follow=True),
        browser.get(card, follow=True),
        browser.post(card, follow=True),
        browser.post(f"{page}add-pupils/", {"names": "Bo"}, follow=True),
        browser.post(players, action | {"action": "print_cards"}, follow=True),
        browser.post(players, action | {"action": "new_code"}, follow=True),
    ]:
        assert "Reopen it first." in response.text
        assert pupil.code not in response.text
        assert "Show code" not in response.text
    assert Pupil.objects.get().code == pupil.code


def test_trying_the_game_twice_at_once_signs_in_twice(transactional_db, client_for, teacher):
    first, second = ClassroomFactory.create_batch(2, school=teacher.school, teachers=[teacher])
    urls = [f"/admin/classrooms/classroom/{row.pk}/try/" for row in (first, first, second, second)]
    data = {"difficulty": 2, "csrfmiddlewaretoken": "one opening"}
    answers = at_once(*(partial(client_for(teacher).post, url, data) for url in urls))
    assert [answer.url for answer in answers] == ["/play/"] * 4
    assert Pupil.objects.get().sign_ins.count() == 1
