"""Reading settings from the environment. A wrong one raises a line that names it and the fix."""

import difflib
import ipaddress
import os
import re
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

NAMES = [
    "DATABASE_URL",
    "MATSPIL_ACCESSIBILITY_URL",
    "MATSPIL_BACKUP_RECIPIENTS",
    "MATSPIL_CARD_KEY",
    "MATSPIL_DATA_DIR",
    "MATSPIL_EMAIL_FROM",
    "MATSPIL_EMAIL_HOST",
    "MATSPIL_EMAIL_PASSWORD",
    "MATSPIL_EMAIL_PORT",
    "MATSPIL_EMAIL_SECURITY",
    "MATSPIL_EMAIL_USER",
    "MATSPIL_KEEP_AUDIT_DAYS",
    "MATSPIL_KEEP_INACTIVE_DAYS",
    "MATSPIL_KEEP_MOVES_DAYS",
    "MATSPIL_LOG_REQUESTS",
    "MATSPIL_PRIVACY_URL",
    "MATSPIL_SECOND_FACTOR_ROLES",
    "MATSPIL_SECRET_KEY",
    "MATSPIL_SECURITY_CONTACT",
    "MATSPIL_SITE_URL",
    "MATSPIL_SUPPORT_CONTACT",
    "MATSPIL_TRUSTED_PROXIES",
]


def wrong(name: str, problem: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} {problem}")


def refuse_unknown() -> None:
    for name in sorted(os.environ):
        if name.startswith("MATSPIL_") and name.removesuffix("_FILE") not in NAMES:
            known = {known.removeprefix("MATSPIL_"): known for known in NAMES}
            like = difflib.get_close_matches(name.removeprefix("MATSPIL_"), known, n=1)
            fix = f"Did you mean {known[like[0]]}?" if like else "Unset it."
            raise wrong(name, f"is not a setting. {fix}")


def read(name: str) -> str:
    """The variable's value, or the contents of the file that NAME_FILE points to."""
    value, path = os.environ.get(name, "").strip(), os.environ.get(f"{name}_FILE")
    if not path:
        return value
    if value:
        raise wrong(name, f"and {name}_FILE are both set. Unset one of them.")
    try:
        value = Path(path).read_text().strip()
    except (OSError, UnicodeError):
        value = ""
    if not value:
        raise wrong(f"{name}_FILE", f"must name a readable file that holds the value, not {path}.")
    return value


def number(name: str, default: int, lowest: int, highest: int) -> int:
    text = read(name) or str(default)
    if not (re.fullmatch("[0-9]{1,9}", text) and lowest <= int(text) <= highest):
        raise wrong(name, f"must be a whole number from {lowest} to {highest}.")
    return int(text)


def choice(name: str, choices: Sequence[str]) -> str:
    """The variable's value, which must be one of `choices`. The first is the default."""
    value = read(name).lower() or choices[0]
    if value not in choices:
        raise wrong(name, f"must be one of: {', '.join(choices)}.")
    return value


def site_url() -> tuple[str, str]:
    """MATSPIL_SITE_URL's origin as a browser writes it, and its host. Both are empty if unset."""
    if not (text := read("MATSPIL_SITE_URL")):
        return "", ""
    try:
        url = urlsplit(text)
        host, port = (url.hostname or "").encode("idna").decode(), url.port
        if (
            url.scheme not in ("http", "https")
            or not re.fullmatch(r"[a-z0-9][a-z0-9.-]*|[0-9a-f:]+", host)
            or any([url.path.strip("/"), url.query, url.fragment, "@" in url.netloc])
        ):
            raise ValueError
    except ValueError:
        raise wrong(
            "MATSPIL_SITE_URL",
            "must be the address that pupils open, without a path: "
            "https://matspil.example.org or http://192.168.1.20:8000, for example.",
        ) from None
    host = f"[{host}]" if ":" in host else host
    usual_port = port in (None, {"http": 80, "https": 443}[url.scheme])
    return f"{url.scheme}://{host}" + ("" if usual_port else f":{port}"), host


def link(name: str, *, or_email: bool = False) -> str:
    """The variable as a web address, or with `or_email` also an e-mail address as a mailto link."""
    text = read(name)
    if not text or re.fullmatch(r"https?://[^\s/]+\S*", text):
        return text
    if or_email and re.fullmatch(r"(mailto:)?[^\s@:]+@[^\s@]+", text):
        return f"mailto:{text.removeprefix('mailto:')}"
    alternative = ", or an e-mail address" if or_email else ""
    raise wrong(name, f"must be an address such as https://example.org/page{alternative}.")


def backup_recipients() -> list[str]:
    keys = read("MATSPIL_BACKUP_RECIPIENTS").replace(",", " ").split()
    if not all(re.fullmatch("age1[0-9a-z]{58,}", key) for key in keys):
        raise wrong("MATSPIL_BACKUP_RECIPIENTS", "must list age public keys, which begin age1.")
    return keys


def trusted_proxies(default: str) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    text = read("MATSPIL_TRUSTED_PROXIES") or default
    try:
        items = [] if text.lower() == "none" else text.replace(",", " ").split()
        return [ipaddress.ip_network(item, strict=False) for item in items]
    except ValueError:
        raise wrong(
            "MATSPIL_TRUSTED_PROXIES",
            "must list addresses or networks, such as 127.0.0.1,10.0.0.0/24, or be none.",
        ) from None


def second_factor_roles() -> list[str]:
    known = ["operator", "school_admin", "teacher"]
    roles = read("MATSPIL_SECOND_FACTOR_ROLES").lower().replace(",", " ").split()
    if not set(roles) <= set(known):
        raise wrong("MATSPIL_SECOND_FACTOR_ROLES", f"must list some of: {', '.join(known)}.")
    return roles


def postgresql() -> dict[str, Any] | None:
    if not (url := read("DATABASE_URL")):
        return None
    try:
        # dj-database-url reads one host, so a list of them is taken out first.
        hosts = urlsplit(url).netloc.rpartition("@")[2]
        several = "," in hosts
        database: dict[str, Any] = dict(
            dj_database_url.parse(url.replace(hosts, "", 1) if several else url)
        )
        if several:
            servers = [urlsplit(f"//{host}") for host in hosts.split(",")]
            database["HOST"] = ",".join(server.hostname or "" for server in servers)
            database["PORT"] = ",".join(str(server.port or "") for server in servers)
            database.setdefault("OPTIONS", {}).setdefault("target_session_attrs", "read-write")
        if database["ENGINE"] != "django.db.backends.postgresql" or not database["NAME"]:
            raise ValueError
    except ValueError:
        raise wrong(
            "DATABASE_URL",
            "must look like postgres://USER:PASSWORD@HOST/NAME, with any special character in "
            "the password percent-encoded. Unset it to use SQLite.",
        ) from None
    if not find_spec("psycopg"):
        raise wrong("DATABASE_URL", "needs PostgreSQL's driver. Install matspil[postgres].")
    return database | {"ENGINE": "config.postgresql"}


def email_sender() -> str:
    """The From address, which is empty when there is no mail server."""
    sender = read("MATSPIL_EMAIL_FROM")
    if not read("MATSPIL_EMAIL_HOST"):
        for name in NAMES:
            if name.startswith("MATSPIL_EMAIL_") and read(name):
                raise wrong(name, "has no effect alone. Set MATSPIL_EMAIL_HOST too, or unset it.")
    elif not re.fullmatch(r".+@.+", sender):
        raise wrong("MATSPIL_EMAIL_FROM", "must be the sender, such as matspil@example.org.")
    return sender
