#!/usr/bin/env bash
# The solver agrees with tables that it is not given, and a proof that GNU parallel makes in shards holds.
set -euo pipefail
source .ci/lib.sh
apt_install parallel

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/no tables"

"$SHASHKI" tablebase generate --pieces 5 --dir "$work/tables" 2>/dev/null
scripts/check-solver.py "$work/tables" 5 100 --nodes 500000

position=(--fen "W:Wa1,c1,e1,e3,g1:Bb8,d6,d8,f8,h8" --tablebase-path "$work/tables")
scripts/parallel-solve.sh 2 "$work/the shards" "${position[@]}" 2>"$work/log" | grep 'Proved: a draw'
grep "of this share's [1-9][0-9]* jobs are proved" "$work/log"
"$SHASHKI" solve --check "$work/the shards/whole.proof" --tablebase-path "$work/tables"
if "$SHASHKI" solve --check "$work/the shards/whole.proof" --tablebase-path "$work/no tables" 2>"$work/log"; then
    exit 1
fi
grep 'made with tables of 5 pieces' "$work/log"
