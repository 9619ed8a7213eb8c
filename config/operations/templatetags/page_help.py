"""A few lines of help under the heading of an admin page, since the manual is in English only.

A page that is not listed here has its help in its own template.
"""

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

register = template.Library()

# By the name of the page's URL.
HELP = {
    "index": _(
        "Everything starts from a class: open one to set work, read its report or print its cards."
    ),
    "classrooms_classroom_changelist": _(
        "Choose a class to see its pupils and reports. "
        "An archived class keeps its points, but its pupils can't sign in."
    ),
    "class_page": _(
        "This page shows who needs you now and what the class is working on. "
        "Choose a name to read about that pupil, or to change their settings."
    ),
    "classrooms_classroom_change": _(
        "These settings apply to the whole class. A pupil's own bounds and language win. "
        "Changing them takes no points away."
    ),
    "class_report": _(
        "The first parts show how things stand now, by play, checks and paper tests. "
        "The figures below them follow the period that you choose."
    ),
    "pupil_report": _(
        "The pupil's difficulty and mistakes as they stand now. The charts and skills follow the "
        "period that you choose. Below them are the latest misses and every game."
    ),
    "game_problemset_changelist": _(
        "A set holds your own problems, to give as an assignment, to print or to ask the class. "
        "You see your own sets, and those that colleagues have shared."
    ),
    "game_problemset_add": _(
        "Write the problems as your textbook has them. MatSpil works out the answers, and names "
        "the mistakes that pupils make."
    ),
    "classrooms_pupil_changelist": _(
        "Search by name, also among removed pupils and archived classes. "
        "New pupils are added on their class's page."
    ),
    "classrooms_pupil_change": _(
        "These settings apply to this pupil alone. "
        "To change several pupils at once, tick them under Players."
    ),
    "class_ask": _(
        "The problem comes up on the projector and on every signed-in pupil's screen, and their "
        "games wait. It gives no points. This page has names, so keep it off the projector."
    ),
    "class_live": _(
        "A pupil is stuck after two worked solutions in one round, or when they need help in the "
        "topic that they play. They have stopped after two minutes without a move."
    ),
    "class_projector": _(
        "This page shows only what the class's settings let pupils see. In a class challenge, "
        "everyone plays one topic for five minutes, and each right answer uncovers a piece of a "
        "picture."
    ),
    "class_ask_projector": _(
        "The problem comes up on every signed-in pupil's screen, and their games wait. When you "
        "show the answers, nobody can answer any more. No names are shown here."
    ),
    "class_show": _(
        "The solution is shown one step at a time. The arrow keys or a presenter's remote control "
        "go forward and back. No pupil needs to be signed in."
    ),
    "game_problemset_change": _(
        "Check that each problem and its answer are as you meant them. Then give the set to a "
        "class, ask its problems in a lesson, or print it."
    ),
    "classrooms_provider_changelist": _(
        "A provider lets staff and pupils sign in with the account that they already have at "
        "school. It never creates an account in MatSpil."
    ),
    "pupil_card": _(
        "The pupil scans the card, or goes to its address and types the code. "
        "Anyone who has the code can play as the pupil."
    ),
    "leaderboard_player_changelist": _(
        "Tick pupils and choose an action to change them all at once: support, difficulty, hidden "
        "times, class or cards. Choose a name to correct a score."
    ),
    "leaderboard_player_add": _(
        "Give a name and a score. If the class has a pupil of that name, the score is replaced."
    ),
    "classrooms_staff_changelist": _(
        "A teacher sees only their own classes, and a school admin sees the whole school. "
        "Choose a name to change an account, or to help with a forgotten password."
    ),
    "classrooms_staff_change": _(
        "The role decides what this account may see. "
        "A teacher is given a class under that class's Settings."
    ),
    "own_sign_in": _(
        "Choose how you sign in. Your account opens your pupils' data, so keep it to yourself."
    ),
    "classrooms_school_changelist": _(
        "Each school has its own staff, classes and questions, and sees nothing of the others."
    ),
    "classrooms_school_change": _("These settings apply to every class in the school."),
}


@register.simple_tag(takes_context=True)
def page_help(context: template.RequestContext) -> str:
    # An action asks its questions at the list's address, and explains itself.
    if "carried" in context or not (match := context.request.resolver_match):
        return ""
    text = HELP.get(match.url_name or "")
    return format_html('<p class="lead no-print">{}</p>', text) if text else ""
