from django.contrib import admin
from django.contrib.auth.models import Group

from classrooms.admin import classes, pupils, schools, staff

__all__ = ["classes", "pupils", "schools", "staff"]

admin.site.unregister(Group)
