import base64
import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from classrooms.models import Action, AuditEntry
from classrooms.sign_in import links, second_factor
from config import environment
from tests.classrooms.sign_in.authenticator import app_code, switch_on
from tests.factories import PASSWORD, StaffFactory
from tests.tenancy import site_map

MIGRATION = "classrooms.migrations.0014_second_factor_and_retention"
ME = "/admin/classrooms/staff/me/"
CODE, CHANGE, SET_UP = f"{ME}code/", f"{ME}two-step/", f"{ME}two-step/set-up/"


@pytest.fixture(autouse=True)
def _clock_stands_still(time_machine):
    time_machine.move_to(timezone.now(), tick=False)


def with_password(staff):
    client = Client()
    client.post("/admin/login/", {"username": staff.username, "password": PASSWORD})
    return client


def with_code(staff, code):
    client = with_password(staff)
    client.post(CODE, {"code": code})
    return client


def is_in(client):
    return client.get("/admin/").status_code == 200


def key_on(page):
    return re.search(r'id="key">([^<]+)', page.text)[1]


def codes_on(page):
    return re.findall(r"<li><code>(\w+)", page.text)


def test_setting_up_takes_a_code_and_shows_recovery_codes_for_a_while(teacher, time_machine):
    client, elsewhere = with_password(teacher), with_password(teacher)
    key = key_on(client.post(SET_UP, follow=True))
    assert "That code is wrong" in client.post(SET_UP, {"code": "abc"}).text
    assert is_in(elsewhere)
    time_machine.shift(2)
    assert len(codes_on(client.post(SET_UP, {"code": app_code(key)}, follow=True))) == 10
    assert is_in(client)
    assert not is_in(elsewhere)
    time_machine.shift(timedelta(minutes=11))
    assert codes_on(client.get(ME)) == []
    assert client.post(SET_UP).url == ME


def test_a_key_that_another_session_has_seen_is_never_offered(teacher):
    first, second = with_password(teacher), with_password(teacher)
    seen = key_on(first.post(SET_UP, follow=True))
    assert seen not in second.get(SET_UP).text
    assert key_on(second.post(SET_UP, follow=True)) != seen


@pytest.mark.any_database
def test_a_password_alone_opens_no_page_but_the_codes(teacher):
    switch_on(teacher)
    client = with_password(teacher)
    paths = {f"/{route}" for route, _pattern in site_map.routes() if route.startswith("admin/")}
    paths = {re.sub(r"\(\?P<\w+>[^)]*\)|<[^>]+>", "1", path) for path in paths}
    for path in paths - {CODE, "/admin/login/", "/admin/logout/", "/admin/link/1/"}:
        assert client.get(path).url.startswith(CODE), path
        assert client.post(path).url == CODE, path


@pytest.mark.parametrize(("wanted", "reached"), [(ME, ME), ("//example.org/", "/admin/")])
def test_the_code_leads_to_the_page_that_was_wanted(teacher, wanted, reached):
    code = app_code(switch_on(teacher), steps_ahead=1)
    typed = {"code": f"{code[:3]} {code[3:]}"}
    assert with_password(teacher).post(f"{CODE}?next={wanted}", typed).url == reached


def test_each_code_works_once(teacher):
    from_app = app_code(switch_on(teacher), steps_ahead=1)
    for code in (from_app, second_factor.renew_recovery_codes(teacher)[0].upper()):
        assert is_in(with_code(teacher, code))
        assert not is_in(with_code(teacher, code))


@pytest.mark.parametrize("code", ["", "\x00", "ø" * 500, "١٢٣٤٥٦", "-"])
def test_nonsense_is_refused(teacher, code):
    switch_on(teacher)
    assert not is_in(with_code(teacher, code))


def test_a_colleagues_codes_do_not_work(teacher, colleague):
    switch_on(teacher)
    from_app = app_code(switch_on(colleague), steps_ahead=1)
    for code in (from_app, second_factor.renew_recovery_codes(colleague)[0]):
        assert not is_in(with_code(teacher, code))


def test_the_wait_doubles_with_each_wrong_code(teacher, time_machine):
    key, client = switch_on(teacher), with_password(teacher)
    for wait in (1, 2, 4):
        client.post(CODE, {"code": app_code(key, steps_ahead=50)})
        time_machine.shift(wait - 0.5)
        assert "Wait a moment" in client.post(CODE, {"code": app_code(key, steps_ahead=1)}).text
        time_machine.shift(0.5)
    assert is_in(with_code(teacher, app_code(key, steps_ahead=1)))


@pytest.mark.parametrize("has_one", [True, False])
def test_a_one_time_link_does_not_get_round_it(teacher, client, settings, has_one):
    settings.SECOND_FACTOR_ROLES = ["teacher"]
    if has_one:
        switch_on(teacher)
    password = {"new_password1": "a fresh phrase", "new_password2": "a fresh phrase"}
    client.post(links.new_link(staff=teacher, by=None), password)
    assert client.get("/admin/").url.startswith(CODE if has_one else SET_UP)


@pytest.mark.any_database
def test_it_is_required_by_role(teacher, school_admin, settings):
    settings.SECOND_FACTOR_ROLES = ["school_admin"]
    assert is_in(with_password(teacher))
    client = with_password(school_admin)
    assert "must have two-step" in client.get("/admin/", follow=True).text
    client.post(SET_UP, {"code": app_code(key_on(client.post(SET_UP, follow=True)))})
    assert is_in(client)
    client.post(
        CHANGE, {"code": second_factor.renew_recovery_codes(school_admin)[0], "turn_off": "yes"}
    )
    assert client.get("/admin/").url.startswith(SET_UP)


def test_the_setting_takes_only_roles(monkeypatch):
    monkeypatch.setenv("MATSPIL_SECOND_FACTOR_ROLES", "Operator, school_admin")
    assert environment.second_factor_roles() == ["operator", "school_admin"]
    monkeypatch.setenv("MATSPIL_SECOND_FACTOR_ROLES", "admins")
    with pytest.raises(ImproperlyConfigured, match="school_admin"):
        environment.second_factor_roles()


def test_changing_it_takes_a_code(teacher):
    switch_on(teacher)
    old = second_factor.renew_recovery_codes(teacher)
    client = with_code(teacher, old[0])
    client.post(CHANGE, {"turn_off": "yes"})
    assert second_factor.is_on(teacher)
    new = codes_on(client.post(CHANGE, {"code": old[1], "new_codes": "yes"}, follow=True))
    assert len(set(new) - set(old)) == second_factor.recovery_codes_left(teacher) == 10
    client.post(CHANGE, {"code": new[0], "turn_off": "yes"})
    assert is_in(client)
    assert is_in(with_password(teacher))


@pytest.mark.parametrize(
    ("by", "role", "status"),
    [
        ("school_admin", "teacher", 302),
        ("school_admin", "school_admin", 403),
        ("colleague", "teacher", 403),
        ("outsider", "teacher", 404),
        ("operator", "school_admin", 302),
        ("operator", "operator", 403),
    ],
)
def test_who_may_reset_whose(request, client_for, school, by, role, status):
    staff = StaffFactory(role=role, school=None if role == "operator" else school)
    lost_phone = with_code(staff, app_code(switch_on(staff), steps_ahead=1))
    reset = reverse("admin:reset_second_factor", args=[staff.pk])
    assert client_for(request.getfixturevalue(by)).post(reset).status_code == status
    assert is_in(with_password(staff)) == (status == 302)
    assert is_in(lost_phone) == (status != 302)


def test_a_command_resets_an_operators(operator):
    switch_on(operator)
    call_command("reset_second_factor", "operator")
    assert is_in(with_password(operator))
    for username, why in [("operator", "no second factor"), ("nobody", "no account")]:
        with pytest.raises(CommandError, match=why):
            call_command("reset_second_factor", username)


def test_a_recovery_code_leads_to_a_new_phone_and_the_printed_codes_stay(teacher, time_machine):
    lost = switch_on(teacher)
    printed, client = second_factor.renew_recovery_codes(teacher), with_password(teacher)
    assert "Set up another phone" in client.post(CODE, {"code": printed[0]}, follow=True).text
    key = key_on(client.post(SET_UP, follow=True))
    assert codes_on(client.post(SET_UP, {"code": app_code(key)}, follow=True)) == []
    assert is_in(client)
    assert client.post(SET_UP).url == ME
    assert is_in(with_code(teacher, app_code(key, steps_ahead=1)))
    assert is_in(with_code(teacher, printed[1]))
    time_machine.shift(90)
    assert not is_in(with_code(teacher, app_code(lost)))
    assert AuditEntry.objects.filter(action=Action.RECOVERY_CODE_USED).count() == 2


def test_enter_on_the_page_for_changing_it_takes_nothing_away(teacher):
    key = switch_on(teacher)
    printed = second_factor.renew_recovery_codes(teacher)
    client = with_code(teacher, printed[0])
    assert key_on(client.post(CHANGE, {"code": printed[1]}, follow=True))
    assert is_in(with_code(teacher, printed[2]))
    assert is_in(with_code(teacher, app_code(key, steps_ahead=1)))


def test_the_database_reveals_neither_key_nor_codes(teacher, settings):
    client = with_password(teacher)
    key = key_on(client.post(SET_UP, follow=True))
    codes = codes_on(client.post(SET_UP, {"code": app_code(key)}, follow=True))
    stored = str([*TOTPDevice.objects.values(), *StaticToken.objects.values(), {**client.session}])
    secrets = [base64.b32decode(key.replace(" ", "")).hex(), *codes]
    assert (len(secrets), [secret for secret in secrets if secret in stored]) == (11, [])
    settings.CARD_KEY = "another key"
    assert not is_in(with_code(teacher, app_code(key, steps_ahead=1)))
    assert is_in(with_code(teacher, codes[0]))


def test_a_released_second_factor_goes_on_working(teacher):
    app = TOTPDevice.objects.create(user=teacher, name="app")
    device = StaticDevice.objects.create(user=teacher, name="recovery codes")
    device.token_set.create(token="abcd2345")
    import_module(MIGRATION).hide_secrets(apps, None)
    assert app.key not in TOTPDevice.objects.get().key
    assert StaticToken.objects.get().token != "abcd2345"
    assert is_in(with_code(teacher, app_code(app.bin_key)))
    assert is_in(with_code(teacher, "abcd2345"))
