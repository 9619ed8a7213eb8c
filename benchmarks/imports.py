"""Importing a whole school while a class plays.

Times the real command, start-up included, against a real server on SQLite.
"""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from tests.player import PupilClient
from tests.servers import Site

CLASS_SIZE = 25
SECONDS_A_MOVE = 1
MOST_SECONDS, MOST_MEGABYTES, MOST_RATIO, MOST_LOCK_SECONDS = 10, 300, 10, 1


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    lock_seconds: float


def roster(count: int, surname: str = "Sample", shift: int = 0) -> bytes:
    rows = (
        f"{number:06};{(number + shift) // CLASS_SIZE}.A;Åse{number};{surname};03-04-2015"
        for number in range(count)
    )
    return "\n".join(["Elevnr;Klasse;Fornavn;Efternavn;Fødselsdato", *rows, ""]).encode("cp1252")


def questions(count: int) -> bytes:
    return "".join(f"What is {n}/{n}? {{=1 ~0 ~{n}}}\n\n" for n in range(2, count + 2)).encode()


def measure(site: Site, content: bytes, command: str, *options: str) -> Run:
    file = site.folder.parent / "input"
    file.write_bytes(content)
    start = free_at = time.monotonic()
    longest = 0.0
    process = subprocess.Popen(
        [*site.program, command, file, *options], env=site.env, stdout=subprocess.DEVNULL
    )
    with closing(sqlite3.connect(site.folder / "db.sqlite3", timeout=0)) as probe:
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            try:
                probe.execute("BEGIN IMMEDIATE")
                probe.rollback()
                free_at = time.monotonic()
            except sqlite3.OperationalError:
                longest = max(longest, time.monotonic() - free_at)
            time.sleep(0.01)
    process.returncode = os.waitstatus_to_exitcode(ended[1])
    if process.returncode:
        sys.exit(f"{command} failed.")
    return Run(time.monotonic() - start, ended[2].ru_maxrss / 1024, longest)


def play(player: PupilClient, stop: Event) -> list[float]:
    """How long each step took. Any error page raises."""
    waits = []
    while not stop.wait(SECONDS_A_MOVE):
        start = time.monotonic()
        if player.go_on().step is None:
            raise RuntimeError("A pupil lost the game's page.")
        waits.append(time.monotonic() - start)
    return waits


@contextmanager
def class_playing(site: Site) -> Iterator[None]:
    """A class at another school plays on the site's server for as long as the block runs."""
    site.python("School.objects.create(name='playing', slug='playing', language='en')")
    measure(site, roster(CLASS_SIZE), "import_roster", "--school", "playing")
    cards = json.loads(site.run("cards", "--school", "playing", "--class", "0.A", "--json").stdout)
    url, stop = site.serve().url, Event()
    players = [PupilClient.over_http(url) for _card in cards]
    for player, card in zip(players, cards, strict=True):
        player.sign_in(card["code"])
    with ThreadPoolExecutor(CLASS_SIZE) as pool:
        playing = [pool.submit(play, player, stop) for player in players]
        try:
            yield
        finally:
            stop.set()
    waits = [wait for pupil in playing for wait in pupil.result()]
    print(
        f"The class made {len(waits)} moves without an error; the slowest took {max(waits):.2f} s."
    )


def print_runs(runs: dict[str, Run]) -> None:
    for name, run in runs.items():
        print(
            f"{name:28}{run.seconds:5.1f} s {run.megabytes:5.0f} MB  lock {run.lock_seconds:.2f} s"
        )


def main() -> None:
    imports = {
        "1,000 new pupils": ("import_roster", "small", roster(1000)),
        "10,000 new pupils": ("import_roster", "large", roster(10_000)),
        "10,000 renamed and moved": (
            "import_roster",
            "large",
            roster(10_000, "Sample Other", CLASS_SIZE),
        ),
        "10,000 questions": ("import_questions", "large", questions(10_000)),
    }
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder, "data"), cluster_url="") as site,
    ):
        site.skip_first_start().python(
            "for slug in 'small', 'large':\n"
            "    School.objects.create(name=slug, slug=slug, language='en')"
        )
        with class_playing(site):
            runs = {
                name: measure(site, content, command, "--school", school)
                for name, (command, school, content) in imports.items()
            }
        stored = site.python("print(Pupil.objects.filter(name__endswith='Other').count())")
    print_runs(runs)
    small, large = runs["1,000 new pupils"], runs["10,000 new pupils"]
    print(f"Ten times the pupils took {large.seconds / small.seconds:.1f} times as long.")
    targets = {
        "every pupil stored": stored == "10000",
        "time": large.seconds < MOST_SECONDS,
        "memory": large.megabytes < MOST_MEGABYTES,
        "growth": large.seconds / small.seconds <= MOST_RATIO,
        "write lock": all(run.lock_seconds < MOST_LOCK_SECONDS for run in runs.values()),
    }
    if missed := [name for name, met in targets.items() if not met]:
        sys.exit(f"Missed: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
