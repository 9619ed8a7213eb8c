from django.urls import path

from classrooms.admin import (
    card_pages,
    class_pages,
    import_pages,
    link_pages,
    pupils,
    staff,
    teacher_pages,
)

urlpatterns = [
    path("link/<str:secret>/", link_pages.follow_link, name="staff_link"),
    path("staff/<int:staff_id>/new-link/", staff.new_link, name="new_staff_link"),
    path("classes/<int:class_id>/", class_pages.class_page, name="class_page"),
    path("classes/<int:class_id>/import/", import_pages.import_class, name="import_class"),
    path("schools/<int:school_id>/import/", import_pages.import_school, name="import_school"),
    path(
        "templates/class-list.<slug:file_format>",
        import_pages.roster_template,
        name="roster_template",
    ),
    path("classes/<int:class_id>/add-pupils/", class_pages.add_pupils, name="add_pupils"),
    path("classes/<int:class_id>/cards/", card_pages.class_cards, name="class_cards"),
    path("classes/<int:class_id>/try/", class_pages.try_game, name="try_game"),
    path("classes/<int:class_id>/archive/", class_pages.archive, name="archive_class"),
    path("classes/<int:class_id>/reopen/", class_pages.reopen, name="reopen_class"),
    path("classes/<int:class_id>/teachers/", teacher_pages.teachers, name="class_teachers"),
    path(
        "classes/<int:class_id>/teachers/<int:staff_id>/remove/",
        teacher_pages.remove_teacher,
        name="remove_teacher",
    ),
    path("pupils/<int:pupil_id>/card/", card_pages.pupil_card, name="pupil_card"),
    path("pupils/<int:pupil_id>/remove/", pupils.remove, name="remove_pupil"),
    path("pupils/<int:pupil_id>/restore/", pupils.restore, name="restore_pupil"),
]
