from classrooms.admin.base import add_page
from classrooms.models import Classroom, Pupil, School
from game.reports import live, projector, school, views

add_page(Classroom, "<int:class_id>/report/", views.class_report_page, name="class_report")
add_page(Classroom, "<int:class_id>/live/", live.live_page, name="class_live")
add_page(Classroom, "<int:class_id>/projector/", projector.projector_page, name="class_projector")
add_page(Pupil, "<int:pupil_id>/report/", views.pupil_report_page, name="pupil_report")
add_page(Pupil, "<int:pupil_id>/support/", views.switch_support, name="pupil_support")
add_page(School, "<int:school_id>/by-topic/", school.school_page, name="school_report")
