from django.urls import path

from leaderboard.admin import pages

urlpatterns = [
    path("classes/<int:class_id>/scores/", pages.highscores, name="class_highscores"),
    path("pupils/<int:pupil_id>/score/", pages.player, name="player_score"),
    path("pupils/<int:pupil_id>/score/clear-week/", pages.clear_week, name="clear_week"),
    path("pupils/<int:pupil_id>/score/remove/", pages.remove, name="remove_player"),
    path("schools/<int:school_id>/new-year/", pages.new_school_year, name="new_school_year"),
]
