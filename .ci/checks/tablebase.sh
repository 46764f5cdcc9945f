#!/usr/bin/env bash
# The five-piece tables: their counts, a spoiled win, and the longest wins played out. Then a slice of seven.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tables=$work/tables

"$SHASHKI" tablebase generate --pieces 5 --dir "$tables" 2>/dev/null
"$SHASHKI" tablebase verify --dir "$tables" 2>/dev/null
"$SHASHKI" tablebase stats --dir "$tables" | grep '^[0-9]' >"$work/stats"
known=../shared/data/endgames.tsv
if [ -f "$known" ]; then
    diff <(cut -f1-5 "$work/stats" | sort) <(grep '^[0-9]' "$known" | cut -f1-5 | sort)
else
    echo "There are no reference counts at $known, so the counts are not compared."
fi

spoiled=W:WKb2,c3,Kh2:Ba3,Kf2
probe() { "$SHASHKI" tablebase probe --json --dir "$tables" --fen "$spoiled" "$@" | cut -d, -f5; }
[ "$(probe)" = '"result":"spoiled-win"' ]
[ "$(probe --draw-rules repetition)" = '"result":"win"' ]
analyse() { "$SHASHKI" analyse --depth 10 --tablebase-path "$tables" --fen "$spoiled" "$@" | tail -n 1; }
analyse | grep 'a draw'
analyse --draw-rules repetition | grep 'White wins'

cut -f11 "$work/stats" | grep : >"$work/longest.txt"
wins=$(wc -l <"$work/longest.txt")
"$SHASHKI" match "$SHASHKI" "$SHASHKI" --param "tablebase-path=$tables" --param hash=1 --move-time 0.01 --time-margin 30 \
    --openings "$work/longest.txt" --games $((2 * wins)) --pdn "$work/games.pdn" >/dev/null 2>&1
[ "$(grep -cE '^\[Result "(2-0|1-0)"\]' "$work/games.pdn")" = $((2 * wins)) ]
echo "The longest win of each of $wins slices was converted."

# The quickest slices of seven pieces to build, which version 1 could not name.
"$SHASHKI" tablebase generate --only 0m6K-v-0m1K --dir "$tables" 2>/dev/null
"$SHASHKI" tablebase verify --only 0m5K-v-0m1K,0m6K-v-0m1K --dir "$tables" 2>/dev/null
"$SHASHKI" tablebase probe --dir "$tables" --fen W:WKa3,Kc1,Ke1,Kg1,Kh2,Ka7:BKh8 | grep 'White to move: win'
