"""The steps of an import in the admin: choose, say which column is which, preview, confirm."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from classrooms.admin.import_forms import ColumnsForm, SourceForm
from classrooms.admin.pages import render_page
from classrooms.tables.columns import Layout, UnclearColumns, column_letter
from classrooms.tables.table import FileError, Skipped, Table, shortened

# A longer list would only make the page too slow to open.
SHOWN_ROWS = 500


@dataclass(frozen=True)
class Section:
    heading: str
    columns: list[str]
    rows: list[list[str]]

    @property
    def shown(self) -> list[list[str]]:
        return self.rows[:SHOWN_ROWS]

    @property
    def left_out(self) -> int:
        return len(self.rows) - len(self.shown)


@dataclass(frozen=True)
class Preview:
    changes: list[Section]
    unchanged_count: int
    skipped: list[Skipped]
    notes: list[str]
    confirm: Callable[[], HttpResponse]

    @property
    def sections(self) -> list[Section]:
        """What needs a second look comes first."""
        rows = [[row.place, shortened(row.text, 60), row.reason] for row in self.skipped]
        return [
            Section(_("Skipped"), [_("Line"), _("In the file"), _("Reason")], rows),
            *self.changes,
        ]

    @property
    def changes_anything(self) -> bool:
        return any(section.rows for section in self.changes)

    @property
    def digest(self) -> str:
        """Tells whether confirming still does what the preview showed."""
        return hashlib.sha256(repr(self.changes).encode()).hexdigest()


class ImportSteps(ABC):
    """What is read has `table` and `layout`, which are None for a file that is no table."""

    template: str

    def __init__(self, request: HttpRequest, **context: Any) -> None:
        self.request, self.context = request, context

    @abstractmethod
    def source_form(self, data: Any = None, files: Any = None) -> SourceForm: ...

    @abstractmethod
    def roles(self) -> dict[str, str]:
        """What a column can hold, with a label for each."""

    @abstractmethod
    def check_roles(self, roles: list[str]) -> None:
        """Raises FileError unless these columns are enough."""

    @abstractmethod
    def read(self, data: bytes, layout: Layout | None) -> Any: ...

    @abstractmethod
    def preview(self, read: Any, options: dict[str, Any]) -> Preview: ...

    def respond(self) -> HttpResponse:
        if self.request.method != "POST":
            return self._page(self.template, form=self.source_form())
        source = self.source_form(self.request.POST, self.request.FILES)
        if source.is_valid():
            try:
                return self._next_step(source)
            except FileError as error:
                source.add_error(None, str(error))
        return self._page(self.template, form=source)

    def _next_step(self, source: SourceForm) -> HttpResponse:
        post, data, hidden = self.request.POST, source.cleaned_data["data"], source.carried()
        try:
            read = self.read(data, None)
            table, layout, problem = read.table, read.layout, ""
        except UnclearColumns as unclear:
            read, table, layout, problem = None, unclear.table, None, str(unclear)
        answered = table is not None and "header_line" in post
        if answered or problem or (table and "columns" in post):
            columns = ColumnsForm(
                post if answered else None, table=table, layout=layout, roles=self.roles()
            )
            if "columns" in post or not self._is_enough(columns):
                return self._page(
                    "classrooms/imports/columns.html", form=columns, problem=problem, hidden=hidden
                )
            hidden |= {name: post.get(name, "") for name in columns.fields}
            read = self.read(data, columns.layout())
        preview = self.preview(read, source.cleaned_data)
        if post.get("confirm") == preview.digest:
            return preview.confirm()
        return self._page(
            "classrooms/imports/preview.html",
            preview=preview,
            hidden=hidden,
            is_stale="confirm" in post,
            columns=self._columns_read(read.table, read.layout) if read.table else [],
        )

    def _is_enough(self, columns: ColumnsForm) -> bool:
        if columns.is_valid():
            try:
                self.check_roles(list(columns.layout().roles.values()))
            except FileError as error:
                columns.add_error(None, str(error))
        return columns.is_valid()

    def _columns_read(self, table: Table, layout: Layout) -> list[tuple[str, str]]:
        header, roles = layout.header(table), self.roles()
        return [
            (
                shortened(header.cell(column) if header else "") or column_letter(column),
                label,
            )
            for column, role in sorted(layout.roles.items())
            if (label := roles.get(role))
        ]

    def _page(self, template: str, **context: Any) -> HttpResponse:
        return render_page(self.request, template, **self.context, **context)
