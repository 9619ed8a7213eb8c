"""A real OpenID Connect provider on loopback: django-oauth-toolkit, in a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import requests

from classrooms.models import Provider
from classrooms.sign_in.providers.setup import save_provider
from tests.postgres import free_port
from tests.servers import ROOT, wait_until

CLIENT_ID, CLIENT_SECRET = "matspil", "a-sample-client-secret"
# Everyone's password, and any username will do.
PASSWORD = "sample"


class IdentityProvider:
    def __init__(self, folder):
        self.folder, self.port = Path(folder), free_port()
        # Another host than the site's, as a real provider has.
        self.issuer = f"http://127.0.0.1:{self.port}/o"

    def __enter__(self):
        self.behave()
        command = [sys.executable, "-P", Path(__file__).with_name("site.py"), self.folder]
        command += [str(self.port), CLIENT_ID, CLIENT_SECRET, PASSWORD]
        env = {name: value for name, value in os.environ.items() if "DJANGO" not in name}
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(command, cwd=ROOT, env=env, stdout=log, stderr=log)
        wait_until(self._answers)
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        try:
            return requests.get(f"{self.issuer}/.well-known/openid-configuration", timeout=5).ok
        except requests.ConnectionError:
            return False

    def behave(self, claims=None, *, userinfo=None, key=0, forge=False, hold=False):
        """From now on, puts `claims` in ID tokens over its own. A claim of None is left out.

        `key` picks one of two signing keys, and `forge` signs with the one it doesn't publish.
        With `hold`, requests for a token wait.
        """
        behaviour = {"claims": claims or {}, "userinfo": userinfo or {}, "key": key, "forge": forge}
        (draft := self.folder / "draft.json").write_text(json.dumps(behaviour | {"hold": hold}))
        draft.replace(self.folder / "behaviour.json")

    def calls(self):
        """The paths that have been asked for so far."""
        return (self.folder / "calls").read_text().split()

    def forget_calls(self):
        (self.folder / "calls").write_text("")

    def set_up_for(self, *schools, for_pupils=True, secret=CLIENT_SECRET, **fields):
        """MatSpil's row for this provider. Its claim `uniid` holds the username."""
        defaults = {"name": "Sample ID", "kind": "other", "id_claim": "uniid"}
        provider = Provider(**{**defaults, "issuer": self.issuer, "client_id": CLIENT_ID, **fields})
        save_provider(provider=provider, secret=secret, school_ids=[s.pk for s in schools])
        provider.uses.update(for_pupils=for_pupils)
        return provider

    def sign_in(self, url, username, browser=None):
        """Follows MatSpil's address through the provider's form. Returns the address back."""
        browser = browser or requests.Session()
        while url.startswith(f"http://127.0.0.1:{self.port}/"):
            if "/login/" in url:
                data = {"username": username, "password": PASSWORD}
                response = browser.post(url, data, allow_redirects=False)
            else:
                response = browser.get(url, allow_redirects=False)
            assert response.is_redirect, response.text
            url = requests.compat.urljoin(url, response.headers["Location"])
        return url
