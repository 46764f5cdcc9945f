"""Russian draughts: the rules, game files, and an engine.

>>> board = Board()
>>> board.push_moves("c3-d4 f6-e5")
>>> Engine().analyse(board, depth=8).best
<Move d4:f6>
"""

from ._engine import Engine
from ._errors import AmbiguousMoveError, IllegalMoveError, InvalidMoveError, PdnError
from ._files import parse_games, read_games, write_games, write_report
from ._game import Game, Review, Solved
from ._native import VERSION as __version__
from ._native import Board, Move
from ._values import (
    BLACK,
    SQUARES,
    WHITE,
    Analysis,
    Chances,
    Dual,
    Line,
    MoveReview,
    MoveVerdict,
    Outcome,
    Piece,
    Ply,
    Proof,
    Verdict,
)

__all__ = [
    "BLACK",
    "SQUARES",
    "WHITE",
    "AmbiguousMoveError",
    "Analysis",
    "Board",
    "Chances",
    "Dual",
    "Engine",
    "Game",
    "IllegalMoveError",
    "InvalidMoveError",
    "Line",
    "Move",
    "MoveReview",
    "MoveVerdict",
    "Outcome",
    "PdnError",
    "Piece",
    "Ply",
    "Proof",
    "Review",
    "Solved",
    "Verdict",
    "__version__",
    "parse_games",
    "read_games",
    "write_games",
    "write_report",
]
