from django.urls import path

from classrooms.admin import class_pages, link_pages

urlpatterns = [
    path("link/<str:secret>/", link_pages.follow_link, name="staff_link"),
    path("classes/<int:class_id>/", class_pages.class_page, name="class_page"),
]
