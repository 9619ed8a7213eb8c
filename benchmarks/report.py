"""The class report and the unit's grid with a school year of play, against one week of it.

Both classes have 30 pupils, each on a server of its own, and the report's period is "All time".
"""

import json
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from urllib.request import Request, urlopen

from benchmarks.load.stage import Bench, on_each_database
from tests.servers import Site

# Each page's address, a text that it must hold, and its target for the year against the week.
PAGES = {
    "The report": ("report/?period=all", b'class="finding"', 3),
    "The class's page": ("?sort=reduce", b'class="medal-won"', 2),
}
YEAR_MOVES = 200_000
WEEKS = 36
REQUESTS = 40


def serve_class(bench: Bench, stack: ExitStack, weeks: int) -> tuple[int, Callable[[str], float]]:
    """The number of moves, and a function that fetches a page and says how long it took."""
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    site = stack.enter_context(Site(folder / "data", cluster_url=bench.cluster_url))
    script = f"from benchmarks.load.school_year import populate; populate({weeks})"
    site.skip_first_start().run("prepare_site")
    facts = json.loads(site.python(script))
    url = f"{site.serve().url}/admin/classrooms/classroom/{facts['class_id']}/"

    def fetch(page: str) -> float:
        path, expected, _target = PAGES[page]
        start = time.perf_counter()
        with urlopen(
            Request(url + path, headers={"Cookie": facts["cookies"]}), timeout=30
        ) as response:
            if expected not in response.read():
                raise ConnectionError(f"{page} shows no play.")
        return time.perf_counter() - start

    return facts["moves"], fetch


def measure(bench: Bench) -> None:
    with ExitStack() as stack:
        week_moves, fetch_week = serve_class(bench, stack, 1)
        year_moves, fetch_year = serve_class(bench, stack, WEEKS)
        # In turns, so that whatever else the machine does slows both alike.
        times = {
            page: [(fetch_week(page), fetch_year(page)) for _ in range(REQUESTS)] for page in PAGES
        }
    for page, (*_, most) in PAGES.items():
        week, year = map(median, zip(*times[page], strict=True))
        bench.say(f"{page}: one week, {week_moves:,} moves", f"{1000 * week:.0f} ms")
        bench.say(f"{page}: {WEEKS} weeks, {year_moves:,} moves", f"{1000 * year:.0f} ms")
        bench.judge(
            f"{page}: the year against the week",
            f"{year / week:.2f}",
            f"at most {most}, with {YEAR_MOVES:,} moves or more",
            year / week <= most and year_moves >= YEAR_MOVES,
        )


if __name__ == "__main__":
    on_each_database(measure)
