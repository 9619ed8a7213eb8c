import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from classrooms.models import Pupil, SignIn
from tests import identity_provider
from tests.browser.helpers import axe_violations, sign_in_pupil, sign_in_staff
from tests.classrooms.sign_in.authenticator import app_code
from tests.factories import PASSWORD, PupilFactory


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def at_the_provider(page, username, button="Sign in with Sample ID"):
    press(page, button)
    expect(page).to_have_title("Sample ID")
    page.fill("[name=username]", username)
    page.fill("[name=password]", identity_provider.PASSWORD)
    press(page, "Log in")


def test_from_the_operators_form_to_a_school_without_passwords(
    new_page, service, operator, school_admin, pupil
):
    page = new_page()
    sign_in_staff(page, operator)
    press(page, "Sign-in providers")
    press(page, "Add a provider")
    page.select_option("[name=kind]", "other")
    fields = {"name": "Sample ID", "issuer": service.issuer, "id_claim": "uniid"}
    fields |= {"client_id": identity_provider.CLIENT_ID, "secret": identity_provider.CLIENT_SECRET}
    for name, value in fields.items():
        page.fill(f"[name={name}]", value)
    page.get_by_label("Sample School").check()
    assert axe_violations(page) == []
    page.click("[name=_save]")
    expect(page.locator("#result_list")).to_contain_text("Sample ID")

    page = new_page()
    sign_in_staff(page, school_admin)
    press(page, "My sign-in")
    at_the_provider(page, "head")
    expect(page.get_by_text("You can now sign in with Sample ID.")).to_be_visible()
    press(page, "School sign-in")
    page.locator("#result_list").get_by_role("link", name="Sample ID").click()
    page.check("[name=for_pupils]")
    page.check("[name=replaces_passwords]")
    page.click("[name=_save]")
    press(page, "Sign out")
    page.fill("[name=username]", "head")
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    expect(page.get_by_role("alert")).to_contain_text("doesn't use passwords")
    assert axe_violations(page) == []
    at_the_provider(page, "head")
    page.wait_for_url("**/admin/")

    page = new_page()
    sign_in_pupil(page, pupil.code)
    page.goto("/")
    assert axe_violations(page) == []
    at_the_provider(page, "aase", button="link my Sample ID")
    expect(page.get_by_text("Åse Sample can sign in with Sample ID.")).to_be_visible()


def test_the_next_pupil_at_a_device_is_asked_who_they_are(page, service, school, pupil):
    service.set_up_for(school)
    Pupil.objects.update(external_id="aase")
    PupilFactory(classroom=pupil.classroom, name="Bo Sample", external_id="bo")
    page.goto("/")
    for username, name in [("aase", "Åse Sample"), ("bo", "Bo Sample")]:
        at_the_provider(page, username)
        expect(page.locator("header")).to_contain_text(name)
        press(page, "Sign out")
        expect(page.locator("[name=code]")).to_be_visible()
    for _ in range(2):
        page.go_back()
    assert not SignIn.objects.exists()
    page.goto("/")
    at_the_provider(page, "stranger")
    expect(page.get_by_role("alert")).to_contain_text("Ask your teacher")
    page.fill("[name=code]", pupil.code)
    page.press("[name=code]", "Enter")
    page.wait_for_url("**/play/")


def test_the_button_works_without_javascript(new_page, service, school, pupil):
    service.set_up_for(school)
    Pupil.objects.update(external_id="aase")
    page = new_page(java_script_enabled=False)
    page.goto("/")
    at_the_provider(page, "aase")
    page.wait_for_url("**/play/")


def test_a_teacher_scans_the_key_and_later_uses_a_recovery_code(page, teacher):
    sign_in_staff(page, teacher)
    press(page, "My sign-in")
    press(page, "Set up two-step sign-in")
    picture = page.get_by_role("img", name="QR code").screenshot()
    address = zxingcpp.read_barcode(Image.open(io.BytesIO(picture))).text
    assert address.startswith("otpauth://totp/MatSpil%3Ateacher?secret=")
    assert axe_violations(page) == []
    page.fill("[name=code]", app_code(address.partition("secret=")[2].partition("&")[0]))
    page.get_by_role("button", name="Switch it on").dblclick()
    page.wait_for_url("**/me/")
    page.reload()
    recovery_code = page.locator("#recovery-codes code").first.inner_text()
    assert axe_violations(page) == []
    press(page, "Sign out")
    page.fill("[name=username]", "teacher")
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    page.fill("[name=code]", recovery_code)
    assert axe_violations(page) == []
    page.press("[name=code]", "Enter")
    expect(page.get_by_role("button", name="Set up another phone")).to_be_visible()
    expect(page.get_by_text("You have 9 recovery codes left.")).to_be_visible()
