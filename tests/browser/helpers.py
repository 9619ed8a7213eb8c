from axe_playwright_python.sync_playwright import Axe

from tests.clients import signed_in
from tests.factories import PASSWORD

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The themes differ only in their colours, and these are the rules that look at those.
OF_COLOUR = ["color-contrast", "link-in-text-block"]


def axe_violations(page):
    """WCAG 2.2 AA violations on the page as it stands, in the light and the dark theme."""
    found = []
    for scheme, rules in ("dark", OF_COLOUR), ("light", WCAG_22_AA):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        page.evaluate("document.getAnimations().forEach(animation => animation.cancel())")
        # Preloading would copy imported stylesheets inline, which the CSP refuses.
        options = {"runOnly": rules, "resultTypes": ["violations"], "preload": False}
        # Loading axe takes half as long as running it.
        axe = Axe(axe_script="") if page.evaluate("'axe' in window") else Axe()
        result = axe.run(page, options=options)
        found += [
            (scheme, violation["id"], node["html"])
            for violation in result.response["violations"]
            for node in violation["nodes"]
        ]
    return found


def sign_in_staff(page, staff, password=PASSWORD):
    page.goto("/admin/")
    page.fill("[name=username]", staff.username)
    page.fill("[name=password]", password)
    page.click("#login-form [type=submit]")
    page.wait_for_url("**/admin/")


def open_game(page, pupil):
    """Opens the game with the cookies of a sign-in, which spares the browser the form's page."""
    page.context.add_cookies(
        [
            {"name": name, "value": cookie.value, "httpOnly": bool(cookie["httponly"])}
            | {"domain": "localhost", "path": "/"}
            for name, cookie in signed_in(pupil).cookies.items()
        ]
    )
    page.goto("/play/")


def sign_in_pupil(page, code):
    page.goto("/")
    page.fill("[name=code]", code)
    page.press("[name=code]", "Enter")
    page.wait_for_url("**/play/")
