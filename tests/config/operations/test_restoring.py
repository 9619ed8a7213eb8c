"""A restore brings back play, not access."""

from datetime import timedelta
from io import StringIO

import pytest
from django.conf import settings as site_settings
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone
from django_otp.plugins.otp_totp.models import TOTPDevice

from classrooms import classes, jobs, pupils, schools
from classrooms.models import (
    Action,
    AuditEntry,
    Classroom,
    Identity,
    Provider,
    ProviderUse,
    Pupil,
    Role,
    School,
    Staff,
)
from classrooms.sign_in import links, second_factor
from config.operations import keys
from config.operations.backups import saving
from config.operations.privacy import erasure
from game.models import Round
from tests.config.operations.test_backups import new_age_key
from tests.factories import PASSWORD, RoundFactory, StaffFactory

pytestmark = pytest.mark.django_db(transaction=True, databases="__all__")


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    keys.adopt()


def back_up(name="backup.zip"):
    call_command("backup", file := site_settings.DATA_DIR / name, stdout=StringIO())
    return file


def restore(file):
    call_command("restore", file, "--overwrite", stdout=(said := StringIO()))
    return said.getvalue()


def as_on_a_new_machine():
    call_command("flush", "--no-input")
    if connection.vendor == "sqlite":
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT setval(sequencename::regclass, 1, false) FROM pg_sequences")


def new_school(slug):
    return schools.create_school(slug=slug, name=slug, language="en", admin=f"{slug}-head")


def new_class(by, name, *names):
    classroom = classes.create_class(school=by.school, name=name, by=by, pupils=names)
    return classroom, *classroom.pupils.order_by("pk")


def opens(code):
    return Client().post("/", {"code": code}).status_code == 302


def names(model):
    return sorted(map(str, model.objects.all()))


def log():
    return list(
        AuditEntry.objects.order_by("at").values_list("at", "action", "school", "pupil_ids")
    )


def test_play_comes_back_and_what_was_erased_does_not(teacher, colleague):
    _, ase, bo = new_class(teacher, "5A", "Åse Erased", "Bo Sample")
    erased_class, _cleo, dan = new_class(teacher, "5B", "Cleo Erased", "Dan Moved")
    other = new_school("other")
    new_class(other, "6A", "Eva Erased")
    RoundFactory(game__pupil=bo)
    file = back_up()

    Round.objects.all().delete()
    # Lost rather than erased, which is what a backup is for.
    Pupil.objects.filter(pk=bo.pk).delete()
    (later,) = new_class(teacher, "5C")
    pupils.move_pupils(pupils=[dan], to=later)
    jobs.finish(erasure.erase_class(classroom=erased_class))
    jobs.finish(erasure.erase_staff(staff=colleague))
    jobs.finish(erasure.erase_school(school=other.school))
    # Its job is still under way.
    erasure.erase_pupil(pupil=ase)
    before = log()

    assert "stays so" in restore(file)
    assert Round.objects.get().pupil == bo
    assert names(Pupil) == ["Bo Sample", "Dan Moved"]
    assert (names(School), names(Staff)) == (["Sample School"], ["teacher"])
    assert sorted(map(str, Classroom.objects.visible_to(teacher))) == ["5A", "5C"]
    assert opens(dan.code)
    assert log()[: len(before)] == before
    if connection.vendor == "sqlite":
        with open(connection.settings_dict["NAME"], "rb") as database:  # noqa: PTH123
            assert b" Erased" not in database.read()


def test_cards_that_were_stopped_stay_stopped(teacher, client_for):
    _, ase, bo, cleo = new_class(teacher, "5A", "Åse Sample", "Bo Sample", "Cleo Sample")
    archived, dan = new_class(teacher, "5B", "Dan Sample")
    lost, browser = ase.code, client_for(ase)
    pupils.remove_pupil(pupil=cleo)
    file = back_up()
    pupils.renew_code(pupil=ase)
    pupils.remove_pupil(pupil=bo)
    pupils.restore_pupil(pupil=cleo)
    classes.archive_class(classroom=archived)
    restore(file)
    assert [opens(code) for code in (lost, bo.code, dan.code)] == [False] * 3
    assert [opens(code) for code in (ase.code, cleo.code)] == [True] * 2
    assert browser.get("/play/").url == "/"


def test_staff_keep_todays_access(school_admin, teacher, colleague, classroom, pupil, client_for):
    provider = Provider.objects.create(name="Sample", kind="other")
    use = ProviderUse.objects.create(provider=provider, school=teacher.school, for_pupils=True)
    for who in [{"staff": teacher}, {"pupil": pupil}]:
        Identity.objects.create(provider=provider, issuer="i", subject=str(who), **who)
    invited, waiting = StaffFactory.create_batch(2, school=teacher.school)
    used, unused = (links.new_link(staff=s, by=None).split("/")[-2] for s in (invited, waiting))
    for staff in (teacher, school_admin):
        second_factor.begin_setup(staff)
    client_for(colleague)
    file = back_up()

    colleague.is_active, school_admin.role = False, Role.TEACHER
    teacher.set_password("a newer password")
    for staff in (colleague, school_admin, teacher):
        schools.save_staff(staff=staff)
    links.use_link(link=links.find_link(used), password=PASSWORD)
    classroom.teachings.all().delete()
    second_factor.turn_off(school_admin)
    key = second_factor.begin_setup(teacher).key
    teacher.identities.all().delete()
    use.for_pupils = False
    use.save()
    restore(file)

    today = Staff.objects.in_bulk()
    assert not today[colleague.pk].is_active
    assert today[school_admin.pk].role == Role.TEACHER
    assert today[teacher.pk].check_password("a newer password")
    assert not Classroom.objects.visible_to(teacher).exists()
    assert (links.find_link(used), links.find_link(unused).staff) == (None, waiting)
    assert list(TOTPDevice.objects.values_list("user", "key")) == [(teacher.pk, key)]
    assert Identity.objects.get().pupil == pupil
    assert not ProviderUse.objects.get().for_pupils
    assert not Session.objects.exists()


def test_the_sync_does_not_bring_back_whom_the_restore_kept_erased(school, tmp_path):
    def sync(*names):
        rows = [f"sample;5A;Pupil;{name.lower()};{name} Sample" for name in names]
        (tmp_path / "roster.csv").write_text("\n".join(["School;Class;Role;Id;Name", *rows]))
        call_command("sync", tmp_path / "roster.csv", stdout=StringIO())

    sync("Ada", "Bo")
    file = back_up()
    sync("Ada", "Bo", "Cleo")
    jobs.finish(erasure.erase_pupil(pupil=Pupil.objects.get(name="Bo Sample")))
    restore(file)
    sync("Ada", "Bo", "Cleo")
    assert list(names(Pupil)) == ["Ada Sample"]


def test_a_sites_only_school_stays_erased(school):
    file = back_up()
    jobs.finish(erasure.erase_school(school=school))
    restore(file)
    assert not School.objects.exists()


def test_a_card_key_that_was_replaced_does_not_come_back(teacher, settings):
    _, ase = new_class(teacher, "5A", "Åse Sample")
    file, leaked = back_up(), ase.code
    settings.CARD_KEY = "0123456789" * 6
    keys.reissue_cards()
    ase.refresh_from_db()
    restore(file)
    assert (opens(leaked), opens(ase.code)) == (False, True)
    assert (settings.DATA_DIR / "card_key").read_text() == settings.CARD_KEY
    keys.require_card_key()


def test_the_wrong_backup_first_and_then_the_right_one(teacher, school_admin):
    (classroom,) = new_class(teacher, "5A")
    monday = back_up("monday.zip")
    ase, bo, cleo = pupils.add_pupils(classroom=classroom, names=["Åse", "Bo", "Cleo"])
    other = new_school("other")
    tuesday, lost = back_up("tuesday.zip"), ase.code
    pupils.renew_code(pupil=ase)
    jobs.finish(erasure.erase_pupil(pupil=bo))
    links.use_link(link=links.find_link(links.new_link(staff=other, by=None)[12:-1]), password="x")

    restore(monday)
    assert pupils.add_pupil(classroom=classroom, name="Dan").pk > cleo.pk
    assert "stays so" in restore(tuesday)
    assert names(Pupil) == ["Cleo", "Åse"]
    assert (opens(lost), opens(cleo.code)) == (False, True)
    assert not Staff.objects.get(pk=other.pk).is_active
    assert AuditEntry.objects.get(action=Action.SIGNED_IN_BY_LINK).school == other.school


def test_a_new_machine_says_from_when_and_gives_no_erased_pupils_id_again(teacher):
    classroom, _ase, bo = new_class(teacher, "5A", "Åse", "Bo")
    jobs.finish(erasure.erase_pupil(pupil=bo))
    file = back_up()
    as_on_a_new_machine()
    assert f"erased or revoked since {timezone.now():%Y-%m-%d} " in (said := restore(file))
    assert "Do it again" in said
    assert pupils.add_pupil(classroom=classroom, name="Cleo").pk > bo.pk


def test_a_newer_backup_has_the_later_word_and_its_people_are_not_taken_for_others(teacher):
    classroom, ase, eva = new_class(teacher, "5A", "Åse", "Eva")
    monday, lost = back_up("monday.zip"), ase.code
    pupils.renew_code(pupil=ase)
    bo, north = pupils.add_pupil(classroom=classroom, name="Bo"), new_school("north")
    tuesday = back_up("tuesday.zip")

    as_on_a_new_machine()
    restore(monday)
    cleo, south = pupils.add_pupil(classroom=classroom, name="Cleo"), new_school("south")
    assert (cleo.pk, south.school_id) == (bo.pk, north.school_id)
    for pupil in (cleo, eva):
        jobs.finish(erasure.erase_pupil(pupil=pupil))
    jobs.finish(erasure.erase_school(school=south.school))

    assert "Do it again" in restore(tuesday)
    assert (names(Pupil), names(School)) == (["Bo", "Åse"], ["Sample School", "north"])
    assert (opens(lost), opens(ase.code)) == (False, True)
    assert [e.action for e in AuditEntry.objects.about_pupil(bo.pk)] == [Action.PUPILS_ADDED]


def test_a_log_that_no_longer_reaches_back_is_no_full_record(teacher, time_machine):
    new_class(teacher, "5A", "Åse")
    file = back_up()
    time_machine.move_to(timezone.now() + timedelta(days=401))
    call_command("apply_retention", stdout=StringIO())
    assert "Do it again" in restore(file)


def test_the_sites_own_backups_are_encrypted_to_the_recipients(teacher, settings, tmp_path):
    file = back_up()
    settings.BACKUP_RECIPIENTS = [new_age_key(tmp_path / "key")]
    restore(file)
    (damaged := saving.automatic_name("before-restore")).mkdir()
    (damaged / "db.sqlite3").write_text("ruined")
    saving.encrypt_folder(damaged)
    kept = sorted(saving.automatic_folder().iterdir())
    assert [path.read_bytes()[:18] for path in kept] == [b"age-encryption.org"] * 2
    call_command("restore", kept[0], "--overwrite", identity=tmp_path / "key", stdout=StringIO())
    assert names(Staff) == ["teacher"]
