#!/usr/bin/env bash
# Rebuilds the starter set of exercises from games between the engine's lower levels. It takes the folder of the
# six-piece tables. An interrupted run goes on from the last step that was finished.
set -euo pipefail
tables=$(realpath "${1:?give the folder of the six-piece tables}")
cd "$(dirname "$0")/.."
shashki=${SHASHKI:-shashki}
work=training/exercises
mkdir -p "$work"

play() {
    "$shashki" match shashki shashki --games "$3" --concurrency 1 --depth 8 --seed "$1" \
        --param book=false --param hash=1 --param "book-seed=$1" --adjudicate-tables --tablebase-dir tables \
        --param "1:skill=$1" --name "1:shashki, level $1" --param "2:skill=$2" --name "2:shashki, level $2" \
        --pdn "$work/level-$1.pdn" --resume
}
play 2 3 1400
play 4 5 150
play 3 4 300

mine() {
    local name=$1
    shift
    [ -s "$work/$name.pdn" ] || "$shashki" puzzles "$@" --nodes 15000 --tablebase-path tables --output "$work/$name.pdn"
}
# Combinations that win are rare, and what a beginner needs most, so they come first in each grade.
mine combinations "$work/level-2.pdn" --goal win --kind combination --each 50
mine others "$work/level-4.pdn" --each 60
mine spare "$work/level-3.pdn" --each 36

"$shashki" puzzles "$work"/{combinations,others,spare}.pdn --recheck --nodes 100000 --each 60 \
    --tablebase-path "$tables" --output exercises/starter.pdn --overwrite
