"""What the steps around a round need to know. It is stored with the pupil's `Progress`."""

from dataclasses import dataclass, field
from typing import Any

from cattrs import Converter

from game.rules import RoundResult
from game.tasks import storage
from game.tasks.working import Line
from questions.choosing import Asked

_converter = Converter(omit_if_default=True, unstruct_collection_overrides={tuple: list})


@dataclass(frozen=True)
class RoundNotes:
    """Notes that begin anew with each round. Databases hold the fields' names."""

    # From dealing: the assignment that the round is for, and the key of a mistake it practises.
    assignment_id: int | None = None
    practised: str = ""
    # The last of the skills that it keeps to, which its introduction works through.
    skill: str = ""
    steps_required: bool = False

    # Whether the pupil has chosen to show their steps. It alone passes on to the next round.
    show_steps: bool = False
    # The open item's working, from `dump_lines`, and the latest line as it was typed.
    working: list[Any] = field(default_factory=list)
    typed: str = ""
    # The pupil has just asked for the next step, and it is the answer, which is theirs to find.
    told_last_step: bool = False
    # The working of each of a teacher's own problems, by its index as text. They leave no `Move`.
    set_workings: dict[str, list[Any]] = field(default_factory=dict)

    # From the round's end.
    result: RoundResult | None = None
    new_level: bool = False
    new_best_run: bool = False
    new_medal: int = 0
    # The index of an item to work through before the result is shown.
    revisit: int | None = None
    # What the features that heard of the round's end have to say, each under a key of its own.
    news: dict[str, Any] = field(default_factory=dict)

    # From the bonus question.
    asked: Asked | None = None
    choice: int | None = None

    @property
    def lines(self) -> list[Line]:
        return storage.load_lines(self.working)

    @classmethod
    def load(cls, data: dict[str, Any]) -> "RoundNotes":
        return _converter.structure(data, cls)

    def dump(self) -> dict[str, Any]:
        return _converter.unstructure(self)
