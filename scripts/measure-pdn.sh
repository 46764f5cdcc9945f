#!/usr/bin/env bash
# Prints the time and memory that `shashki pdn` takes for 100,000 and a million games, made by
# repeating those of FILE. Needs GNU time.
set -euo pipefail

file=${1:?usage: $0 FILE}
shashki=${SHASHKI:-shashki}
games=$("$shashki" pdn "$file" | grep -c '^\[GameType ')

for wanted in 100000 1000000; do
    copies=$(((wanted + games - 1) / games))
    for ((copy = 0; copy < copies; copy++)); do cat -- "$file"; done |
        env time --format "$((copies * games)) games: %U s user, %S s system, %M kB" "$shashki" pdn - >/dev/null
done
