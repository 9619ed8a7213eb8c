from classrooms.models.classroom import Classroom, Ranking, Teaching
from classrooms.models.pupil import FailedSignIn, Pupil, SignIn
from classrooms.models.school import Language, Role, School, Staff, StaffLink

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
    "StaffLink",
    "Teaching",
]
