"""Backups that releases made, of sample pupils. Never remake one: add a file for a new format."""

from pathlib import Path

from game.models import Round
from questions.models import Question
from tests.player import PupilClient

RELEASED = Path(__file__).parent / "released"


def test_a_backup_from_1_0_opens_with_its_cards_scores_board_and_question(new_site):
    site = new_site("site").skip_first_start()
    site.call("restore", RELEASED / "1.0.zip")
    url = site.serve(workers=1).url
    at_board, at_question = PupilClient.over_http(url), PupilClient.over_http(url)
    board = at_board.sign_in("CY7-YJX-MVCJ")
    assert sum(card.closed for card in board.lefts) == 2
    assert at_question.sign_in("JDK-RFC-VWF3").step == "question"
    lists = at_board.open("/leaderboard/").words
    assert "1 Cleo Beginner 1000 2 Bo Beginner 285 3 Åse You Beginner 186" in lists
    at_board.open()
    for player in (at_board, at_question):
        player.play_to("feedback")
    with site.opened():
        assert Round.objects.count() == 11
        assert Question.objects.get(key__startswith="own").text == "What is 9/3?"
    site.call("check_scores")
