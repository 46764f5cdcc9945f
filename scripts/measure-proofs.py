#!/usr/bin/env python3
"""Solves each position of a FEN list on one thread, checks every proof, and sums up by the number of pieces.

    scripts/measure-proofs.py POSITIONS --time 10:2 12:20 14:180 [-- SOLVE OPTION...]

A time is that of the processor for the whole command: starting, solving, and gathering, checking and writing the
proof. So other work on the machine hardly changes it.
"""

import argparse
import json
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

SHASHKI = os.environ.get("SHASHKI", "shashki")
# More than a core visits in a second, so that no position is given up before its time.
NODES_A_SECOND = 5_000_000


class Attempt(NamedTuple):
    result: str
    nodes: int
    seconds: float
    proof_bytes: int


def processor_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def attempt(fen: str, seconds: float, options: list[str]) -> Attempt:
    with tempfile.TemporaryDirectory() as folder:
        proof, before = Path(folder, "proof"), processor_time()
        limits = ["--threads", "1", "--nodes", str(int(seconds * NODES_A_SECOND))]
        command = [SHASHKI, "solve", "--fen", fen, "--json", "--proof", str(proof), *limits, *options]
        found = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        size = proof.stat().st_size if proof.exists() else 0
        return Attempt(found["result"], found["nodes"], processor_time() - before, size)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("positions", type=Path)
    parser.add_argument("--time", nargs="+", required=True, metavar="PIECES:SECONDS")
    own, _, options = "\0".join(sys.argv[1:]).partition("\0--\0")
    arguments = parser.parse_args(own.split("\0"))
    times = {int(pieces): float(seconds) for pieces, seconds in (limit.split(":") for limit in arguments.time)}
    attempts: dict[int, list[Attempt]] = defaultdict(list)
    for fen in arguments.positions.read_text().splitlines():
        pieces = len(re.findall("[a-h][1-8]", fen))
        if pieces in times and not fen.startswith("#"):
            attempts[pieces].append(attempt(fen, times[pieces], options.split("\0") if options else []))
            print(fen, *attempts[pieces][-1], file=sys.stderr)
    print("pieces\tpositions\tproved in time\tmedian seconds\tmedian nodes\tmedian proof bytes")
    for pieces, tried in sorted(attempts.items()):
        proved = sum(it.result != "unknown" and it.seconds <= times[pieces] for it in tried)
        seconds = statistics.median(it.seconds for it in tried)
        nodes = statistics.median_high(it.nodes for it in tried)
        size = statistics.median_high(it.proof_bytes or sys.maxsize for it in tried)
        print(pieces, len(tried), proved, f"{seconds:.2f}", nodes, size if size < sys.maxsize else "-", sep="\t")


if __name__ == "__main__":
    main()
