"""Memory under steady play. The full soak is `--minutes 10`."""

from benchmarks.load.browsers import Crowd
from benchmarks.load.stage import MEMORY_TARGET, Bench, on_each_database, p95

CLASSES, PUPILS, PACE = 24, 600, 5
SAMPLES = 10
# Caches fill in the first half. Over the second, memory may grow by this share.
FLAT = 0.02


def measure(bench: Bench) -> None:
    times, samples = [], []
    with bench.stage(classes=CLASSES) as stage:
        crowd = Crowd(pupil.play(PACE) for pupil in stage.playing(PUPILS))
        workers = stage.server.worker_pids()
        for _ in range(SAMPLES):
            times += crowd.run(bench.options.minutes * 60 / SAMPLES).all_times
            samples.append(stage.megabytes())
        # A worker that was replaced would hide a leak.
        lasted = stage.server.worker_pids() == workers
        scores = stage.site.run("check_scores", check=False)
    bench.say(
        f"{PUPILS} pupils for {bench.options.minutes} min",
        f"{len(times)} requests, p95 {p95(times) * 1000:.0f} ms, no error",
    )
    bench.say("Resident memory at each tenth, MB", " ".join(f"{mb:.1f}" for mb in samples))
    growth = samples[-1] / samples[SAMPLES // 2 - 1] - 1
    bench.judge(
        "Highest, and growth over the second half",
        f"{max(samples):.0f} MB, {growth:+.1%}",
        f"at most {MEMORY_TARGET} and {FLAT:.0%}, by the same workers",
        max(samples) <= MEMORY_TARGET and growth <= FLAT and lasted,
    )
    said = (scores.stderr or scores.stdout).strip()
    bench.judge("Score check", said, "no mismatch", not scores.returncode)


if __name__ == "__main__":
    on_each_database(measure, minutes=1)
