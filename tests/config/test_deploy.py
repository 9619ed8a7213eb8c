"""The files in deploy/ and the wheel, run as school IT would."""

import os
import re
import shlex
import socket
import ssl
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress
from http.cookiejar import CookieJar
from zipfile import ZipFile

import pytest

from game.models import Answer, Round
from tests.config.helpers import add_class, make_certificate, needs, on_sqlite
from tests.factories import PASSWORD
from tests.player import PupilClient
from tests.postgres import free_port
from tests.servers import ROOT, wait_until

pytestmark = on_sqlite
DEPLOY = ROOT / "deploy"


def adapted(name, replacements):
    text = (DEPLOY / name).read_text()
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@contextmanager
def nginx(folder, port, *upstream_ports):
    """The shipped configuration, with only its ports, host name and paths changed."""
    program = needs("nginx", "nginx-light")
    make_certificate(folder)
    site = adapted(
        "nginx.conf",
        {
            "server 127.0.0.1:8000;": " ".join(f"server 127.0.0.1:{n};" for n in upstream_ports),
            "listen 80": f"listen 127.0.0.1:{free_port()}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "listen [::]": "# listen [::]",
            "matspil.example.org": "localhost",
            "/etc/ssl/matspil": folder,
            "/var/log/nginx": folder,
        },
    )
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    paths = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
    main = f"daemon off; master_process off; pid pid; events {{}} http {{ {paths}\n{site} }}"
    (folder / "nginx.conf").write_text(main)
    process = subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])

    def listens():
        assert process.poll() is None
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True
        return False

    try:
        wait_until(listens)
        yield ssl.create_default_context(cafile=folder / "fullchain.pem")
    finally:
        process.terminate()
        process.wait()


def test_a_pupil_and_a_teacher_use_the_site_through_nginx_with_tls(site, tmp_path):
    codes, port = add_class(site), free_port()
    url = f"https://localhost:{port}"
    example = dict(re.findall(r"^(\w+)=(.*)$", (DEPLOY / "matspil.env").read_text(), re.MULTILINE))
    site.env = example | site.env | {"MATSPIL_SITE_URL": url, "MATSPIL_LOG_REQUESTS": "all"}
    server = site.serve()
    with nginx(tmp_path, port, server.port) as tls:
        pupil = PupilClient.over_http(url, tls, cookies := CookieJar())
        pupil.sign_in(codes[0])
        pupil.play_to("feedback")
        assert {cookie.name: cookie.secure for cookie in cookies} == {
            "csrftoken": True,
            "pupil": True,
            "pupil_visit": True,
        }
        with urllib.request.urlopen(url, context=tls) as front_page:
            assert front_page.headers["Strict-Transport-Security"] == "max-age=31536000"
        teacher = PupilClient.over_http(url, tls)
        teacher.open("/admin/login/")
        assert (
            "5A"
            in teacher.post("/admin/login/?next=/admin/", username="head", password=PASSWORD).words
        )
        teacher.open("/admin/classrooms/pupil/?q=Zelda")
        server.stop()
        with pytest.raises(urllib.error.HTTPError, match="502"):
            teacher.open("/admin/link/Zelda/")
        for path in ["/admin/classrooms/pupil/?q=Zelda", "/play/"]:
            with pytest.raises(urllib.error.HTTPError, match="502"):
                pupil.open(path)
    with site.opened():
        assert (Round.objects.count(), Answer.objects.count()) == (1, 1)
    logs = server.log + "".join(file.read_text() for file in tmp_path.glob("matspil*.log"))
    assert "POST /play/ " in logs
    assert "GET 502" in logs
    assert logs.count("Connection refused") == 1
    assert not any(private in logs for private in ["Zelda", "Åse", codes[0]])


def test_systemd_accepts_the_units(tmp_path):
    program = tmp_path / "matspil"
    program.touch(mode=0o755)
    units = [tmp_path / unit.name for unit in DEPLOY.glob("matspil*.*") if unit.suffix != ".env"]
    for unit in units:
        text = (DEPLOY / unit.name).read_text()
        unit.write_text(text.replace("/opt/matspil/bin/matspil", str(program)))
    done = run(needs("systemd-analyze", "systemd"), "verify", *units)
    assert len(units) == 5
    assert "matspil" not in done.stdout + done.stderr


@pytest.mark.parametrize("failing", ["backup", "apply_retention", "nothing"])
def test_a_failed_backup_does_not_skip_retention(tmp_path, failing):
    (program := tmp_path / "matspil").write_text(f'#!/bin/sh\necho "$1"\n[ "$1" != {failing} ]')
    program.chmod(0o755)
    changes = {"/opt/matspil/bin/matspil": program, "$$": "$", "%%": "%"}
    (command,) = re.findall("^ExecStart=(.*)", adapted("matspil-nightly.service", changes), re.M)
    done = subprocess.run(shlex.split(command), capture_output=True, text=True)
    assert done.stdout.split() == ["backup", "apply_retention"]
    assert (done.returncode == 0) == (failing == "nothing")


def test_the_units_hide_no_path_that_the_settings_can_name():
    for unit in DEPLOY.glob("*.service"):
        assert not re.search("^(ProtectHome|ProtectSystem=strict)", unit.read_text(), re.M)


def test_the_server_tells_systemd_when_it_is_ready(site, tmp_path):
    address = f"matspil-test-{os.getpid()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0{address}")
        systemd.settimeout(20)
        site.serve(workers=1, NOTIFY_SOCKET=f"@{address}")
        assert systemd.recv(100).startswith(b"READY=1")


@pytest.mark.skipif(not os.environ.get("CI"), reason="It downloads packages: set CI=1 to run it.")
def test_the_wheel_installs_elsewhere_and_serves_a_round(new_site, tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    with ZipFile(wheel) as file:
        packed = {name.replace("config/templates/", "templates/") for name in file.namelist()}
    folders = ["config", "classrooms", "questions", "leaderboard", "game", "templates"]
    sources = [path for name in folders for path in (ROOT / name).rglob("*.*") if path.is_file()]
    assert {str(path.relative_to(ROOT)) for path in sources if path.suffix != ".pyc"} <= packed
    assert {"config/first-lesson/da.md", "config/first-lesson/cards-da.png"} <= packed

    home = tmp_path / "environment"
    run(sys.executable, "-m", "venv", home)
    run(home / "bin/pip", "install", "-c", ROOT / "constraints.txt", wheel, cwd=tmp_path)
    assert (home / "share/matspil/matspil.service").exists()
    installed = {path: path.stat().st_mtime_ns for path in home.rglob("*")}

    site = new_site("data", program=[home / "bin/matspil"])
    school = ["sample", "--name", "Sample", "--language", "da", "--admin", "head"]
    site.run("create_school", *school, "--password-stdin", stdin=PASSWORD)
    (tmp_path / "class.txt").write_text("Åse Sample\n")
    site.run("import_roster", "class.txt", "--school", "sample", "--class", "5A")
    card = site.run("cards", "--school", "sample", "--class", "5A", "--json").stdout
    server = site.serve()
    player = PupilClient.over_http(server.url)
    player.sign_in(re.search(r'"code": "(.+?)"', card)[1])
    page = player.play_to("feedback")
    assert "Næste runde" in page.words
    assets = set(re.findall(r'"(/static/[^"]+)"', page.text))
    assert {server.request(asset).status for asset in assets} == {200}
    site.run("backup", "backup.zip")
    assert {path: path.stat().st_mtime_ns for path in home.rglob("*")} == installed
