from django.urls import path

from config.privacy import pages

urlpatterns = [
    path("pupils/<int:pupil_id>/data.json", pages.pupil_export, name="pupil_export"),
    path("pupils/<int:pupil_id>/erase/", pages.pupil_erase, name="pupil_erase"),
    path("classes/<int:class_id>/erase/", pages.class_erase, name="class_erase"),
    path("staff/<int:staff_id>/erase/", pages.staff_erase, name="staff_erase"),
    path("schools/<int:school_id>/erase/", pages.school_erase, name="school_erase"),
]
