from typing import Any

from django.core.management import CommandError

from classrooms.commands import SiteCommand
from game.score_check import accounts


class Command(SiteCommand):
    help = "Checks that every score is the sum of the pupil's rounds, answers and corrections."

    def handle(self, *args: Any, **options: Any) -> None:
        checked = accounts()
        wrong = [account for account in checked if account.score != account.due]
        # By id, not by name: this ends up in logs and mail.
        for account in wrong:
            self.stdout.write(
                f"School {account.school}, pupil {account.pupil_id}: the score is {account.score}, "
                f"but rounds {account.rounds} + answers {account.answers} "
                f"+ corrections {account.corrections} = {account.due}."
            )
        if wrong:
            raise CommandError(f"Scores that don't add up: {len(wrong)} of {len(checked)}.")
        self.stdout.write(f"Every score adds up. Pupils checked: {len(checked)}.")
