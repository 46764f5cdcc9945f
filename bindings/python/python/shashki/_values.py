"""Plain data. The native module fills in the fields by their order."""

from dataclasses import dataclass, field
from typing import Final, Literal

from ._native import Move, squares

WHITE: Final = True
BLACK: Final = False
SQUARES: Final = tuple(squares())
"""The dark squares in the order of their numbers, from b8, which is 1, to g1."""

DrawRules = Literal["official", "repetition"]
Proved = Literal["win", "draw", "loss"]
TableResult = Literal["win", "spoiled-win", "draw", "spoiled-loss", "loss"]
Termination = Literal["no-move", "repetition", "king-moves", "three-kings", "unchanged-material", "long-diagonal"]


class Picture(str):
    """SVG text, which a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


@dataclass(frozen=True, slots=True)
class Piece:
    """What stands on a square."""

    color: bool
    """WHITE or BLACK."""
    is_king: bool


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended on the board."""

    winner: bool | None
    """WHITE, BLACK, or None for a draw."""
    termination: Termination
    """The rule that ended it."""
    reason: str
    """The same in words."""
    _result: str = field(repr=False)

    def result(self) -> str:
        """The result as PDN writes it: 1-0, 0-1 or 1/2-1/2."""
        return self._result


@dataclass(frozen=True, slots=True)
class Chances:
    """The chance of each result, as fitted to the engine's games against itself."""

    win: float
    draw: float
    loss: float


@dataclass(frozen=True, slots=True)
class Line:
    """A move and the play expected after it, judged for the side that plays the move."""

    pv: tuple[Move, ...]
    """The moves; there is at least one."""
    score: float
    """In men. A win in n plies scores 100 - n/100, and a proved win of unknown length between 70 and 80."""
    proved: Proved | None
    """The result, if it is certain."""
    plies_to_end: int | None
    """The length of a win or a loss that the search saw to the end."""
    chances: Chances


@dataclass(frozen=True, slots=True)
class Analysis:
    """What a search has found, for the side to move."""

    best: Move | None
    """None only if there is no legal move."""
    score: float
    """In men, as in a Line."""
    proved: Proved | None
    """The result of the position, if it is certain. That the moves of `only` draw or lose does not make it so."""
    lines: tuple[Line, ...]
    """Best first."""
    depth: int
    nodes: int
    seconds: float


@dataclass(frozen=True, slots=True)
class MoveVerdict:
    """What the endgame tables say of a move, for the side that plays it."""

    move: Move
    result: TableResult
    plies: int | None
    """Unless it is a plain draw, the plies until progress, counting this move."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """What the endgame tables say of a position, for the side to move."""

    result: TableResult
    """A spoiled win or loss is one that a move limit makes a draw."""
    moves: tuple[MoveVerdict, ...]
    """Every legal move, best first."""
    line: tuple[Move, ...]
    """Best play to the end of a won or lost game."""


@dataclass(frozen=True, slots=True)
class Dual:
    """Another move of the winner at a place on the main line of a solution."""

    ply: int
    """The plies of the solution before that place."""
    move: Move
    is_proved: bool
    """False if the limit came before it was shown either to win or to fail."""


@dataclass(frozen=True, slots=True)
class Proof:
    """What a stored proof shows."""

    fen: str
    draw_rules: DrawRules
    result: Proved
    """For the side to move."""


@dataclass(frozen=True, slots=True)
class MoveReview:
    """What a review says about one move."""

    move: Move
    score: float
    """After the move, in men, for the side that played it."""
    mark: Literal["!", "?!", "?", "??"] | None
    remarks: tuple[str, ...]
    """The judgement and then its details, in words. An ordinary move has none."""
    better: Line | None
    """For an error, what should have been played."""
    refutation: Line | None
    """For an error, the move itself and the play that punishes it."""


@dataclass(slots=True)
class Ply:
    """A move of a Game with its annotations, all of which may be edited."""

    move: Move
    marks: list[str] = field(default_factory=list)
    """Such as "?!" or "$7"."""
    comments: list[str] = field(default_factory=list)
    variations: list[list["Ply"]] = field(default_factory=list)
    """Lines played instead of this move, from the position before it."""
    comments_before: list[str] = field(default_factory=list)
