"""A game as a file holds it."""

from collections.abc import Mapping
from dataclasses import dataclass

from ._native import Board, Move, Record, parse_result
from ._values import Dual, MoveReview, Ply, Proved


class Game:
    """Headers, and a tree of annotated moves. `str(game)` is its PDN.

    `Game(board)` takes the board's moves, and its result if the game is over. The headers, comments and plies may be
    edited in place; they are checked when they are next used.
    """

    # An attribute that no file would keep, such as `comment`, is then an error.
    __slots__ = ("__weakref__", "_comments", "_headers", "_plies", "_record")

    def __init__(self, board: Board | None = None, headers: Mapping[str, object] | None = None) -> None:
        self._start_from(Record.of_board(Board() if board is None else board))
        if headers:
            self.headers.update({name: str(value) for name, value in headers.items()})

    @classmethod
    def _of(cls, record: Record) -> "Game":
        game = cls.__new__(cls)
        game._start_from(record)
        return game

    def _start_from(self, record: Record) -> None:
        self._record = record
        # Each is made when it is first asked for, and from then on overrules the record.
        self._headers: dict[str, str] | None = None
        self._comments: list[str] | None = None
        self._plies: list[Ply] | None = None

    @property
    def headers(self) -> dict[str, str]:
        """The tags, with "Result". The FEN is that of `board()`."""
        if self._headers is None:
            self._headers = self._record.headers()
        return self._headers

    @headers.setter
    def headers(self, headers: dict[str, str]) -> None:
        self._headers = headers

    @property
    def comments(self) -> list[str]:
        """The comments before the first move."""
        if self._comments is None:
            self._comments = self._record.comments()
        return self._comments

    @comments.setter
    def comments(self, comments: list[str]) -> None:
        self._comments = comments

    @property
    def plies(self) -> list[Ply]:
        """The main line, with its annotations and variations."""
        if self._plies is None:
            self._plies = self._record.plies()
        return self._plies

    @plies.setter
    def plies(self, plies: list[Ply]) -> None:
        self._plies = plies

    @property
    def result(self) -> str:
        """The header "Result": "1-0", "0-1", "1/2-1/2", "*" for an unfinished game, or a file's own, such as "0-0"."""
        return self.headers.get("Result", "*")

    @result.setter
    def result(self, result: str) -> None:
        self.headers["Result"] = parse_result(result)

    def board(self) -> Board:
        """A new board with the position before the first move."""
        return self._record.start()

    def end(self) -> Board:
        """A new board with the main line played."""
        return self._with_edited_moves().end()

    def mainline_moves(self) -> list[Move]:
        """The moves of the main line."""
        return self._with_edited_moves().moves()

    def _with_edited_moves(self) -> Record:
        return self._record if self._plies is None else self._record.with_plies(self._plies)

    def _with_all_edits(self) -> Record:
        if self._headers is None and self._comments is None and self._plies is None:
            return self._record
        headers = {name: str(value) for name, value in self.headers.items()}
        return self._with_edited_moves().with_notes(headers, self)

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, Game) else NotImplemented

    def __str__(self) -> str:
        return self._with_all_edits().pdn()

    def __repr__(self) -> str:
        return f"<Game {self.headers.get('White', '?')} - {self.headers.get('Black', '?')}, {self.result}>"


@dataclass(frozen=True, slots=True)
class Review:
    """The review of a game."""

    game: Game
    """A copy of the game, with the review's marks, comments and variations."""
    moves: tuple[MoveReview, ...]
    """One for each move of the main line."""


@dataclass(frozen=True, slots=True)
class Solved:
    """What the solver has proved of a position, for the side to move."""

    result: Proved | None
    """None if the limit came first."""
    best: Move | None
    """A move that wins a won position, or draws a drawn one."""
    moves: dict[Move, Proved | None]
    """With `all_moves`, the result of each."""
    solution: Game | None
    """With `all_moves`, the win for either side, with the defences as variations."""
    shortest: int | None
    """The plies of the shortest win, if that is proved."""
    duals: tuple[Dual, ...]
    nodes: int
    seconds: float


def record_of(game: Game | Board | Review) -> Record:
    """The record of a game as it now stands, or of the moves of a board."""
    if isinstance(game, Review):
        return record_of(game.game)
    if isinstance(game, Game):
        return game._with_all_edits()
    if isinstance(game, Board):
        return Record.of_board(game)
    raise TypeError(f"expected a Game or a Board, not {type(game).__name__}")
