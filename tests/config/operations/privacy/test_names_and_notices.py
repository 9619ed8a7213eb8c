from datetime import timedelta

import pytest
from django.utils import timezone

from classrooms import jobs
from classrooms.models import Pupil
from classrooms.pupils import remove_pupil, restore_pupil
from config.operations.privacy import erasure
from config.operations.privacy.retention import apply_retention
from game.models import Assignment, ParentsNote, ProblemSet, PupilGroup
from game.sets import homework
from tests.factories import ClassroomFactory, PupilFactory


def group_named(name, classroom, *members):
    group = PupilGroup(classroom=classroom)
    group.set_name(name)
    group.save()
    for pupil in members:
        group.members.create(pupil=pupil)
    return group


@pytest.mark.parametrize("by_retention", [False, True])
def test_a_group_named_after_a_pupil_loses_the_name(pupil, classroom, time_machine, by_retention):
    namesake = PupilFactory(classroom=classroom, name="Åse Example")
    earlier, elsewhere = ClassroomFactory(school=pupil.school), ClassroomFactory()
    groups = [
        group_named("Group 1", classroom, pupil),
        group_named("ÅSES hold", classroom, pupil, namesake),
        group_named("Help for Åse", classroom),
        group_named("Åse Sample's table", earlier),
        group_named("Åse's table", classroom, namesake),
        group_named("Åse Sample", elsewhere),
    ]
    if by_retention:
        remove_pupil(pupil=pupil)
        time_machine.move_to(timezone.now() + timedelta(31))
        apply_retention()
    else:
        jobs.finish(erasure.erase_pupil(pupil=pupil))
    names = [PupilGroup.objects.get(pk=group.pk).name for group in groups]
    assert sorted(names[:3]) == ["Group 1", "Group 2", "Group 3"]
    assert names[3:] == ["Group 1", "Åse's table", "Åse Sample"]
    assert groups[1].members.get().pupil == namesake


@pytest.mark.parametrize(("name", "after"), [("Åse Sample 1:1", "Class 1"), ("Åses 5A",) * 2])
def test_a_class_loses_only_a_pupils_full_name(school, name, after):
    pupil = PupilFactory(name="Åse Sample", classroom=ClassroomFactory(school=school, name=name))
    jobs.finish(erasure.erase_pupil(pupil=pupil))
    assert school.classrooms.get().name == after


def test_the_school_is_told_of_idle_pupils_and_one_who_is_restored_stays(
    pupil, teacher, colleague, school_admin, client_for, time_machine, settings, mailoutbox
):
    settings.EMAIL_CONFIGURED = True
    school_admin.email = "head@example.org"
    school_admin.save()
    time_machine.move_to(timezone.now() + timedelta(401))
    apply_retention()
    told = "1 pupil will be erased from"
    homes = [client_for(staff).get("/admin/").text for staff in (teacher, school_admin, colleague)]
    assert [told in home for home in homes] == [True, True, False]
    (mail,) = mailoutbox
    assert (mail.to, f"5A: {told}" in mail.body) == (["head@example.org"], True)
    assert "Åse" not in mail.body

    restore_pupil(pupil=Pupil.objects.get())
    assert told not in client_for(teacher).get("/admin/").text
    time_machine.shift(timedelta(399))
    assert apply_retention()["Inactive pupils removed"] == 0
    time_machine.shift(timedelta(2))
    assert apply_retention()["Inactive pupils removed"] == 1


@pytest.mark.parametrize(("classmate", "first_name"), [("Bo Sample", "…"), ("Åse Example", "Åse")])
def test_the_name_goes_from_tests_sets_and_classmates_comments(
    pupil, classroom, classmate, first_name
):
    near = PupilFactory(classroom=classroom, name=classmate)
    far = PupilFactory(classroom=ClassroomFactory(school=pupil.school))
    for one in near, far, PupilFactory():
        ParentsNote.objects.create(pupil=one, comment="Helps Åse Sample.", agreed="Sit by Åse")
    classroom.paper_tests.create(name="Åse Samples retest", problems=[], created_at=timezone.now())
    own_set = ProblemSet(school=pupil.school, text="1/2 + 1/3")
    own_set.set_name("For Åse Sample")
    own_set.save()
    homework.copy_set_into(given := Assignment(classroom=classroom), own_set, twins=False)
    given.save()
    changed_at = near.parents_note.changed_at

    jobs.finish(erasure.erase_pupil(pupil=pupil))

    assert list(ParentsNote.objects.order_by("pk").values_list("comment", "agreed")) == [
        ("Helps ….", f"Sit by {first_name}"),
        ("Helps ….", "Sit by Åse"),
        ("Helps Åse Sample.", "Sit by Åse"),
    ]
    assert ParentsNote.objects.get(pupil=near).changed_at == changed_at
    assert classroom.paper_tests.get().name == "… retest"
    assert ProblemSet.objects.values_list("name", "name_key").get() == ("For …", "for ...")
    assert str(Assignment.objects.get()) == "For …"
