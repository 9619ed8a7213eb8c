"""Moves a second, and a class signing in, against the floor."""

from statistics import median

from benchmarks.load.browsers import Crowd, Run
from benchmarks.load.pupils import Pupil
from benchmarks.load.stage import AT_ONCE, Bench, on_each_database

# So many that the pupils who are waiting out a pause never leave the server idle.
CLASSES, PUPILS = 24, 600
SLICE_SECONDS = 2
SHARE_TARGET = 0.6
SIGNING_IN, SIGN_IN_TARGET, SIGN_IN_REPEATS = 30, 3, 15


def measure(bench: Bench) -> None:
    with bench.stage(classes=CLASSES) as stage:
        floor_port = stage.serve_floor()
        pupils = stage.playing(PUPILS)
        floor_pupils, pupils = pupils[:SIGNING_IN], pupils[SIGNING_IN:]
        throughput(bench, pupils, floor_pupils, floor_port)
        signing_in(bench, stage.pupils(SIGNING_IN), floor_port)


def throughput(bench: Bench, pupils: list[Pupil], others: list[Pupil], floor_port: int) -> None:
    """The two take turns, so that a change in the machine's speed meets both alike."""
    floor = Crowd(pupil.ask_floor(floor_port, times=10**9) for pupil in others)
    game = Crowd(pupil.play() for pupil in pupils)
    turns = [
        (floor.run(SLICE_SECONDS, AT_ONCE), game.run(SLICE_SECONDS, AT_ONCE))
        for _ in range(1 + max(bench.options.seconds // SLICE_SECONDS, 1))
    ]
    floors, games = zip(*turns[1:], strict=True)
    floor_rate, moves, requests = rate(floors), rate(games, "move"), rate(games)
    shares = [rate([game], "move") / rate([floor]) for floor, game in turns[1:]]
    mix = (f"{kind} {rate(games, kind) / requests:.0%}" for kind in sorted(games[0].times))
    bench.say("Floor, requests a second", f"{floor_rate:.0f}")
    bench.say("Game, requests a second", f"{requests:.0f} = {requests / floor_rate:.2f} × floor")
    bench.say("Its mix", ", ".join(mix))
    bench.judge(
        "Game, card moves a second",
        f"{moves:.0f} = {moves / floor_rate:.2f} × floor, {min(shares):.2f}–{max(shares):.2f}",
        f"at least {SHARE_TARGET}",
        moves / floor_rate >= SHARE_TARGET,
    )


def rate(runs: "list[Run] | tuple[Run, ...]", kind: str = "") -> float:
    count = sum(len(run.times[kind] if kind else run.all_times) for run in runs)
    return count / sum(run.seconds for run in runs)


def signing_in(bench: Bench, pupils: list[Pupil], floor_port: int) -> None:
    """From everyone sending their code until the last has the game on the screen."""
    sign_ins, floors = [], []
    for _ in range(SIGN_IN_REPEATS):
        Crowd(pupil.open_form() for pupil in pupils).run()
        sign_ins.append(Crowd(pupil.send_code() for pupil in pupils).run().seconds)
        floors.append(Crowd(pupil.ask_floor(floor_port, times=1) for pupil in pupils).run().seconds)
        Crowd(pupil.sign_out() for pupil in pupils).run()
    took, floor = median(sign_ins), median(floors)
    bench.judge(
        f"{len(pupils)} pupils signing in at once",
        f"{took * 1000:.0f} ms = {took / floor:.1f} × as many floor requests",
        f"at most {SIGN_IN_TARGET}",
        took / floor <= SIGN_IN_TARGET,
    )


if __name__ == "__main__":
    on_each_database(measure, seconds=20)
