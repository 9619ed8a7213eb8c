"""What a substitute may do, by a link or with an account."""

import re
from datetime import date, timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classrooms.models import Action, AuditEntry, Classroom, Provider, Pupil, Staff, Teaching
from config.operations.privacy.erasure import erase_pupils
from config.operations.privacy.retention import apply_retention
from game.models import SubstituteLink, UnitCheck
from game.substitutes import links
from tests.factories import ClassroomFactory, PupilFactory, StaffFactory
from tests.game.assignments.conftest import url, words

TODAY = date(2026, 9, 16)
NOTE = "<b>Åse</b> sits at the front."


@pytest.fixture
def staff(client_for, teacher, clock):
    return client_for(teacher)


@pytest.fixture
def address(staff, classroom):
    form = {"last_day": TODAY + timedelta(1), "note": NOTE}
    return staff.post(url("substitute_link", classroom), form, follow=True).context["address"]


def test_the_link_opens_the_note_the_work_and_the_class_and_leads_nowhere_else(
    address, classroom, player
):
    classroom.assignments.create(topic="add", rounds=3)
    PupilFactory(classroom=ClassroomFactory(school=classroom.school), name="Next Door")
    for _ in range(4):
        player.move(correct=False)
        if player.page.step == "solution":
            player.post()
    lesson, projector = (Client().get(address + page) for page in ("", "projector/"))
    assert all(text in words(lesson) for text in (NOTE, "3 rounds", "Åse Sample Stuck"))
    for page in lesson, projector:
        assert not re.search("<form|/admin/[a-z]+/[a-z]+/[0-9]|Next Door", page.text)
        assert "no-store" in page["Cache-Control"]
        assert not page.cookies.get("sessionid")
    assert Client().post(address).status_code == 405
    assert Client().get(address, {"seen": lesson.context["version"]}).status_code == 204


def test_it_is_logged_and_can_be_withdrawn(staff, classroom, address):
    for _ in range(2):
        Client().get(address, {"seen": "an earlier version"})
    staff.post(url("substitute_link", classroom), {"withdraw": "yes"})
    assert Client().get(address).status_code == 404
    assert list(
        AuditEntry.objects.filter(action__startswith="class.link")
        .order_by("pk")
        .values_list("action", flat=True)
    ) == [
        Action.SUBSTITUTE_LINK_MADE,
        Action.SUBSTITUTE_LINK_USED,
        Action.SUBSTITUTE_LINK_WITHDRAWN,
    ]


def test_it_lasts_a_week_at_most_and_saving_the_note_does_not_extend_it(staff, classroom):
    page = url("substitute_link", classroom)
    assert "valid choice" in words(staff.post(page, {"last_day": TODAY + timedelta(7)}))
    for days in 0, 6:
        staff.post(page, {"last_day": TODAY + timedelta(days), "note": str(days)})
    assert SubstituteLink.objects.values_list("last_day", "note").get() == (TODAY, "6")


@pytest.mark.parametrize(
    "change",
    [
        lambda: SubstituteLink.objects.update(last_day=TODAY - timedelta(1)),
        lambda: Staff.objects.update(is_active=False),
        lambda: Staff.objects.update(password="another"),
        lambda: Teaching.objects.all().delete(),
        lambda: Classroom.objects.update(archived_at=timezone.now()),
    ],
)
def test_it_ends_with_its_last_day_or_its_makers_right_to_make_it(address, change):
    assert Client().get(address).status_code == 200
    change()
    assert {Client().get(address + page).status_code for page in ("", "projector/")} == {404}


@pytest.mark.parametrize("required", ["second factor", "provider"])
def test_it_goes_round_no_required_way_of_signing_in(address, classroom, settings, required):
    if required == "provider":
        provider = Provider.objects.create(name="Sample ID", kind="other", client_id="sample")
        provider.uses.create(school=classroom.school, replaces_passwords=True)
    else:
        settings.SECOND_FACTOR_ROLES = ["teacher"]
    assert not links.are_allowed_in(classroom)
    assert Client().get(address).status_code == 404


def test_the_note_goes_with_a_pupil_it_names_and_the_link_soon_after_its_last_day(address, pupil):
    erase_pupils(Pupil.objects.all())
    assert SubstituteLink.objects.get().note == ""
    SubstituteLink.objects.update(last_day=TODAY - timedelta(2))
    apply_retention()
    assert not SubstituteLink.objects.exists()


def test_with_an_account_they_make_no_link_open_no_check_and_download_nothing(
    client_for, classroom, pupil, clock
):
    account = StaffFactory(school=classroom.school)
    Teaching.objects.create(classroom=classroom, staff=account, until=TODAY)
    substitute = client_for(account)
    for page in [
        url("class_report", classroom) + "?",
        f"/admin/game/assignment/?classroom={classroom.pk}",
        url("class_checks", classroom) + "?",
        url("pupil_report", pupil) + "?",
    ]:
        assert "format=" not in substitute.get(page).text
        assert substitute.get(f"{page}&format=csv").status_code == 403
    results = reverse("admin:export_results", args=[classroom.pk, "csv"])
    assert substitute.get(results).status_code == 403
    for name in "pupil_data", "pupil_export":
        assert substitute.get(url(name, pupil)).status_code == 403
    for name in "substitute_link", "class_checks":
        form = {"do": "new", "last_day": TODAY}
        assert substitute.post(url(name, classroom), form).status_code == 403
    assert not UnitCheck.objects.exists()
    assert not SubstituteLink.objects.exists()
