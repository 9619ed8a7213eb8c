"""Signing in through a provider, against a real one."""

import re
import socket
import time
from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit

import pytest
import requests
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classrooms import pupils
from classrooms.models import Action, AuditEntry, Identity, Provider, Pupil, SignIn, Staff
from classrooms.sign_in import links
from classrooms.sign_in.providers import openid
from tests.classrooms.sign_in.authenticator import switch_on
from tests.factories import PASSWORD, PupilFactory, StaffFactory
from tests.markup import hidden_fields
from tests.postgres import free_port

TENANT = "11111111-2222-3333-4444-555555555555"
START = {"pupil": "/sign-in/provider/", "link pupil": "/sign-in/link/"}
START |= {"staff": START["pupil"], "link staff": "/admin/classrooms/staff/me/link/"}
UNKNOWN = {"pupil": "/?problem=unknown-pupil", "staff": "/admin/login/?problem=unknown-staff"}
FAILED = "/?problem=failed"


@pytest.fixture(autouse=True)
def _roster(pupil, teacher):
    Pupil.objects.update(external_id="aase")
    Staff.objects.update(external_id="tove")


@pytest.fixture
def provider(service, school):
    return service.set_up_for(school)


def leave(client, way="pupil", **data):
    """Presses the button, and returns where the browser is sent."""
    data = {"group": way, "provider": Provider.objects.first().pk, **data}
    response = client.post(START[way], data)
    return response.get("Location") or response["Refresh"].removeprefix("0; url=")


@pytest.fixture
def arrive(service, client):
    """Goes all the way through the provider, and returns where MatSpil sends the browser."""

    def arrive(username, way="pupil", client=client, **data):
        # Each arrival is in a browser that is new to the provider.
        client.cookies.pop("provider_session", None)
        return client.get(service.sign_in(leave(client, way, **data), username)).url

    return arrive


def query_of(url):
    return dict(parse_qsl(urlsplit(url).query))


def test_the_request_has_pkce_state_and_nonce_and_asks_who_is_there(provider, client):
    first, second = (query_of(leave(client)) for _ in range(2))
    assert (first["response_type"], first["code_challenge_method"]) == ("code", "S256")
    assert (first["prompt"], first["max_age"], first["scope"]) == ("login", "0", "openid")
    assert all(first[name] != second[name] for name in ("state", "nonce", "code_challenge"))


def test_a_pupil_is_matched_by_id_once_and_then_known_by_subject(provider, arrive, client, pupil):
    assert arrive("aase") == "/play/"
    assert pupil.name in client.get("/play/").text
    Pupil.objects.update(external_id="")
    PupilFactory(classroom=pupil.classroom, external_id="aase")
    assert arrive("aase") == "/play/"
    assert SignIn.objects.get().pupil == pupil


def test_an_assignments_link_leads_through_the_provider_and_back(provider, arrive, client, pupil):
    link = reverse(
        "assignment_link", args=[pupil.classroom.assignments.create(topic="add", rounds=2).pk]
    )
    form = client.get(link, follow=True).text.partition(START["pupil"])[2]
    assert arrive("aase", next=hidden_fields(form)["next"]) == link
    assert "0 of 2 rounds" in client.get(link).text


def test_another_subject_with_a_linked_pupils_id_is_refused(provider, service, arrive):
    arrive("aase")
    service.behave({"uniid": "aase"})
    assert arrive("someone-else") == UNKNOWN["pupil"]


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/admin/classrooms/pupil/",) * 2, ("//example.org/", "/admin/"), ("healthz", "/admin/")],
)
def test_staff_go_on_to_the_page_they_wanted(provider, arrive, client, wanted, reached):
    assert arrive("tove", "staff", next=wanted) == reached
    assert client.get(reached).status_code == 200


@pytest.mark.parametrize(("way", "whom"), [("pupil", "teacher"), ("staff", "school admin")])
def test_someone_unknown_is_told_whom_to_ask_and_gets_no_account(
    provider, arrive, client, way, whom
):
    assert f"Ask your {whom}" in client.get(arrive("stranger", way)).text
    assert (Pupil.objects.count(), Staff.objects.count(), Identity.objects.count()) == (1, 1, 0)


def test_the_id_may_come_from_userinfo(service, school, arrive):
    service.set_up_for(school, id_claim="roster")
    service.behave(userinfo={"roster": "aase"})
    assert arrive("anyone") == "/play/"


@pytest.mark.parametrize(
    ("behaviour", "logged"),
    [
        ({"claims": {"iss": "https://other.example.org"}}, "iss"),
        ({"claims": {"aud": "another-client"}}, "aud"),
        ({"claims": {"nonce": "another"}}, "nonce"),
        ({"claims": {"nonce": None}}, "nonce"),
        ({"claims": {"exp": 1_000_000}}, "exp"),
        ({"claims": {"sub": ""}}, "sub"),
        ({"claims": {"auth_time": None}}, "auth_time"),
        ({"forge": True}, "bad_signature"),
    ],
    ids=str,
)
def test_a_wrong_token_signs_nobody_in(provider, service, arrive, caplog, behaviour, logged):
    service.behave(**behaviour)
    assert arrive("aase") == FAILED
    assert not SignIn.objects.exists()
    assert logged in caplog.text
    assert "aase" not in caplog.text


def test_rotated_keys_work_at_once(provider, service, arrive):
    published = set()
    for key in (0, 1, 0):
        service.behave(key=key)
        published.add(requests.get(f"{service.issuer}/.well-known/jwks.json").text)
        assert arrive("aase") == "/play/"
    assert len(published) == 2


def test_a_code_works_once_and_only_in_its_own_browser(provider, service, client, caplog):
    back, other = service.sign_in(leave(client), "aase"), Client()

    def with_others_own_state():
        query = {"code": query_of(back)["code"], "state": query_of(leave(other))["state"]}
        return other.get("/sign-in/callback/", query).url

    assert other.get(back).url == FAILED
    # PKCE stops the code before it has been used, and the provider afterwards.
    assert with_others_own_state() == FAILED
    assert other.get(back).url == FAILED
    assert client.get(back).url == "/play/"
    assert client.get(back).url == FAILED
    assert with_others_own_state() == FAILED
    assert caplog.text.count("invalid_grant") == 2
    assert SignIn.objects.count() == 1


@pytest.mark.parametrize("extra", ["&error=access_denied", "&iss=https://other.example.org"])
def test_a_refusal_or_another_issuers_answer_is_shown_as_a_failure(
    provider, service, client, extra
):
    assert client.get(service.sign_in(leave(client), "aase") + extra).url == FAILED


def test_an_abandoned_attempt_expires(provider, service, client, time_machine):
    back = service.sign_in(leave(client), "aase")
    time_machine.move_to(timezone.now() + timedelta(minutes=16))
    assert client.get(back).url == FAILED


def test_a_wrong_secret_or_a_replaced_card_key_is_logged(service, school, arrive, settings, caplog):
    service.set_up_for(school, secret="wrong")
    assert arrive("aase") == FAILED
    settings.CARD_KEY = "another key"
    assert leave(Client()) == FAILED
    assert "invalid_client" in caplog.text
    assert "enter the client secret again" in caplog.text


def test_an_issuer_may_be_typed_with_a_closing_slash(service, school, client):
    service.set_up_for(school, issuer=f"{service.issuer}/")
    assert (
        client.get(service.sign_in(leave(client), "aase") + f"&iss={service.issuer}").url
        == "/play/"
    )


def test_discovery_must_name_the_issuer(service, school, client):
    service.set_up_for(school, issuer=f"{service.issuer}/../o")
    assert leave(client) == FAILED


@pytest.mark.parametrize(("shared", "reached"), [(True, "/?problem=not-asked"), (False, "/play/")])
def test_the_providers_old_session_is_refused_on_shared_devices(
    service, school, client, shared, reached
):
    service.set_up_for(school, shared_devices=shared)
    browser = requests.Session()
    service.sign_in(leave(client), "aase", browser)
    service.behave({"auth_time": int(time.time()) - 60})
    tampered = re.sub("&(prompt|max_age)=[^&]*", "", leave(client))
    assert client.get(service.sign_in(tampered, "never asked", browser)).url == reached


def test_pressing_the_button_signs_the_last_pupil_out(provider, client_for, pupil):
    leave(client_for(pupil))
    assert not SignIn.objects.exists()


def test_a_pupil_does_not_inherit_the_teachers_session(provider, arrive, client):
    arrive("tove", "staff")
    arrive("aase")
    assert client.get("/admin/").status_code == 302


@pytest.mark.parametrize("linked", [False, True])
def test_a_pupil_never_opens_a_staff_account_with_the_same_id(provider, arrive, linked):
    if linked:
        arrive("aase")
        Pupil.objects.update(external_id="", removed_at=timezone.now())
    Staff.objects.update(external_id="aase")
    assert arrive("aase", "staff") == UNKNOWN["staff"]


def test_a_school_without_the_provider_is_never_opened(provider, arrive):
    PupilFactory(external_id="elsewhere")
    StaffFactory(external_id="faraway")
    assert arrive("elsewhere") == UNKNOWN["pupil"]
    assert arrive("faraway", "staff") == UNKNOWN["staff"]


@pytest.mark.parametrize("other_allows_pupils", [True, False])
def test_an_id_in_two_schools_opens_neither(service, school, arrive, other_allows_pupils):
    other = PupilFactory(external_id="aase").school
    provider = service.set_up_for(school, other)
    provider.uses.filter(school=other).update(for_pupils=other_allows_pupils)
    assert arrive("aase") == UNKNOWN["pupil"]


def test_a_pupil_who_has_changed_school_signs_in_at_the_new_one(service, school, pupil, arrive):
    moved = PupilFactory()
    service.set_up_for(school, moved.school)
    arrive("aase")
    pupils.remove_pupil(pupil=pupil)
    assert arrive("aase") == UNKNOWN["pupil"]
    Pupil.objects.filter(pk=moved.pk).update(external_id="aase")
    assert arrive("aase") == "/play/"
    assert SignIn.objects.get().pupil == moved


def test_pupils_need_their_schools_yes(service, school, outsider, arrive, client):
    provider = service.set_up_for(school, outsider.school)
    arrive("aase")
    provider.uses.filter(school=school).update(for_pupils=False)
    assert arrive("aase") == UNKNOWN["pupil"]
    provider.uses.update(for_pupils=False)
    assert leave(client) == FAILED
    assert "Sample ID" not in client.get("/").text
    assert "Sign in with Sample ID" in client.get("/admin/login/").text


def test_a_deactivated_teacher_is_refused(provider, arrive):
    arrive("tove", "staff")
    Staff.objects.update(is_active=False)
    assert arrive("tove", "staff") == UNKNOWN["staff"]


@pytest.mark.parametrize("verified", [True, False, "false", None])
def test_only_a_verified_address_is_matched(service, school, arrive, verified):
    service.set_up_for(school, id_claim="email")
    Staff.objects.update(external_id="Tove@example.org")
    service.behave({"email": "tove@example.org", "email_verified": verified})
    assert arrive("tove", "staff") == ("/admin/" if verified is True else UNKNOWN["staff"])


@pytest.mark.parametrize(
    ("kind", "tenant", "claims", "way", "admitted"),
    [
        ("unilogin", "", {"aktoer_gruppe": "Elev"}, "pupil", True),
        ("unilogin", "", {"aktoer_gruppe": "Medarbejder"}, "staff", True),
        ("unilogin", "", {"aktoer_gruppe": "Elev"}, "staff", False),
        ("unilogin", "", {"aktoer_gruppe": "Kontaktperson"}, "pupil", False),
        ("unilogin", "", {}, "staff", False),
        ("google", "a.example b.example", {"hd": "b.example"}, "pupil", True),
        ("google", "a.example", {"hd": "b.example"}, "pupil", False),
        ("google", "a.example", {}, "staff", False),
        ("entra", TENANT, {"tid": TENANT}, "staff", True),
        ("entra", TENANT, {"tid": TENANT.replace("1", "9")}, "staff", False),
    ],
)
def test_presets(service, school, arrive, kind, tenant, claims, way, admitted):
    service.set_up_for(school, kind=kind, tenant=tenant, id_claim="")
    id_claim = {"unilogin": "uniid", "google": "sub", "entra": "oid"}[kind]
    service.behave({**claims, id_claim: {"pupil": "aase", "staff": "tove"}[way]})
    assert (arrive("anyone", way) != UNKNOWN[way]) == admitted
    assert Identity.objects.exists() == admitted


def test_a_pupil_links_while_signed_in(provider, arrive, client_for, pupil):
    client = client_for(pupil)
    assert "link my Sample ID" in client.get("/").text
    assert "can sign in with Sample ID" in client.get(arrive("other", "link pupil", client)).text
    assert arrive("other") == "/play/"
    pupils.renew_code(pupil=pupil)
    assert not Identity.objects.exists()


def test_staff_link_while_signed_in(provider, arrive, client_for, colleague):
    assert arrive("new", "link staff", client_for(colleague)) == "/admin/"
    entry = AuditEntry.objects.get(account_id=colleague.pk)
    assert entry.action == Action.SIGNED_IN_BY_PROVIDER
    assert Identity.objects.get().staff == colleague


@pytest.mark.parametrize("known", [False, True])
@pytest.mark.parametrize(("owner", "way"), [("aase", "pupil"), ("tove", "staff")])
def test_nobody_links_somebody_elses_identity(
    provider, arrive, client_for, colleague, classroom, known, owner, way
):
    classmate = PupilFactory(classroom=classroom)
    if known:
        arrive(owner, way)
        Pupil.objects.update(external_id="")
        Staff.objects.update(external_id="")
    assert "not-linked" in arrive(owner, "link staff", client_for(colleague))
    assert "not-linked" in arrive(owner, "link pupil", client_for(classmate))
    assert Identity.objects.count() == known


def test_a_link_is_dropped_if_the_pupil_has_left_meanwhile(provider, service, client_for, pupil):
    client = client_for(pupil)
    back = service.sign_in(leave(client, "link pupil"), "next-pupil")
    client.post("/sign-out/")
    assert "not-linked" in client.get(back).url


def test_unlinking_ends_the_providers_sessions(
    provider, arrive, client, client_for, teacher, colleague, school_admin
):
    arrive("tove", "staff")
    unlink = reverse("admin:unlink_provider", args=[teacher.pk])
    assert client_for(colleague).post(unlink).status_code == 403
    assert client.get("/admin/").status_code == 200
    client_for(school_admin).post(unlink)
    assert client.get("/admin/").url.startswith("/admin/login/")


def test_a_provider_takes_the_place_of_the_second_factor(
    provider, arrive, client, teacher, settings
):
    settings.SECOND_FACTOR_ROLES = ["teacher"]
    switch_on(teacher)
    assert client.get(arrive("tove", "staff")).status_code == 200


def test_a_school_can_switch_passwords_off(provider, arrive, teacher, outsider, operator):
    def with_password(staff):
        return Client().post("/admin/login/", {"username": staff.username, "password": PASSWORD})

    assert with_password(teacher).status_code == 302
    provider.uses.update(replaces_passwords=True)
    assert "use passwords" in with_password(teacher).text
    assert with_password(outsider).status_code == with_password(operator).status_code == 302
    assert arrive("tove", "staff") == "/admin/"


def test_with_passwords_off_a_one_time_link_only_leads_to_linking(
    provider, arrive, client, colleague
):
    provider.uses.update(replaces_passwords=True)
    password = {"new_password1": "a fresh phrase", "new_password2": "a fresh phrase"}
    client.post(links.new_link(staff=colleague, by=None), password)
    assert client.get("/admin/").url.startswith(reverse("admin:own_sign_in"))
    assert client.get(arrive("new", "link staff")).status_code == 200


def test_a_provider_that_is_down_says_so_and_cards_work(service, school, client, client_for, pupil):
    service.set_up_for(school, issuer=f"http://127.0.0.1:{free_port()}")
    assert "answering right now. Use your card." in client.get(leave(client)).text
    assert "answering right now. Try again" in client.get(leave(client, "staff")).text
    assert client_for(pupil).get("/play/").status_code == 200


def test_a_class_waits_only_once_for_a_provider_that_hangs(
    service, school, monkeypatch, caplog, time_machine
):
    monkeypatch.setattr(openid, "TIMEOUT_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        service.set_up_for(school, issuer=f"http://127.0.0.1:{silent.getsockname()[1]}")
        assert {leave(Client()) for _ in range(30)} == {"/?problem=use-card"}
        assert caplog.text.count("ReadTimeout") == 1
        time_machine.move_to(timezone.now() + openid.RETRY_AFTER)
        leave(Client())
        assert caplog.text.count("ReadTimeout") == 2
