from game.models.history import Answer, Game, Move, Round
from game.models.progress import Progress, Step
from game.models.tally import Tally

__all__ = ["Answer", "Game", "Move", "Progress", "Round", "Step", "Tally"]
