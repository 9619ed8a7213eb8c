"""A day in June: response times and memory, with every topic, assignments and one challenge."""

from math import ceil
from statistics import median

from benchmarks.imports import CLASS_SIZE
from benchmarks.load.browsers import Crowd, Run
from benchmarks.load.pupils import Pupil
from benchmarks.load.stage import MEMORY_TARGET, Bench, Stage, on_each_database, p95
from benchmarks.load.teachers import Teacher

PACE = 5
P95_TARGET = 0.2


def begin_lesson(stage: Stage, pupils: list[Pupil], watching: int) -> Crowd:
    """The teachers' pages, and a challenge for the first class. `join` adds the pupils."""
    teachers = [
        Teacher(stage.server.port, stage.facts["teacher_cookies"], class_id)
        for class_id in stage.facts["schools"][0]["classes"]
    ]
    Crowd([teachers[0].start_challenge("add")]).run()
    Crowd(pupil.join_challenge() for pupil in pupils[:CLASS_SIZE]).run()
    pages = ("live", "projector")
    return Crowd(teacher.watch(page) for teacher in teachers[:watching] for page in pages)


def join(crowd: Crowd, pupils: list[Pupil], seconds: float) -> Run:
    """Adds the pupils, and measures the whole crowd once their pages are open."""
    crowd.add(script for pupil in pupils for script in (pupil.play(PACE), pupil.listen()))
    crowd.run(2 * PACE)
    run = crowd.run(seconds)
    # They are quick and many, and would hide the others' times.
    del run.times["pulse"]
    return run


def measure(bench: Bench) -> None:
    count = bench.options.pupils
    with bench.stage(classes=ceil(count / CLASS_SIZE), weeks=bench.options.weeks) as stage:
        bench.say(f"{bench.options.weeks} weeks of play", f"{stage.facts['moves']:,} moves")
        pupils = stage.playing(count)
        crowd = begin_lesson(stage, pupils, bench.options.teachers)
        run = join(crowd, pupils, bench.options.seconds)
        times, megabytes = run.all_times, stage.megabytes()
    moves = len(run.times["move"]) / run.seconds
    bench.say(
        f"{count} pupils and {bench.options.teachers} teachers",
        f"{moves:.0f} moves and {len(times) / run.seconds:.0f} requests a second, no error",
    )
    medians = (f"{kind} {median(each) * 1000:.0f}" for kind, each in sorted(run.times.items()))
    bench.say("Medians, ms", ", ".join(medians))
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
    on_each_database(measure, pupils=600, teachers=1, seconds=60, weeks=36)
