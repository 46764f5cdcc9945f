#!/usr/bin/env python3
"""Times Hub engines in turn on each problem of a file that `shashki train problems` wrote, on one thread.

    scripts/measure-problems.py tests/data/problems.txt ./new ./old

A problem is solved when an analysis first shows a listed move with a winning score.
"""

import argparse
import math
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

WINNING_SCORE = 0.7
SQUARE = "(?:[aceg][1357]|[bdfh][2468])"
PIECES = f"K?{SQUARE}(?:,K?{SQUARE})*"
MOVE = f"{SQUARE}-{SQUARE}"
PROBLEM = re.compile(rf"([WB](?::W{PIECES}:B{PIECES}|:B{PIECES}:W{PIECES}))\s*;\s*({MOVE}(?: or {MOVE})*)")
INFO = re.compile(r'score=(\S+).* pv="?([^ "]+)')
LEGAL = re.compile(r"^legal move=(\S+)")


def number(square: str) -> int:
    return (8 - int(square[1])) * 4 + "abcdefgh".index(square[0]) // 2 + 1


def hub_move(move: str) -> str:
    return "-".join(str(number(square)) for square in move.split("-"))


def hub_position(fen: str) -> str:
    side, *colours = fen.split(":")
    squares = ["e"] * 32
    for pieces in colours:
        for piece in pieces[1:].split(","):
            squares[number(piece[-2:]) - 1] = pieces[0] if piece.startswith("K") else pieces[0].lower()
    return side + "".join(squares)


def read_problems(file: Path) -> list[tuple[str, list[str]]]:
    problems = []
    # Only comments can hold letters that are not ASCII.
    for line, row in enumerate(map(str.strip, file.read_text("utf-8-sig", "replace").splitlines()), 1):
        if problem := PROBLEM.fullmatch(row):
            squares = re.findall(SQUARE, problem[1])
            if len(set(squares)) < len(squares):
                raise SystemExit(f"{file}:{line}: a square is used twice: {row}")
            problems.append((problem[1], problem[2].split(" or ")))
        elif row and not row.startswith("#"):
            raise SystemExit(
                f"{file}:{line}: expected `FEN ; a3-b4 or c3-b4`, on dark squares and without captures: {row}"
            )
    if not problems:
        raise SystemExit(f"{file} has no problems")
    return problems


class Engine:
    def __init__(self, program: str, no_tables: str) -> None:
        self.process = subprocess.Popen([program, "hub"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.send(f'set-param name=hash value=16\nset-param name=tablebase-path value="{no_tables}"\ninit')

    def send(self, lines: str) -> None:
        print(lines, file=self.process.stdin, flush=True)

    def receive(self) -> str:
        line: str = self.process.stdout.readline() if self.process.stdout else ""
        if not line:
            raise SystemExit(f"{self.process.args!r} has ended")
        return line

    def check(self, fen: str, winning: list[str]) -> None:
        self.send(f"pos pos={hub_position(fen)}\nlegal-moves")
        legal = set()
        while not (line := self.receive()).startswith("legal-end"):
            if line.startswith("error"):
                raise SystemExit(f"{fen}: {line.strip()}")
            legal.update(LEGAL.findall(line))
        if illegal := [move for move in winning if hub_move(move) not in legal]:
            raise SystemExit(f"{fen}: {illegal[0]} is not a legal move")

    def seconds_for(self, fen: str, winning: list[str], limit: float) -> float:
        moves = [hub_move(move) for move in winning]
        self.send(f"new-game\npos pos={hub_position(fen)}\nlevel move-time={limit}\nping")
        while not self.receive().startswith("pong"):
            pass
        started, seconds = time.perf_counter(), limit
        self.send("go analyze")
        while not (line := self.receive()).startswith("done"):
            if (info := INFO.search(line)) and float(info[1]) >= WINNING_SCORE and info[2] in moves:
                seconds = min(seconds, time.perf_counter() - started)
                self.send("stop")
        return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("problems", type=Path)
    parser.add_argument("programs", nargs="+")
    parser.add_argument("--time", type=float, default=2.0, help="seconds, which an unsolved problem counts as")
    arguments = parser.parse_args()
    if not 0 < arguments.time < math.inf:
        parser.error("--time must be above zero")
    rows = read_problems(arguments.problems)
    with tempfile.TemporaryDirectory() as no_tables:
        engines = [Engine(program, no_tables) for program in arguments.programs]
        for fen, moves in rows:
            engines[0].check(fen, moves)
        times = [[it.seconds_for(fen, moves, arguments.time) for it in engines] for fen, moves in rows]
    for program, seconds in zip(arguments.programs, zip(*times)):
        solved, slow = sum(it < arguments.time for it in seconds), sorted(seconds)[math.ceil(0.9 * len(rows)) - 1]
        print(
            f"{program}: {solved} of {len(rows)} solved; in all {sum(seconds):.2f} s, geometric mean "
            f"{1000 * statistics.geometric_mean(seconds):.2f} ms, nine in ten within {1000 * slow:.1f} ms"
        )


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        raise SystemExit(error) from None
