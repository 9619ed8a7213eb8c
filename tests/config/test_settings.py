import os
import re
import runpy
import stat

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment
from tests.config.helpers import refusal
from tests.servers import ROOT


@pytest.fixture
def load(monkeypatch, tmp_path):
    """Reads the settings file anew, with these variables."""

    def read_settings(**variables):
        monkeypatch.delenv("DATABASE_URL", raising=False)
        for name, value in {"MATSPIL_DATA_DIR": tmp_path / "data", **variables}.items():
            monkeypatch.setenv(name, str(value))
        return runpy.run_module("config.settings")

    return read_settings


pytestmark = pytest.mark.filterwarnings("ignore:'config.settings' found in sys.modules")


def test_with_nothing_set_it_serves_loopback_and_trusts_no_proxy(load):
    settings = load()
    assert settings["DEBUG"] is False
    assert settings["ALLOWED_HOSTS"] == ["127.0.0.1", "localhost", "[::1]"]
    assert settings["TRUSTED_PROXIES"] == []
    assert settings["EMAIL_CONFIGURED"] is False


def test_each_site_makes_its_own_keys_and_keeps_them(load, tmp_path):
    sites = [load(), load(), load(MATSPIL_DATA_DIR=tmp_path / "other")]
    first, again, other = [(site["SECRET_KEY"], site["CARD_KEY"]) for site in sites]
    assert first == again
    assert len({*first, *other}) == 4


def test_the_data_folder_and_its_files_are_private(load, tmp_path):
    folder = tmp_path / "data"
    folder.mkdir()
    folder.chmod(0o755)
    load()
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in [folder, *folder.iterdir()]}
    assert modes == {"data": 0o700, "card_key": 0o600, "secret_key": 0o600, "db.sqlite3": 0o600}


@pytest.mark.parametrize(
    ("given", "origin", "host"),
    [
        ("https://MatSpil.Example.org/", "https://matspil.example.org", "matspil.example.org"),
        ("https://example.org:443", "https://example.org", "example.org"),
        ("https://brøk.example", "https://xn--brk-1na.example", "xn--brk-1na.example"),
        ("http://192.168.1.20:8000", "http://192.168.1.20:8000", "192.168.1.20"),
        ("http://[fd00::1]:8000", "http://[fd00::1]:8000", "[fd00::1]"),
    ],
)
def test_the_site_url_gives_host_origin_and_cookie_security(load, given, origin, host):
    settings = load(MATSPIL_SITE_URL=given)
    assert (settings["CSRF_TRUSTED_ORIGINS"], settings["ALLOWED_HOSTS"]) == ([origin], [host])
    for name in ["SESSION_COOKIE_SECURE", "CSRF_COOKIE_SECURE", "SECURE_SSL_REDIRECT"]:
        assert settings[name] is origin.startswith("https")


@pytest.mark.parametrize(
    ("name", "value", "fix"),
    [
        ("MATSPIL_SITE_ULR", "x", "Did you mean MATSPIL_SITE_URL?"),
        ("MATSPIL_DEBUG", "1", "Unset it."),
        ("MATSPIL_SITE_URL", "matspil.example.org", "https://matspil.example.org"),
        ("MATSPIL_SITE_URL", "https://example.org/matspil", "without a path"),
        ("MATSPIL_SITE_URL", "https://example.org:port", "for example"),
        ("MATSPIL_SITE_URL", "https://*", "for example"),
        ("MATSPIL_DATA_DIR", os.devnull, "can write to"),
        ("MATSPIL_SECRET_KEY", "hunter2", "openssl rand"),
        ("MATSPIL_CARD_KEY", "a" * 64, "openssl rand"),
        ("MATSPIL_CARD_KEY_FILE", "/no/such/file", "readable file"),
        ("MATSPIL_TRUSTED_PROXIES", "*", "addresses or networks"),
        ("MATSPIL_KEEP_INACTIVE_DAYS", "1", "from 90 to 3650"),
        ("MATSPIL_KEEP_MOVES_DAYS", "a year", "from 7 to 3650"),
        ("MATSPIL_PRIVACY_URL", "javascript:alert(1)", "https://example.org/page"),
        ("MATSPIL_SECURITY_CONTACT", "a@example.org\nExpires: x", "or an e-mail address"),
        ("MATSPIL_BACKUP_RECIPIENTS", "AGE-SECRET-KEY-hunter2", "public keys"),
        ("MATSPIL_LOG_REQUESTS", "yes", "problems, all"),
        ("MATSPIL_EMAIL_USER", "me", "Set MATSPIL_EMAIL_HOST"),
        ("DATABASE_URL", "mysql://me:hunter2@db/matspil", "postgres://"),
        ("DATABASE_URL", "postgres://me:hunter2/@db:x/matspil", "percent-encoded"),
    ],
)
def test_a_wrong_setting_is_named_with_its_fix_and_no_secret(load, name, value, fix):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} .*{re.escape(fix)}") as raised:
        load(**{name: value})
    assert "hunter2" not in str(raised.value)


def test_a_setting_can_come_from_a_file(load, tmp_path):
    (tmp_path / "key").write_text("0123456789" * 6 + "\n")
    assert load(MATSPIL_CARD_KEY_FILE=tmp_path / "key")["CARD_KEY"] == "0123456789" * 6
    assert not (tmp_path / "data/card_key").exists()


def test_mail_needs_a_sender_and_is_encrypted_by_default(load):
    with pytest.raises(ImproperlyConfigured, match="MATSPIL_EMAIL_FROM"):
        load(MATSPIL_EMAIL_HOST="mail.example.org")
    settings = load(MATSPIL_EMAIL_FROM="matspil@example.org")
    names = ["EMAIL_CONFIGURED", "EMAIL_USE_TLS", "EMAIL_PORT"]
    assert [settings[name] for name in names] == [True, True, 587]


def test_every_setting_has_a_heading_in_the_manual():
    page = (ROOT / "docs/school-it/settings.md").read_text()
    headings = re.findall(r"^### (\w+)$", page, re.MULTILINE)
    assert sorted(headings) == environment.NAMES


@pytest.mark.any_database
def test_the_program_stops_at_a_wrong_setting_in_one_line(new_site):
    done = new_site("site").run("serve", check=False, MATSPIL_SITE_URL="example.org")
    assert refusal(done).startswith("matspil: MATSPIL_SITE_URL must be")


@pytest.mark.any_database
def test_an_https_site_passes_the_deployment_check(new_site):
    site = new_site("site", MATSPIL_SITE_URL="https://matspil.example.org")
    done = site.run("check", "--deploy", "--fail-level", "DEBUG")
    assert done.stdout == "System check identified no issues (2 silenced).\n"
