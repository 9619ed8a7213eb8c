from classrooms.models.classroom import Classroom, Ranking, Teaching
from classrooms.models.pupil import FailedSignIn, Pupil, SignIn
from classrooms.models.school import Language, Role, School, Staff

__all__ = [
    "Classroom",
    "FailedSignIn",
    "Language",
    "Pupil",
    "Ranking",
    "Role",
    "School",
    "SignIn",
    "Staff",
    "Teaching",
]
