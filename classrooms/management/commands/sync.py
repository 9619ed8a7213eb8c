import json
from contextlib import nullcontext
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import translation

from classrooms.commands import SiteCommand
from classrooms.last_runs import recording_run
from classrooms.sync import oneroster
from classrooms.sync.listings import Listing, read_sync_file
from classrooms.sync.matching import match_schools
from classrooms.sync.schools import SyncResult, sync_school
from classrooms.tables.commands import add_file_arguments, read_file, remarks_as_json
from classrooms.tables.table import FileError, Skipped


class Command(SiteCommand):
    help = "Brings every school that a table or a OneRoster zip names in line with it."

    def add_arguments(self, parser: CommandParser) -> None:
        add_file_arguments(parser)
        parser.add_argument("--dry-run", action="store_true", help="Report, but change nothing.")
        parser.add_argument(
            "--force",
            action="store_true",
            help="Go on even where more than a fifth of a school's pupils would be removed.",
        )

    def handle(self, *args: Any, dry_run: bool, **options: Any) -> None:
        with translation.override("en"), nullcontext() if dry_run else recording_run("sync"):
            try:
                data = read_file(options["file"], oneroster.LIMITS.bytes)
                file = read_sync_file(data, options["encoding"])
            except FileError as error:
                raise CommandError(str(error)) from None
            listings, unknown = match_schools(file)
            outcomes = [
                sync_school(school, listing, force=options["force"], dry_run=dry_run)
                for school, listing in listings.items()
            ]
            report = _as_json if options["json"] else _as_text
            self.stdout.write(report(outcomes, unknown, file.listings.get("", Listing()).skipped))
            if dry_run and not options["json"]:
                self.stdout.write("This was a dry run: nothing was changed.")
            if refused := [outcome.school.slug for outcome in outcomes if outcome.refusal]:
                raise CommandError(f"Refused, and left as they were: {', '.join(refused)}.")
            if not outcomes:
                raise CommandError("None of the file's schools is known.")


def _as_json(outcomes: list[SyncResult], unknown: list[str], skipped: list[Skipped]) -> str:
    schools = [
        {
            "school": outcome.school.slug,
            "refused": outcome.refusal or None,
            **outcome.counts,
            "skipped": remarks_as_json(outcome.skipped),
            "doubtful": remarks_as_json(outcome.doubtful),
            "notes": outcome.notes,
        }
        for outcome in outcomes
    ]
    report = {"schools": schools, "unknown_schools": unknown, "skipped": remarks_as_json(skipped)}
    return json.dumps(report, ensure_ascii=False)


def _as_text(outcomes: list[SyncResult], unknown: list[str], skipped: list[Skipped]) -> str:
    lines = []
    for outcome in outcomes:
        counts = "; ".join(
            f"{kind} " + ", ".join(f"{count} {what}" for what, count in counts.items())
            for kind, counts in outcome.counts.items()
        )
        lines.append(f"{outcome.school.slug}: {counts or 'refused. ' + outcome.refusal}")
        lines += [f"  Skipped line {row.place}: {row.reason}" for row in outcome.skipped]
        lines += [f"  Doubtful line {row.place}: {row.reason}" for row in outcome.doubtful]
        lines += [f"  {note}" for note in outcome.notes]
    lines += [f"Unknown school, or one that fits several: {name}" for name in unknown]
    lines += [f"Skipped line {row.place}: {row.reason}" for row in skipped]
    return "\n".join(lines)
