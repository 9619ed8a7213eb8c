import os
import signal
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.core.management import CommandError, call_command
from django.utils import timezone

from classrooms import jobs
from classrooms.models import Classroom, Job, Pupil, School, Teaching
from classrooms.pupils import add_pupils, remove_pupil
from config.cli import NICENESS
from config.operations.privacy import erasure
from game.models import Move
from leaderboard.scoring import set_score
from tests.classrooms.admin.helpers import form_on
from tests.config.helpers import add_class, on_sqlite
from tests.factories import PASSWORD, ClassroomFactory, PupilFactory, SchoolFactory, StaffFactory
from tests.player import PupilClient
from tests.questions.helpers import add_question
from tests.servers import wait_until

IN_CLASS = ["--school", "sample", "--class", "5a"]


def test_a_pupil_who_joined_while_the_page_was_open_is_not_erased_unseen(
    client_for, teacher, pupil
):
    browser = client_for(teacher)
    address = f"/admin/classrooms/classroom/{pupil.classroom_id}/erase/"
    stale = form_on(browser.get(address)) | {"name": "5A"}
    PupilFactory(classroom=pupil.classroom)

    refused = browser.post(address, stale)
    assert "Something changed while this page was open" in refused.text
    assert "2 pupils" in refused.text
    assert Pupil.objects.count() == 2
    browser.post(address, form_on(refused))
    assert not Pupil.objects.exists()


def test_an_erased_pupil_leaves_no_row_and_takes_no_other(classmate, play, every_row):
    play(classmate)
    before = every_row()
    pupil = PupilFactory(classroom=classmate.classroom)
    player = play(pupil)
    jobs.finish(erasure.erase_pupil(pupil=pupil))
    assert every_row() == before
    assert player.open().step is None


def test_an_erased_class_takes_its_removed_pupils_too(pupil, teacher, play, every_row):
    play(pupil)
    before = every_row()
    classroom = ClassroomFactory(school=pupil.school, teachers=[teacher])
    for other in PupilFactory.create_batch(2, classroom=classroom):
        play(other)
    remove_pupil(pupil=other)
    jobs.finish(erasure.erase_class(classroom=classroom))
    assert every_row() == before


def test_an_erased_school_takes_its_staff_and_their_failed_sign_ins(pupil, client, play, every_row):
    play(pupil)
    client.post("/admin/login/", {"username": "teacher", "password": "wrong"})
    before = every_row()
    school = SchoolFactory()
    staff = StaffFactory(school=school, username="leaver")
    add_question(school, "What is half of eight?")
    play(PupilFactory(classroom=ClassroomFactory(school=school, teachers=[staff])))
    client.post("/admin/login/", {"username": "Leaver", "password": "wrong"})
    assert AccessAttempt.objects.count() == 2
    jobs.finish(erasure.erase_school(school=school))
    assert every_row() == before


@on_sqlite
def test_an_erased_name_is_gone_from_the_disk_while_the_server_runs(site):
    def on_disk():
        return b"".join(file.read_bytes() for file in site.folder.glob("db.sqlite3*")).lower()

    codes = add_class(site)
    PupilClient.over_http(site.serve(workers=1).url).sign_in(codes[2])
    with site.opened():
        Pupil.objects.update(support=True)
    assert b"cleo" in on_disk()
    site.run("erase_pupil", *IN_CLASS, "--pupil", "Cleo Sample", "--yes")
    assert b"cleo" not in on_disk()


@pytest.mark.parametrize(
    ("arguments", "model"),
    [
        (["erase_pupil", *IN_CLASS, "--pupil", "åse  sample"], Pupil),
        (["erase_class", *IN_CLASS], Classroom),
        (["erase_school", "--school", "sample"], School),
    ],
)
def test_the_commands_erase_only_when_told_yes(pupil, arguments, model):
    with pytest.raises(CommandError, match="add --yes"):
        call_command(*arguments)
    assert model.objects.count() == 1
    call_command(*arguments, "--yes")
    assert model.objects.count() == 0


def test_a_name_that_fits_two_pupils_needs_a_number(pupil):
    remove_pupil(pupil=pupil)
    namesake = PupilFactory(classroom=pupil.classroom, name=pupil.name)
    arguments = ["erase_pupil", *IN_CLASS, "--pupil", pupil.name, "--yes"]
    with pytest.raises(CommandError, match=f"--number {pupil.pk} .* or --number {namesake.pk} "):
        call_command(*arguments)
    call_command(*arguments, "--number", str(pupil.pk))
    assert list(Pupil.objects.all()) == [namesake]


def test_a_teacher_erases_a_pupil_by_typing_the_name(pupil, classmate, teacher, client_for):
    client, url = client_for(teacher), f"/admin/classrooms/pupil/{pupil.pk}/erase/"
    assert url in client.get(f"/admin/classrooms/pupil/{pupil.pk}/change/").text
    assert "Erase Åse Sample for good" in client.get(url).text
    assert "nothing was erased" in client.post(url, {"name": "Bo Sample"}).text
    assert (
        client.post(url, {"name": "åse sample"}).url
        == f"/admin/classrooms/classroom/{pupil.classroom_id}/"
    )
    assert list(Pupil.objects.all()) == [classmate]


def test_a_teacher_erases_a_class(pupil, classmate, teacher, client_for):
    client, page = client_for(teacher), f"/admin/classrooms/classroom/{pupil.classroom_id}/"
    assert f"{page}erase/" in client.get(page).text
    assert "2 pupils" in client.get(f"{page}erase/").text
    assert client.post(f"{page}erase/", {"name": "5A"}).url == "/admin/"
    assert not Classroom.objects.exists()


def test_a_school_admin_erases_a_teacher_and_the_scores_stay(
    pupil, teacher, colleague, school_admin, outsider, client_for
):
    set_score(pupil=pupil, score=50, by=teacher)
    url, form = f"/admin/classrooms/staff/{teacher.pk}/erase/", {"name": "teacher"}
    others = [client_for(staff).post(url, form) for staff in (teacher, colleague, outsider)]
    assert [response.status_code for response in others] == [403, 403, 404]
    client = client_for(school_admin)
    assert client.post(f"/admin/classrooms/staff/{school_admin.pk}/erase/").status_code == 403
    assert url in client.get(f"/admin/classrooms/staff/{teacher.pk}/change/").text
    assert client.post(url, form).url == "/admin/classrooms/staff/"
    assert list(pupil.corrections.values_list("after", "made_by", "pupil__standing__score")) == [
        (50, None, 50)
    ]


def test_only_an_operator_erases_a_school(school, school_admin, operator, client_for):
    url = f"/admin/classrooms/school/{school.pk}/erase/"
    assert client_for(school_admin).post(url, {"name": "sample"}).status_code == 404
    client = client_for(operator)
    assert url in client.get(f"/admin/classrooms/school/{school.pk}/change/").text
    assert client.post(url, {"name": "sample"}).url == "/admin/"
    assert not School.objects.exists()


def test_substitutes_colleagues_and_outsiders_erase_nothing(pupil, colleague, outsider, client_for):
    substitute, until = StaffFactory(school=pupil.school), timezone.localdate() + timedelta(7)
    Teaching.objects.create(classroom=pupil.classroom, staff=substitute, until=until)
    pages = {
        f"classrooms/pupil/{pupil.pk}": pupil.name,
        f"classrooms/classroom/{pupil.classroom_id}": "5A",
    }
    for staff, status in [(substitute, 403), (colleague, 404), (outsider, 404)]:
        client = client_for(staff)
        assert (
            "/erase/" not in client.get(f"/admin/classrooms/classroom/{pupil.classroom_id}/").text
        )
        for page, name in pages.items():
            assert client.post(f"/admin/{page}/erase/", {"name": name}).status_code == status
    assert Pupil.objects.exists()


def test_the_pages_name_the_school_and_tell_an_archived_class_from_the_current(
    pupil, teacher, school_admin, client_for
):
    old = ClassroomFactory(school=pupil.school, name="5A", archived_at=timezone.now())
    client = client_for(school_admin)
    for page, which in [
        (f"classroom/{old.pk}", "archived 5A"),
        (f"pupil/{PupilFactory(classroom=old).pk}", "archived 5A"),
        (f"classroom/{pupil.classroom_id}", "current 5A"),
        (f"pupil/{pupil.pk}", "current 5A"),
        (f"staff/{teacher.pk}", ""),
    ]:
        text = client.get(f"/admin/classrooms/{page}/erase/").text
        assert "The school is <strong>Sample School</strong>" in text
        assert f"<strong>{which}" in text
    with pytest.raises(CommandError, match=r"current 5A at Sample School.*archived 5A at"):
        call_command("erase_class", *IN_CLASS)


def test_a_class_is_gone_at_once_while_its_rows_go_in_steps(
    pupil, classmate, teacher, colleague, client_for, client, settings
):
    settings.JOB_SECONDS_IN_REQUEST = 0
    staff, playing = client_for(teacher), client_for(pupil)
    page = f"/admin/classrooms/classroom/{pupil.classroom_id}/"
    home = staff.post(f"{page}erase/", {"name": "5A"}, follow=True).text
    assert '<progress value="0"' in home
    assert page not in home
    assert staff.get(page).status_code == 404
    assert playing.get("/play/").status_code == 302
    assert client.post("/", {"code": pupil.code}).status_code == 200
    ClassroomFactory(school=pupil.school, name="5A")
    assert Pupil.objects.count() == 2

    job, bars = Job.objects.get(), "/admin/classrooms/staff/jobs/"
    assert jobs.advance(job.pk)
    assert '<progress value="1"' in staff.get(bars).text
    assert "<progress" not in client_for(colleague).get(bars).text
    call_command("apply_retention")
    assert (Pupil.objects.count(), Classroom.objects.count()) == (0, 1)
    assert "finished" in staff.get(bars).text


def test_a_pupils_many_moves_go_over_several_steps(pupil, classmate, play, monkeypatch):
    monkeypatch.setattr(erasure, "MOVES_A_STEP", 3)
    play(pupil), play(classmate)
    job = erasure.erase_pupil(pupil=pupil)
    jobs.advance(job.pk)
    assert Move.objects.filter(pupil=pupil).count() == 1
    jobs.finish(job)
    assert Move.objects.count() == 4


@on_sqlite
def test_a_reader_delays_the_overwriting_but_not_for_good(site):
    def on_disk():
        # In another process: closing a file here would end this one's locks on it.
        return site.python(
            "from django.conf import settings\n"
            "files = settings.DATA_DIR.glob('db.sqlite3*')\n"
            "print(b'Cleo' in b''.join(file.read_bytes() for file in files))"
        )

    codes, server = add_class(site), site.serve(workers=1)
    teacher = PupilClient.over_http(server.url)
    teacher.open("/admin/login/")
    teacher.post("/admin/login/", username="head", password=PASSWORD)
    with closing(sqlite3.connect(site.folder / "db.sqlite3")) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM classrooms_pupil")
        teacher.open("/admin/classrooms/pupil/3/erase/")
        home = teacher.post("/admin/classrooms/pupil/3/erase/", name="Cleo Sample")
        assert "<progress" in home.text
        assert PupilClient.over_http(server.url).sign_in(codes[0]).step == "start"
        assert on_disk() == "True"
    wait_until(lambda: "finished" in teacher.open("/admin/classrooms/staff/jobs/").words)
    assert on_disk() == "False"


def test_an_erasure_has_a_process_of_its_own_and_finishes_whatever_is_killed(site):
    add_class(site)
    with site.opened():
        add_pupils(classroom=Classroom.objects.get(), names=[f"Sample {n}" for n in range(150)])
    server = site.serve(workers=2)
    teacher = PupilClient.over_http(server.url)
    teacher.open("/admin/login/")
    teacher.post("/admin/login/", username="head", password=PASSWORD)
    teacher.open("/admin/classrooms/classroom/1/erase/")
    assert "<progress" in teacher.post("/admin/classrooms/classroom/1/erase/", name="5A").text

    def job_process(*killed):
        [pid] = wait_until(lambda: set(server.job_pids()) - set(killed))
        wait_until(lambda: os.getpriority(os.PRIO_PROCESS, pid) >= NICENESS)
        return pid

    def rows():
        with site.connect() as database:
            tables = ["classrooms_job", "classrooms_classroom", "classrooms_pupil"]
            return [database.execute(f"SELECT COUNT(*) FROM {t}").fetchone()[0] for t in tables]

    os.kill(first := job_process(), signal.SIGKILL)
    second = job_process(first)
    for worker in server.worker_pids():
        os.kill(worker, signal.SIGKILL)
    server.wait()
    job_process(second)
    server.kill()
    assert all(rows())
    server.start()
    wait_until(lambda: not any(rows()) and not server.job_pids(), seconds=180)
