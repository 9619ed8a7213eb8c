from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from classrooms.models import Role, School, Staff, StaffLink
from classrooms.sign_in import links
from tests.classrooms.admin.helpers import errors_of, form_on
from tests.factories import PASSWORD, StaffFactory

STAFF = "/admin/classrooms/staff/"
INVITATION = {"name": "Nina Sample", "username": "nina", "role": "teacher"}
NEW_PASSWORD = {"new_password1": "three quarters full", "new_password2": "three quarters full"}


@pytest.fixture
def head(client_for, school_admin):
    return client_for(school_admin)


def sign_in(username, password, address="192.0.2.1"):
    data = {"username": username, "password": password}
    return Client(REMOTE_ADDR=address).post("/admin/login/", data)


def test_an_invited_teacher_chooses_a_password_once_and_is_signed_in(head, school):
    url, client = head.post(f"{STAFF}add/", INVITATION, follow=True).context["url"], Client()
    assert url.startswith("http://testserver/admin/link/")
    assert url.split("/")[-2] not in str(list(StaffLink.objects.values()))
    assert client.get(url)["Referrer-Policy"] == "strict-origin"
    weak = dict.fromkeys(NEW_PASSWORD, "1234")
    assert list(errors_of(client.post(url, weak))) == ["new_password2"]
    assert "Welcome to MatSpil" in client.post(url, NEW_PASSWORD, follow=True).text
    nina = Staff.objects.get(username="nina")
    assert (nina.school, nina.role) == (school, Role.TEACHER)
    assert nina.password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
    assert Client().post(url, NEW_PASSWORD).status_code == 404


def test_only_one_of_two_racing_requests_uses_a_link(teacher):
    secret = links.new_link(staff=teacher, by=None).split("/")[-2]
    first, second = links.find_link(secret), links.find_link(secret)
    assert links.use_link(link=first, password="first")
    assert not links.use_link(link=second, password="second")
    assert Staff.objects.get().check_password("first")


@pytest.mark.parametrize(
    ("whose", "change"),
    [
        ("teacher", {"password": "changed"}),
        ("teacher", {"is_active": False}),
        ("teacher", {"role": Role.OPERATOR, "school": None}),
        ("head", {"role": Role.TEACHER}),
        ("head", {"is_active": False}),
    ],
)
def test_a_link_ends_when_its_account_or_its_maker_changes(teacher, school_admin, whose, change):
    url = links.new_link(staff=teacher, by=school_admin)
    assert Client().get(url).status_code == 200
    Staff.objects.filter(username=whose).update(**change)
    assert Client().get(url).status_code == 404


def test_a_link_is_replaced_by_the_next_and_expires(head, teacher):
    old, new = (
        head.post(f"/admin/classrooms/staff/{teacher.pk}/new-link/", follow=True).context["url"]
        for _ in "12"
    )
    assert [Client().get(url).status_code for url in (old, new)] == [404, 200]
    with time_machine.travel(timezone.now() + timedelta(days=7, seconds=1)):
        assert Client().get(new).status_code == 404


def test_a_reset_signs_other_browsers_out_and_lifts_a_lock_out(client_for, teacher):
    elsewhere = client_for(teacher)
    assert [sign_in("teacher", "wrong").status_code for _ in range(10)][-1] == 429
    Client().post(links.new_link(staff=teacher, by=None), NEW_PASSWORD)
    assert elsewhere.get("/admin/").status_code == 302
    assert sign_in("teacher", NEW_PASSWORD["new_password1"]).url == "/admin/"


@pytest.mark.parametrize("configured", [True, False])
def test_the_link_is_mailed_where_mail_is_configured(head, settings, mailoutbox, configured):
    settings.EMAIL_CONFIGURED = configured
    url = head.post(
        f"{STAFF}add/", INVITATION | {"email": "nina@example.org"}, follow=True
    ).context["url"]
    sent = [(mail.to, url in mail.body) for mail in mailoutbox]
    assert sent == [(["nina@example.org"], True)] * configured


def test_the_link_is_shown_when_mail_fails(head, settings, monkeypatch):
    def refuse(*args):
        raise ConnectionRefusedError

    settings.EMAIL_CONFIGURED = True
    monkeypatch.setattr("classrooms.admin.staff.send_mail", refuse)
    response = head.post(f"{STAFF}add/", INVITATION | {"email": "nina@example.org"}, follow=True)
    assert "Pass the link on yourself." in response.text
    assert Client().get(response.context["url"]).status_code == 200


@pytest.mark.parametrize("bad", [{"username": "OUTSIDER"}, {"role": "operator"}, {"email": "x"}])
def test_a_bad_invitation_is_refused_beside_the_field(head, outsider, bad):
    assert list(errors_of(head.post(f"{STAFF}add/", INVITATION | bad))) == list(bad)
    assert Staff.objects.count() == 2


def test_deactivating_signs_out_and_voids_the_link_for_good(head, client_for, teacher):
    theirs, url = client_for(teacher), links.new_link(staff=teacher, by=None)
    form = {"username": "teacher", "role": "teacher"}
    head.post(f"{STAFF}{teacher.pk}/change/", form)
    assert theirs.get("/admin/").status_code == 302
    assert sign_in("teacher", PASSWORD).status_code == 200
    head.post(f"{STAFF}{teacher.pk}/change/", form | {"is_active": "on"})
    assert sign_in("teacher", PASSWORD).url == "/admin/"
    assert Client().get(url).status_code == 404


def test_a_school_admin_cannot_shut_themselves_out(head, school_admin):
    head.post(f"{STAFF}{school_admin.pk}/change/", {"username": "chief", "role": "teacher"})
    saved = Staff.objects.values_list("username", "role", "is_active").get()
    assert saved == ("chief", Role.SCHOOL_ADMIN, True)


def test_wrong_passwords_lock_one_account_at_one_address_for_a_while(teacher, colleague):
    for _ in range(10):
        sign_in("teacher", "wrong")
    locked = sign_in("teacher", PASSWORD)
    assert (locked.status_code, "Try again in 10 minutes" in locked.text) == (429, True)
    assert sign_in("colleague", PASSWORD).url == "/admin/"
    assert sign_in("teacher", PASSWORD, address="192.0.2.2").url == "/admin/"
    with time_machine.travel(timezone.now() + timedelta(minutes=9)):
        assert sign_in("teacher", "wrong").status_code == 429
    with time_machine.travel(timezone.now() + timedelta(minutes=11)):
        assert sign_in("teacher", PASSWORD).url == "/admin/"


@pytest.mark.any_database
def test_no_username_locks_the_schools_address(teacher):
    for username in ["", " ", "nobody", "\x00", "x" * 300] * 11:
        assert sign_in(username, "wrong").status_code in (200, 429)
    assert sign_in("teacher", PASSWORD).url == "/admin/"


def test_the_operator_adds_a_school_and_gets_its_admins_link(client_for, operator):
    form = {"name": "North", "slug": "North", "language": "sv", "admin": "rektor"}
    client, add = client_for(operator), "/admin/classrooms/school/add/"
    url = client.post(add, form, follow=True).context["url"]
    assert School.objects.values_list("slug", "time_zone").get() == ("north", "Europe/Stockholm")
    assert Client().get(url).context["staff"] == Staff.objects.get(role=Role.SCHOOL_ADMIN)
    assert sorted(errors_of(client.post(add, form))) == ["admin", "slug"]


def test_an_old_browser_stays_out_when_the_account_is_active_again(head, client_for, teacher):
    theirs, form = client_for(teacher), {"username": "teacher", "role": "teacher"}
    head.post(f"{STAFF}{teacher.pk}/change/", form)
    head.post(f"{STAFF}{teacher.pk}/change/", form | {"is_active": "on"})
    assert theirs.get("/admin/").status_code == 302


def test_capitals_in_a_username_neither_matter_nor_give_fresh_tries(school):
    StaffFactory(school=school, username="åSa")
    assert sign_in("Åsa", PASSWORD).url == "/admin/"
    for username in ["åsa", "ÅSA"] * 5:
        sign_in(username, "wrong")
    assert sign_in("Åsa", PASSWORD).status_code == 429


def test_old_accounts_that_differ_only_in_capitals_each_sign_in(school):
    accounts = [StaffFactory(school=school, username=name) for name in ("Bo", "bo")]
    assert [Staff.objects.get_by_natural_key(name) for name in ("Bo", "bo")] == accounts


def test_inviting_twice_and_reloading_show_the_one_link_that_works(head, settings, mailoutbox):
    settings.EMAIL_CONFIGURED = True
    form = form_on(head.get(f"{STAFF}add/"), "username") | INVITATION | {"email": "n@example.org"}
    first, second = (head.post(f"{STAFF}add/", form, follow=True) for _ in "12")
    reloaded = head.get(second.redirect_chain[-1][0])
    [url] = {page.context["url"] for page in (first, second, reloaded)}
    assert (Client().get(url).status_code, len(mailoutbox)) == (200, 1)


def test_a_link_is_shown_only_to_its_maker(head, teacher, operator):
    links.new_link(staff=teacher, by=operator)
    assert head.get(f"{STAFF}{teacher.pk}/link/").url == f"{STAFF}{teacher.pk}/change/"


def test_choosing_a_password_twice_says_that_it_is_chosen(teacher):
    url, client = links.new_link(staff=teacher, by=None), Client()
    assert [client.post(url, NEW_PASSWORD).url for _ in "12"] == ["/admin/", "/admin/"]
    # As for a browser that dropped the first answer, and so was never signed in.
    other = Client()
    again = other.post(url, dict.fromkeys(NEW_PASSWORD, "five sixths empty"))
    assert "Your password has been chosen" in again.text
    assert other.get("/admin/").status_code == 302
    assert Staff.objects.get().check_password(NEW_PASSWORD["new_password1"])
