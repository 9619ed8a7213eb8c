"""A whole school playing at once: response times and memory."""

from math import ceil
from statistics import median

from benchmarks.load.browsers import Crowd
from benchmarks.load.stage import MEMORY_TARGET, Bench, on_each_database, p95

PACE = 5
P95_TARGET = 0.2


def measure(bench: Bench) -> None:
    count = bench.options.pupils
    with bench.stage(classes=ceil(count / 25)) as stage:
        crowd = Crowd(pupil.play(PACE) for pupil in stage.playing(count))
        run = crowd.run(bench.options.seconds)
        times, megabytes = run.all_times, stage.megabytes()
    moves = len(run.times["move"]) / run.seconds
    bench.say(
        f"{count} pupils, a move every {PACE} s each",
        f"{moves:.0f} moves and {len(times) / run.seconds:.0f} requests a second, no error",
    )
    bench.judge(
        "Response time: median, p95, longest",
        f"{median(times) * 1000:.0f}, {p95(times) * 1000:.0f}, {max(times) * 1000:.0f} ms",
        f"p95 under {P95_TARGET * 1000:.0f} ms",
        p95(times) < P95_TARGET,
    )
    bench.judge(
        "Resident memory, master and two workers",
        f"{megabytes:.0f} MB",
        f"at most {MEMORY_TARGET}",
        megabytes <= MEMORY_TARGET,
    )


if __name__ == "__main__":
    on_each_database(measure, pupils=600, seconds=30)
