"""What the two import commands share."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _

from classrooms.commands import SiteCommand, find_school
from classrooms.models import School
from classrooms.tables.decoding import with_encoding
from classrooms.tables.table import MAX_BYTES, Doubtful, FileError, Remark, Skipped, shortened
from classrooms.tenancy import in_school


def encoding(name: str) -> str:
    """An argparse type that accepts the name of a text encoding."""
    try:
        if name:
            b"text".decode(name, "replace")
    except LookupError:
        raise ValueError(name) from None
    return name


def add_file_arguments(parser: CommandParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--json", action="store_true", help="Report as JSON.")
    parser.add_argument(
        "--encoding",
        type=encoding,
        default="",
        metavar="NAME",
        help="A text file's encoding, such as utf-8, cp1252, mac-roman or cp850.",
    )


def read_file(path: Path | str, max_bytes: int) -> bytes:
    """The file's bytes, up to one more than `max_bytes` so that too large a file can be told."""
    try:
        with Path(path).open("rb") as file:
            return file.read(max_bytes + 1)
    except OSError as error:
        raise CommandError(f"Can't read {path}: {error.strerror}.") from None


def remarks_as_json(remarks: Sequence[Remark]) -> list[dict[str, Any]]:
    return [
        {"line": row.line, "reason": f"{row.sheet}: " * bool(row.sheet) + row.reason}
        for row in remarks
    ]


def remarks_as_lines(skipped: Sequence[Skipped], doubtful: Sequence[Doubtful]) -> list[str]:
    return [
        wording % {"line": row.place, "reason": row.reason, "text": shortened(row.text)}
        for wording, rows in (
            (_("Skipped line %(line)s: %(reason)s"), skipped),
            (_("Doubtful line %(line)s, “%(text)s”: %(reason)s"), doubtful),
        )
        for row in rows
    ]


class ImportCommand(SiteCommand):
    """Imports a file into one school, whose language decides whether a half is 0,5 or 0.5."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--school", required=True, metavar="SLUG")
        add_file_arguments(parser)
        parser.add_argument("--dry-run", action="store_true", help="Report, but change nothing.")

    def handle(self, *args: Any, **options: Any) -> None:
        school = find_school(options["school"])
        data = read_file(options["file"], MAX_BYTES)
        self.options = options
        try:
            with in_school(school):
                self.run_import(with_encoding(data, options["encoding"]), school)
        except FileError as error:
            raise CommandError(str(error)) from None

    def run_import(self, data: bytes, school: School) -> None:
        raise NotImplementedError

    def report(
        self,
        listing: dict[str, Any],
        *,
        lines: list[str],
        skipped: Sequence[Skipped],
        doubtful: Sequence[Doubtful] = (),
        notes: list[str],
    ) -> None:
        """Prints `listing` if JSON was asked for, and otherwise `lines`."""
        if self.options["dry_run"] and (notes or not self.options["json"]):
            notes = [*notes, _("This was a dry run: nothing was changed.")]
        if not self.options["json"]:
            self.stdout.write("\n".join(lines + remarks_as_lines(skipped, doubtful) + notes))
            return
        remarks = {"skipped": remarks_as_json(skipped), "doubtful": remarks_as_json(doubtful)}
        self.stdout.write(json.dumps(listing | remarks, ensure_ascii=False))
        for note in notes:
            self.stderr.write(note, style_func=str)
