from django.urls import path

from classrooms import views

urlpatterns = [
    path("", views.front_page, name="sign_in"),
]
