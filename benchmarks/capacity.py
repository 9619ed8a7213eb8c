"""How many pupils the lesson of `school` can have: more join until the answers come too late."""

from math import ceil
from statistics import median

from benchmarks.imports import CLASS_SIZE
from benchmarks.load.stage import Bench, on_each_database, p95
from benchmarks.school import P95_TARGET, begin_lesson, join


def measure(bench: Bench) -> None:
    options, carried = bench.options, 0
    with bench.stage(classes=ceil(options.most / CLASS_SIZE), weeks=options.weeks) as stage:
        pupils = stage.playing(options.most)
        crowd = begin_lesson(stage, pupils, watching=1)
        for count in range(options.first, options.most + 1, options.step):
            times = join(crowd, pupils[carried:count], options.seconds).all_times
            bench.say(
                f"{count} pupils: median, p95 and memory",
                f"{median(times) * 1000:.0f} ms, {p95(times) * 1000:.0f} ms, "
                f"{stage.megabytes():.0f} MB",
            )
            if p95(times) >= P95_TARGET:
                break
            carried = count
    bench.say(f"Pupils with p95 under {P95_TARGET * 1000:.0f} ms", str(carried))


if __name__ == "__main__":
    on_each_database(measure, first=200, step=50, most=1000, seconds=30, weeks=36)
