from datetime import timedelta

import pytest
from django.core import serializers
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classrooms.models import FailedSignIn
from classrooms.sign_in import codes
from classrooms.sign_in.cards import pupil_with_code
from classrooms.sign_in.pauses import ADDRESS_LIMIT, BROWSER_LIMIT

HERE, ELSEWHERE = "127.0.0.1", "192.0.2.9"


def wrong_code(number):
    return codes.code_for(f"nobody's seed {number}")


def new_browser():
    client = Client()
    client.get("/")
    return client


def status_of(client, code):
    return client.post("/", {"code": code}).status_code


def guess_with_ever_new_browsers(times, address=HERE):
    for number in range(times):
        pupil_with_code(code=wrong_code(number), address=address, browser=str(number))


@pytest.mark.parametrize("code", ["x", "AAA-AAA-AAA", "OOO-000-1111", "AAA-AAA-AAAAA"])
def test_what_no_card_could_say_is_not_counted(db, code):
    assert status_of(new_browser(), code) == 200
    assert not FailedSignIn.objects.exists()


def test_the_same_wrong_code_counts_once_however_it_is_typed(db):
    for code in ["AAA-AAA-AAAC", "aaaaaaaaac", "AAA AAA AAAC"]:
        status_of(new_browser(), code)
    assert FailedSignIn.objects.count() == 1
    stored = serializers.serialize("json", FailedSignIn.objects.all())
    assert "AAAC" not in stored
    assert HERE not in stored


@pytest.mark.any_database
def test_a_browser_that_floods_stops_only_itself(pupil):
    flooding = new_browser()
    statuses = [status_of(flooding, wrong_code(number)) for number in range(ADDRESS_LIMIT + 1)]
    assert statuses.count(200) == BROWSER_LIMIT
    assert status_of(flooding, pupil.code) == 429
    assert status_of(new_browser(), pupil.code) == 302


def test_guessing_at_machine_rate_pauses_the_address_for_a_while(client_for, pupil, time_machine):
    time_machine.move_to(timezone.now())
    guess_with_ever_new_browsers(ADDRESS_LIMIT - 1)
    playing = client_for(pupil)
    status_of(new_browser(), "AAA-AAA-AAAC")
    assert status_of(new_browser(), pupil.code) == 429
    assert playing.get("/play/").status_code == 200
    assert pupil_with_code(code=pupil.code, address=ELSEWHERE) == pupil
    time_machine.shift(timedelta(minutes=5, seconds=1))
    assert status_of(new_browser(), pupil.code) == 302


@pytest.mark.any_database
def test_a_teacher_sees_and_lifts_the_pause_at_their_own_address(client_for, teacher, pupil):
    client = client_for(teacher)
    guess_with_ever_new_browsers(ADDRESS_LIMIT, ELSEWHERE)
    assert "Lift the pause" not in client.get("/admin/").text
    guess_with_ever_new_browsers(ADDRESS_LIMIT)
    assert "every device on 1 network." in client.get("/admin/").text
    assert "Lift the pause" not in client.post(reverse("admin:lift_pause"), follow=True).text
    assert status_of(new_browser(), pupil.code) == 302
    assert FailedSignIn.objects.count() == ADDRESS_LIMIT


def test_the_operator_sees_and_lifts_every_pause(client_for, operator):
    for number in range(BROWSER_LIMIT):
        pupil_with_code(code=wrong_code(number), address=ELSEWHERE, browser="one")
    client = client_for(operator)
    assert "have paused 1 device." in client.get("/admin/").text
    client.post(reverse("admin:lift_pause"))
    assert not FailedSignIn.objects.exists()
