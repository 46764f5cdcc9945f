#!/usr/bin/env python3
"""Solves each position of a FEN list on one thread, checks every proof, and sums up by the number of pieces.

    scripts/measure-proofs.py POSITIONS --time 10:2 12:20 14:180 [-- SOLVE OPTION...]

A time is that of the processor for the whole command: starting, solving, and gathering, checking and writing the
proof. So other work on the machine hardly changes it.
"""

import argparse
import json
import math
import os
import re
import resource
import signal
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

SHASHKI = os.environ.get("SHASHKI", "shashki")


class Attempt(NamedTuple):
    result: str = "unknown"
    nodes: float = math.inf
    seconds: float = math.inf
    proof_bytes: float = math.inf


def processor_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def attempt(fen: str, seconds: int, options: list[str]) -> Attempt:
    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))

    with tempfile.TemporaryDirectory() as folder:
        proof, before = Path(folder, "proof"), processor_time()
        command = [SHASHKI, "solve", "--fen", fen, "--json", "--threads", "1", "--proof", str(proof), *options]
        run = subprocess.run(command, check=False, capture_output=True, text=True, preexec_fn=limit)
        if run.returncode == -signal.SIGXCPU:
            return Attempt()
        if run.returncode != 0:
            sys.exit(f"{fen}: {run.stderr}")
        found = json.loads(run.stdout)
        if found["result"] == "unknown":
            return Attempt()
        return Attempt(found["result"], found["nodes"], round(processor_time() - before, 3), proof.stat().st_size)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("positions", type=Path)
    parser.add_argument("--time", nargs="+", required=True, metavar="PIECES:SECONDS")
    own, _, options = "\0".join(sys.argv[1:]).partition("\0--\0")
    arguments = parser.parse_args(own.split("\0"))
    times = {int(pieces): int(seconds) for pieces, seconds in (limit.split(":") for limit in arguments.time)}
    attempts: dict[int, list[Attempt]] = defaultdict(list)
    for fen in arguments.positions.read_text().splitlines():
        pieces = len(re.findall("[a-h][1-8]", fen))
        if pieces in times and not fen.startswith("#"):
            attempts[pieces].append(attempt(fen, times[pieces], options.split("\0") if options else []))
            print(fen, *attempts[pieces][-1], file=sys.stderr)
    print("pieces\tpositions\tproved in time\tmedian seconds\tmedian nodes\tmedian proof bytes")
    for pieces, tried in sorted(attempts.items()):
        proved = sum(it.seconds <= times[pieces] for it in tried)
        columns = [[it.seconds for it in tried], [it.nodes for it in tried], [it.proof_bytes for it in tried]]
        print(pieces, len(tried), proved, *map(statistics.median_high, columns), sep="\t")


if __name__ == "__main__":
    main()
