#!/usr/bin/env bash
# A match played in shards by GNU parallel has the result of the same match played whole.
set -euo pipefail
source .ci/lib.sh
apt_install parallel

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
engine="'$SHASHKI' hub"
match=("$engine" "$engine" --games 20 --nodes 1:3000 --nodes 2:300 --param book=false --param hash=1)

# The times of the moves differ from run to run, so the table that has them is left out.
"$SHASHKI" match "${match[@]}" | sed '/^Engine/,$d' >"$work/whole.txt"
grep "Games: 20," "$work/whole.txt"
for run in first resumed; do
    scripts/parallel-match.sh 3 "$work/the shards" "${match[@]}" >"$work/$run.txt"
    sed '/^Engine/,$d' "$work/$run.txt" | diff "$work/whole.txt" -
done
diff "$work/first.txt" "$work/resumed.txt"
test "$(grep -c ' none$' "$work/first.txt")" = 2
