"""Backups and several servers, with pupils playing over HTTP."""

import threading
from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar

from classrooms.models import AuditEntry, Pupil, SignIn
from tests.config.helpers import add_class, every_row, on_postgresql
from tests.player import PupilClient
from tests.servers import wait_until


def ledger_of(site):
    """For each pupil: the score, what their rounds and answers add up to, and their moves."""
    with site.opened():
        return [
            (
                pupil.standing.score,
                sum(row.points for row in [*pupil.rounds.all(), *pupil.answers.all()]),
                pupil.moves.count(),
            )
            for pupil in Pupil.objects.exclude(standing=None).order_by("pk")
        ]


def moved_rows(site):
    with site.opened():
        # The audit log notes a backup and a restore afterwards, so two sites differ in those.
        AuditEntry.objects.filter(action__endswith=".backup").delete()
        # A restore signs every pupil out.
        SignIn.objects.all().delete()
    return every_row(site)


def signed_in(server, code, **options):
    player = PupilClient.over_http(server.url, **options)
    assert player.sign_in(code).step
    return player


def test_a_backup_made_during_play_restores_scores_and_cards(site, new_site, tmp_path):
    codes, server = add_class(site), site.serve()
    players = [signed_in(server, code) for code in codes]
    for player in players:
        player.play_to("feedback")
    before, stop, steps = ledger_of(site), threading.Event(), []

    def keep_playing(player):
        # Without a pause, the players would take most of the processor from the backup.
        while not stop.wait(0.03):
            steps.append(player.go_on().step)

    with ThreadPoolExecutor() as pool:
        playing = [pool.submit(keep_playing, player) for player in players[1:]]
        try:
            wait_until(lambda: len(steps) > 10)
            site.run("backup", tmp_path / "backup.zip")
            steps.clear()
            wait_until(lambda: len(steps) > 10)
        finally:
            stop.set()
        for future in playing:
            future.result()
    after = ledger_of(site)

    restored = new_site("restored").skip_migrating()
    restored.call("restore", tmp_path / "backup.zip")
    ledger = ledger_of(restored)
    assert ledger[0] == before[0] == after[0]
    for first, (score, earned, _moves), last in zip(before, ledger, after, strict=True):
        assert first[0] <= score == earned <= last[0]
    moves = [sum(row[2] for row in rows) for rows in (before, ledger, after)]
    assert moves[0] < moves[1] < moves[2]
    server = restored.skip_first_start().serve(workers=1)
    for code in codes:
        signed_in(server, code).play_to("result")


@on_postgresql
def test_a_sqlite_site_moves_to_postgresql_and_back_with_every_row(new_site, tmp_path):
    small, file = new_site("small", cluster_url="").skip_first_start(), tmp_path / "backup.zip"
    codes = add_class(small)
    signed_in(small.serve(workers=1), codes[0]).play_to("feedback")
    small.call("backup", file)
    large = new_site("large")
    large.run("restore", file)
    assert moved_rows(large) == moved_rows(small)
    signed_in(large.skip_first_start().serve(workers=1), codes[0]).play_to("feedback")
    large.call("backup", file)
    small.call("restore", file, "--overwrite")
    assert moved_rows(large) == moved_rows(small)


@on_postgresql
def test_one_game_runs_across_two_servers_and_a_move_sent_to_both_counts_once(new_site):
    keys = {"MATSPIL_CARD_KEY": "0123456789" * 6, "MATSPIL_SECRET_KEY": "9876543210" * 6}
    first = new_site("first", **keys).skip_migrating()
    second = new_site("second", cluster_url="", DATABASE_URL=first.env["DATABASE_URL"], **keys)
    servers = [site.skip_first_start().serve(workers=1, wait=False) for site in (first, second)]
    cookies = CookieJar()
    both = [PupilClient.over_http(server.wait().url, cookies=cookies) for server in servers]
    both[0].sign_in(add_class(first)[0])
    page, moves, together = both[1].open(), 0, threading.Barrier(2)

    def send(player):
        player.page = page
        together.wait()
        player.go_on()

    with ThreadPoolExecutor() as pool:
        for turn in range(24):
            moves += page.step == "board"
            list(pool.map(send, both))
            page = both[turn % 2].open()
    ((score, earned, stored_moves),) = ledger_of(second)
    assert stored_moves == moves >= 12
    assert score == earned >= 120
    assert [path.name for path in second.folder.iterdir() if path.suffix != ".lock"] == ["static"]
