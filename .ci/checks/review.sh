#!/usr/bin/env bash
# A whole tournament is reviewed: every game comes out, a second review changes nothing, and the
# losing moves are those that long searches find.
set -euo pipefail

games=../shared/data/games/ussr1947.pdn
if [ ! -f "$games" ]; then
    echo "There is no $games, so this check is skipped."
    exit
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$SHASHKI" annotate "$games" --nodes 200 --output "$work/once.pdn"
"$SHASHKI" annotate "$work/once.pdn" --nodes 200 | cmp - "$work/once.pdn"
test "$(grep -c '^\[Annotator ' "$work/once.pdn")" = 153

# Prints the moves of a game that are marked as losing.
losing_moves() {
    "$SHASHKI" annotate "$games" --game "$1" --no-scores | tr '\n' ' ' | grep -oP '\S+(?=\?\? \{A losing)' | xargs
}
# In game 20 the last defence is deep, and in game 21 a move later it only seems that there is one.
test "$(losing_moves 20)" = h4-g3
test "$(losing_moves 21)" = f6-g5
test "$(losing_moves 22)" = a7-b6
test "$(losing_moves 49)" = b2-a3

# This guards against a broken review. At so few nodes, each mark is several per cent of all;
# docs/figures.md has the figure for the default.
awk '/\[White / && ++games > 30 { exit } 1' "$games" >"$work/some.pdn"
"$SHASHKI" annotate "$work/some.pdn" --nodes 8000 --output "$work/review.html"
"$SHASHKI" annotate "$work/some.pdn" --output "$work/longer.html"
python3 scripts/check-review.py "$work/review.html" "$work/longer.html" --least 70
