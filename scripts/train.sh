#!/usr/bin/env bash
# Trains a network from nothing: scripts/train.sh FOLDER [GAMES:NODES:WIDTH:EPOCHS ...]
#
# Each argument after the folder is a generation. It plays with the last one's network, and trains that
# further on its own games and those of the four generations before. The result is FOLDER/final.net.
# Running the script again resumes it, or extends it if more generations are listed.
set -euo pipefail
shashki=${SHASHKI:-shashki}
folder=${1:?usage: scripts/train.sh FOLDER [GAMES:NODES:WIDTH:EPOCHS ...]}
shift
(($#)) || set -- 30000:250:128:6 60000:250:128:6 120000:250:256:6 240000:250:256:6 500000:1000:512:6 \
    500000:250:512:3 1200000:250:512:3 1500000:250:512:10 1100000:250:512:13

tables=$folder/tables
"$shashki" tablebase generate --pieces "${TABLE_PIECES:-5}" --dir "$tables"

player=(--blank)
start=()
data=()
generation=0
for recipe in "$@"; do
    IFS=: read -r games nodes width epochs <<<"$recipe"
    network=$folder/generation$generation.net
    data=("$folder/games$generation" ${data[@]+"${data[@]:0:4}"})
    if [ ! -f "$network" ]; then
        "$shashki" train play "${player[@]}" --games "$games" --nodes "$nodes" --seed $((100 + generation)) \
            --tablebase-path "$tables" --output "${data[0]}"
        "$shashki" train learn "${data[@]}" ${start[@]+"${start[@]}"} \
            --width "$width" --epochs "$epochs" --output "$network"
    fi
    player=(--eval-file "$network")
    start=(--from "$network")
    generation=$((generation + 1))
done
cp "$network" "$folder/final.net"
