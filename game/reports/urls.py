from django.urls import path

from game.reports import views

urlpatterns = [
    path("classes/<int:class_id>/report/", views.class_page, name="class_report"),
    path("classes/<int:class_id>/live/", views.live_page, name="class_live"),
    path("classes/<int:class_id>/projector/", views.projector_page, name="class_projector"),
    path("pupils/<int:pupil_id>/report/", views.pupil_page, name="pupil_report"),
    path("pupils/<int:pupil_id>/support/", views.switch_support, name="pupil_support"),
]
