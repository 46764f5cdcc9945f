#!/usr/bin/env python3
"""Searches the moves that a report marks as losing again, and counts those that hold up.

A mark holds if the position after the move is more likely lost than not, and the position before
it is not. Each search starts afresh, with nothing left from the review.

    shashki annotate games.pdn --nodes 50000 --output review.html
    scripts/check-review.py review.html --nodes 2000000
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ENTRY = '<script type="application/json">'


def games(report: Path) -> Iterator[dict[str, Any]]:
    for line in report.read_text(encoding="utf-8").splitlines():
        if line.startswith(ENTRY):
            yield json.loads(line.removeprefix(ENTRY).removesuffix("</script>"))


def losing_lines(game: dict[str, Any]) -> Iterator[list[str]]:
    """The main line up to and including each move that is marked as losing."""
    last: int | None = None
    moves: list[str] = []
    for index, node in enumerate(game["nodes"]):
        if node["parent"] == last:
            last, moves = index, [*moves, node["move"]]
            if "losing" in node["note"]["remarks"]:
                yield moves


def chances(args: argparse.Namespace, start: str, moves: list[str]) -> dict[str, float]:
    """The chances of the side to move."""
    command = [args.program, "analyse", "--json", "--nodes", args.nodes, "--fen", start, "--moves", " ".join(moves)]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    found: dict[str, float] = json.loads(output.splitlines()[-1])["lines"][0]["chances"]
    return found


def objection(args: argparse.Namespace, start: str, moves: list[str]) -> str | None:
    if chances(args, start, moves)["win"] <= 0.5:
        return "does not lose"
    if chances(args, start, moves[:-1])["loss"] >= 0.5:
        return "was lost already"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("report", type=Path)
    parser.add_argument("--nodes", required=True, help="for each search")
    parser.add_argument("--program", default="shashki")
    parser.add_argument("--least", type=float, default=95, help="the percentage that must hold")
    args = parser.parse_args()

    marked = held = 0
    for number, game in enumerate(games(args.report), 1):
        for moves in losing_lines(game):
            marked += 1
            if reason := objection(args, game["start"], moves):
                print(f"game {number}, ply {len(moves)}: {moves[-1]} {reason}")
            else:
                held += 1
    print(f"{held} of {marked} losing moves hold up")
    return 0 if marked and 100 * held >= args.least * marked else 1


if __name__ == "__main__":
    sys.exit(main())
