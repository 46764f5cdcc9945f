#!/usr/bin/env python3
"""Compares the solver, which is given only the built-in tables, with larger tables.

    scripts/check-solver.py TABLES PIECES COUNT [--nodes N] [--seed N]

It tries random positions and the known spoiled wins under both draw rules, checks every proof, and fails on a
result that differs.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

SHASHKI = os.environ.get("SHASHKI", "shashki")
SQUARES = [file + str(rank) for rank in range(1, 9) for at, file in enumerate("abcdefgh") if (at + rank) % 2]
SPOILED_WINS = {
    5: ["W:WKb2,c3,Kh2:Ba3,Kf2", "W:Wb2,Kb8,Kg3:Bc5,Kh4"],
    6: ["W:WKc5,e5,Kg1,Kg5:BKa5,Kh6"],
}
KING_SHARE = 0.3


def result_of(*arguments: str) -> str:
    answer = subprocess.run([SHASHKI, *arguments, "--json"], check=True, capture_output=True)
    return str(json.loads(answer.stdout)["result"])


def random_fen(pieces: int, chance: random.Random) -> str:
    def army(squares: list[str], last_rank: str) -> str:
        return ",".join("K" * (square[1] == last_rank or chance.random() < KING_SHARE) + square for square in squares)

    squares, white = chance.sample(SQUARES, pieces), chance.randint(2, pieces - 2)
    return f"{chance.choice('WB')}:W{army(squares[:white], '8')}:B{army(squares[white:], '1')}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tables")
    parser.add_argument("pieces", type=int, choices=SPOILED_WINS)
    parser.add_argument("count", type=int)
    parser.add_argument("--nodes", default="1000000")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    chance, tally = random.Random(arguments.seed), Counter[str]()
    for fen in SPOILED_WINS[arguments.pieces] + [random_fen(arguments.pieces, chance) for _ in range(arguments.count)]:
        for rules in ["official", "repetition"]:
            position = ["--fen", fen, "--draw-rules", rules]
            stored = result_of("tablebase", "probe", "--dir", arguments.tables, *position)
            with tempfile.TemporaryDirectory() as empty:
                options = ["--tablebase-path", empty, "--proof", str(Path(empty, "proof")), "--nodes", arguments.nodes]
                found = result_of("solve", "--threads", "1", *position, *options)
            if found not in ["unknown", "draw" if stored.startswith("spoiled") else stored]:
                sys.exit(f"{fen} is a {stored} under the rules {rules}, but the solver says {found}")
            tally[found] += 1
    print(dict(tally))
    if 2 * tally["unknown"] > tally.total():
        sys.exit("The solver has proved too little for a comparison.")


if __name__ == "__main__":
    main()
