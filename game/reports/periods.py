"""The periods that a report can cover: named ones, and a range of dates."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django import forms
from django.db import models
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

SCHOOL_YEAR_STARTS_IN = 8
BEFORE_ANY_PLAY = date(2000, 1, 1)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


class Period(models.TextChoices):
    TODAY = "today", _("Today")
    WEEK = "week", _("This week")
    LAST_WEEK = "last-week", _("Last week")
    MONTH = "month", _("Last 30 days")
    YEAR = "year", _("This school year")
    ALL = "all", _("All time")

    def days(self, today: date) -> tuple[date, date]:
        """The first and the last day of the period."""
        monday = monday_of(today)
        match self:
            case Period.TODAY:
                return today, today
            case Period.WEEK:
                return monday, today
            case Period.LAST_WEEK:
                return monday - timedelta(days=7), monday - timedelta(days=1)
            case Period.MONTH:
                return today - timedelta(days=29), today
            case Period.YEAR:
                year = today.year - (today.month < SCHOOL_YEAR_STARTS_IN)
                return date(year, SCHOOL_YEAR_STARTS_IN, 1), today
        return BEFORE_ANY_PLAY, today


@dataclass(frozen=True)
class DateRange:
    """A period between two dates, both included. Without `last` it runs up to today."""

    first: date
    last: date | None

    @property
    def label(self) -> str:
        return f"{date_format(self.first)} – {date_format(self.last) if self.last else _('Today')}"

    def days(self, today: date) -> tuple[date, date]:
        return max(self.first, BEFORE_ANY_PLAY), min(
            max(self.last or today, BEFORE_ANY_PLAY), today
        )


def _date_field(label: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, required=False, widget=widget)


class PeriodForm(forms.Form):
    """Reads a report's address: `period=last-week`, or `first=2026-09-01&last=2026-09-30`."""

    first = _date_field(_("From"))
    last = _date_field(_("To"))

    def clean(self) -> None:
        if self.errors:
            raise forms.ValidationError(_("Enter a valid date."))
        first, last = self.cleaned_data["first"], self.cleaned_data["last"]
        if last and not (first and first <= last):
            raise forms.ValidationError(_("Choose a first day that is no later than the last."))

    def period(self) -> Period | DateRange | None:
        """The period that the address asks for, or None if it has no valid one."""
        if self.is_valid() and self.cleaned_data["first"]:
            return DateRange(**self.cleaned_data)
        return Period(self.data["period"]) if self.data.get("period") in Period.values else None
