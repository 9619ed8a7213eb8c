from django.urls import path

from classrooms.admin import class_pages, import_pages, link_pages

urlpatterns = [
    path("link/<str:secret>/", link_pages.follow_link, name="staff_link"),
    path("classes/<int:class_id>/", class_pages.class_page, name="class_page"),
    path("classes/<int:class_id>/import/", import_pages.import_class, name="import_class"),
    path("schools/<int:school_id>/import/", import_pages.import_school, name="import_school"),
    path(
        "templates/class-list.<slug:file_format>",
        import_pages.roster_template,
        name="roster_template",
    ),
]
