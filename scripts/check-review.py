#!/usr/bin/env python3
"""Compares the losing moves of a report with those of a longer review of the same games.

    shashki annotate games.pdn --output review.html
    shashki annotate games.pdn --nodes 800000 --output longer.html
    scripts/check-review.py review.html longer.html

A mark on another move of the same game counts as both a false one and a missed one.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ENTRY = '<script type="application/json">'

Node = dict[str, Any]


def main_lines(report: Path) -> Iterator[list[Node]]:
    for entry in report.read_text(encoding="utf-8").splitlines():
        if entry.startswith(ENTRY):
            last: int | None = None
            line: list[Node] = []
            for index, node in enumerate(json.loads(entry.removeprefix(ENTRY).removesuffix("</script>"))["nodes"]):
                if node["parent"] == last:
                    last = index
                    line.append(node)
            yield line


def marked(games: list[list[Node]], *verdicts: str) -> set[tuple[int, int, str]]:
    """The game, the ply and the move of each such verdict."""
    return {
        (game, ply, node["move"])
        for game, line in enumerate(games, 1)
        for ply, node in enumerate(line, 1)
        if any(verdict in node.get("note", {}).get("remarks", []) for verdict in verdicts)
    }


def moves(games: list[list[Node]]) -> list[list[str]]:
    return [[node["move"] for node in line] for line in games]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("report", type=Path)
    parser.add_argument("longer", type=Path)
    parser.add_argument(
        "--least",
        type=float,
        default=95,
        help="the percentage that must agree, each way",
    )
    args = parser.parse_args()

    games, reference = list(main_lines(args.report)), list(main_lines(args.longer))
    if moves(games) != moves(reference):
        parser.error("the reports are of different games")
    found, wanted = marked(games, "losing"), marked(reference, "losing")
    for fault, marks in (("false", found - wanted), ("missed", wanted - found)):
        for game, ply, move in sorted(marks):
            print(f"{fault}: game {game}, ply {ply}, {move}")
    agreed = len(found & wanted)
    print(
        f"{len(games)} games: {agreed} of {len(wanted)} losing moves are found, and {agreed} of {len(found)} marks hold"
    )
    print(f"{len(marked(games, 'only-move', 'combination'))} moves are praised")
    return 0 if agreed and 100 * agreed >= args.least * max(len(found), len(wanted)) else 1


if __name__ == "__main__":
    sys.exit(main())
