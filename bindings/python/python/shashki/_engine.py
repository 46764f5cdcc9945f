"""The engine, which threads may share."""

import os
import pathlib
import threading
import warnings
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, TypeVar

from ._files import Path
from ._game import Game, Review, Solved, record_of
from ._native import Board, Move, Player, Stopper
from ._values import Analysis, DrawRules, Proof, Verdict

SEARCH_SECONDS = 1.0
SOLVE_SECONDS = 10.0

T = TypeVar("T")


class Options(NamedTuple):
    threads: int
    hash: int
    draw_rules: DrawRules
    book: bool
    seed: int
    tablebase_path: Path | None
    book_file: Path | None
    eval_file: Path | None


class Limit(NamedTuple):
    time: float | None
    depth: int | None
    nodes: int | None
    clock: float | None = None
    increment: float = 0

    def or_time(self, seconds: float) -> "Limit":
        is_missing = (self.time, self.depth, self.nodes, self.clock) == (None, None, None, None)
        return self._replace(time=seconds) if is_missing else self


def _absolute(path: Path | None) -> str | None:
    """Files are opened later too, in other processes, and by then the working folder may be another."""
    return None if path is None else str(pathlib.Path(path).absolute())


class Engine:
    """Searches in this process, without the interpreter lock. Ctrl-C ends a search with KeyboardInterrupt.

    A search ends at the first of its limits: `time` in seconds, `depth` in plies, or `nodes`. An engine does one thing
    at a time, so threads that share it take turns. A copy or a pickle keeps only its options.
    """

    def __init__(
        self,
        *,
        threads: int = 1,
        hash: int = 64,
        draw_rules: DrawRules = "official",
        book: bool = True,
        seed: int = 0,
        tablebase_path: Path | None = None,
        book_file: Path | None = None,
        eval_file: Path | None = None,
    ) -> None:
        """The options are those of the command line and of Hub; `hash` is in MiB.

        `seed` fixes the book's choices and the lower levels' errors. With 0 they differ from engine to engine.
        """
        paths = map(_absolute, [tablebase_path, book_file, eval_file])
        self.__setstate__(Options(threads, hash, draw_rules, book, seed, *paths))

    def __repr__(self) -> str:
        options = (f"{name}={value!r}" for name, value in self._options._asdict().items() if value is not None)
        return f"Engine({', '.join(options)})"

    def __getstate__(self) -> Options:
        return self._options

    def __setstate__(self, options: Options) -> None:
        self._options = options
        self._player = Player(options)
        self._turn = threading.RLock()
        self._running: Stopper | None = None
        self._process = os.getpid()

    def analyse(
        self,
        board: Board,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        lines: int | None = None,
        only: Move | str | Iterable[Move | str] | None = None,
        on_progress: Callable[[Analysis], object] | None = None,
    ) -> Analysis:
        """Finds the best `lines` at full strength, for one second if there is no limit.

        With `only`, just those first moves are searched, and each gets a line unless `lines` says otherwise.
        `on_progress` gets the analysis of each depth, on the calling thread. With `time=math.inf` the search goes on
        until `stop`.
        """
        limit = Limit(time, depth, nodes).or_time(SEARCH_SECONDS)
        return self._run(lambda stopper: self._player.analyse(stopper, board, limit, lines, only, on_progress))

    analyze = analyse

    def play(
        self,
        board: Board,
        *,
        level: int = 10,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        clock: float | None = None,
        increment: float = 0,
    ) -> Move:
        """Chooses a move at a level from 1 to 10, in at most one second if there is no limit. It is not pushed.

        `clock` is the seconds that the mover has left, and `increment` what each move adds. Level 10 uses the book.
        Raises ValueError if there is no legal move.
        """
        limit = Limit(time, depth, nodes, clock, increment).or_time(SEARCH_SECONDS)
        return self._run(lambda stopper: self._player.play(stopper, board, limit, level))

    def solve(
        self,
        board: Board,
        *,
        time: float | None = None,
        nodes: int | None = None,
        all_moves: bool = False,
        proof: Path | None = None,
        overwrite: bool = False,
    ) -> Solved:
        """Proves the result under the board's draw counters, in at most ten seconds if there is no limit.

        `all_moves` asks for each move's result too, and for the solution of a win with its duals. If there is a result,
        its proof is checked and written to the file `proof`, which has to be new unless `overwrite` is given.
        """
        limit = Limit(time, None, nodes).or_time(SOLVE_SECONDS)
        found = self._run(lambda stopper: self._player.solve(stopper, board, limit, all_moves, proof, overwrite))
        result, best, moves, record, shortest, duals, spent, seconds = found
        solution = None if record is None else Game._of(record)
        return Solved(result, best, dict(moves), solution, shortest, tuple(duals), spent, seconds)

    def check_proof(self, path: Path) -> Proof:
        """Confirms a stored proof by the rules and the tables alone. Raises ValueError unless it holds."""
        return Proof(*self._run(lambda stopper: self._player.check_proof(stopper, path)))

    def probe(self, board: Board) -> Verdict | None:
        """The verdict of the endgame tables under the board's draw counters, or None if they lack the position."""
        return self._run(lambda stopper: self._player.probe(stopper, board))

    def book_moves(self, board: Board) -> dict[Move, float]:
        """The opening book's moves with their scores in men, best first."""
        return dict(self._run(lambda _: self._player.book_moves(board)))

    def review(
        self,
        game: Game | Board,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        language: Literal["en", "ru"] = "en",
        scores: bool = True,
    ) -> Review:
        """Scores each move and marks the errors, as `shashki annotate` does.

        The limits are for each position, with the same meaning and default as in the command. With
        `scores=False` the annotated game has no scores in it, for printing. Earlier searches are forgotten.
        """
        record = record_of(game)
        limit = None if (time, depth, nodes) == (None, None, None) else Limit(time, depth, nodes)
        annotated, moves = self._run(lambda stopper: self._player.review(stopper, record, limit, language, scores))
        return Review(Game._of(annotated), tuple(moves))

    def new_game(self) -> None:
        """Forgets earlier searches, and has the lower levels make other errors."""
        self._run(lambda _: self._player.new_game())

    def stop(self) -> None:
        """Ends what the engine is doing, from another thread or from `on_progress`.

        `analyse`, `play` and `solve` return what they have so far, and the others raise InterruptedError.
        """
        if running := self._running:
            running.stop()

    def _run(self, job: Callable[[Stopper], T]) -> T:
        # A forked process has neither the search threads nor whichever thread held the lock.
        if self._process != os.getpid():
            self.__setstate__(self._options)
        with self._turn:
            if self._running:
                raise RuntimeError("the engine is in the middle of a search; use another Engine here")
            try:
                self._running = stopper = Stopper()
                result = job(stopper)
            finally:
                self._running = None
            for warning in self._player.take_warnings():
                warnings.warn(warning, stacklevel=3)
            return result
