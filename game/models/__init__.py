from game.models.history import Answer, Game, Move, Round
from game.models.progress import Progress, Step

__all__ = ["Answer", "Game", "Move", "Progress", "Round", "Step"]
