"""The periods that a report can cover. Each runs up to now."""

from datetime import date, timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _

SCHOOL_YEAR_STARTS_IN = 8
BEFORE_ANY_PLAY = date(2000, 1, 1)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


class Period(models.TextChoices):
    TODAY = "today", _("Today")
    WEEK = "week", _("This week")
    MONTH = "month", _("Last 30 days")
    YEAR = "year", _("This school year")
    ALL = "all", _("All time")

    @classmethod
    def named(cls, name: str) -> "Period":
        return cls(name) if name in cls.values else cls.MONTH

    def first_day(self, today: date) -> date:
        match self:
            case Period.TODAY:
                return today
            case Period.WEEK:
                return monday_of(today)
            case Period.MONTH:
                return today - timedelta(days=29)
            case Period.YEAR:
                year = today.year - (today.month < SCHOOL_YEAR_STARTS_IN)
                return date(year, SCHOOL_YEAR_STARTS_IN, 1)
        return BEFORE_ANY_PLAY
