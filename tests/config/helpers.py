import json
import os
import shutil
import subprocess

import pytest
from django.apps import apps
from django.core.management import call_command

from classrooms.models import LastRun
from classrooms.pupils import add_pupil
from classrooms.schools import create_school
from tests.factories import PASSWORD, ClassroomFactory
from tests.servers import CLUSTER_URL

NAMES = ["Åse Sample", "Bo Sample", "Cleo Sample"]


def needs(program, package):
    """The program's path. Without it the test is skipped, except in CI, where it fails."""
    if path := shutil.which(program) or shutil.which(program, path="/usr/sbin"):
        return path
    how = f"This test needs {program}: install it with `apt-get install {package}`."
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(how)


on_postgresql = pytest.mark.skipif(not CLUSTER_URL, reason="Run it with .ci/with-postgres.")
on_sqlite = pytest.mark.skipif(bool(CLUSTER_URL), reason="It runs in the SQLite pass.")


def add_class(site):
    """Gives a real site a school, its admin "head" and three pupils. Returns their codes."""
    with site.opened():
        call_command("prepare_database")
        head = create_school(
            slug="sample", name="Sample", language="en", admin="head", password=PASSWORD
        )
        classroom = ClassroomFactory(school=head.school, name="5A")
        return [add_pupil(classroom=classroom, name=name).code for name in NAMES]


def every_row(site):
    def rows(model):
        values = model._base_manager.values()
        return sorted(json.dumps(row, default=str, sort_keys=True) for row in values)

    with site.opened():
        models = apps.get_models(include_auto_created=True)
        # A backup is noted once it has been made, and so isn't in itself.
        return {model._meta.label: rows(model) for model in models if model is not LastRun}


def refusal(done):
    """The one line with which a command failed."""
    assert done.returncode != 0
    (line,) = done.stderr.splitlines()
    return line


def make_certificate(folder):
    """Writes a certificate for localhost and its key, and returns the two files."""
    subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    certificate, key = folder / "fullchain.pem", folder / "privkey.pem"
    command = [needs("openssl", "openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes"]
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*command, *subject, *files], check=True, capture_output=True)
    return certificate, key
